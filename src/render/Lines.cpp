#include "render/Lines.h"

#include "model/Captions.h"
#include "render/Colours.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

class Collector {
public:
    explicit Collector(const Scene& scene) : m_scene(scene) {}

    void begin(Pen pen, std::string label = "") { m_groups.push_back({pen, std::move(label), {}}); }

    /// It starts on the copy of the Earth nearest the centre of the view, and goes on unbroken.
    void add(const Path& path) {
        if (path.empty())
            return;
        const View& view = m_scene.view;
        const bool isPlane = view.projection.kind() == Projection::Kind::Plane;
        std::vector<QPointF>& line = m_groups.back().lines.emplace_back();
        Range lons;
        const double shift =
            isPlane ? 0 : wrapLongitude(path.front().lon, view.centre.lon - 180) - path.front().lon;
        LonLat last = path.front();
        for (LonLat point : isPlane ? path : unwrapped(path, false)) {
            point.lon += shift;
            // An edge that is straight in longitude and latitude is curved on other maps.
            const int parts = line.empty() || isPlane || view.projection.wraps()
                                  ? 1
                                  : 1 + static_cast<int>(std::abs(point.lon - last.lon) +
                                                         std::abs(point.lat - last.lat));
            for (int part = 1; part <= parts; ++part)
                line.push_back(m_scene.layout.fromView(
                    view.toPixel({std::lerp(last.lon, point.lon, 1.0 * part / parts),
                                  std::lerp(last.lat, point.lat, 1.0 * part / parts)})));
            lons.include(point.lon);
            last = point;
        }
        if (!view.projection.wraps() ||
            (lons.least > view.centre.lon - 180 && lons.most < view.centre.lon + 180))
            return;
        std::vector<QPointF> copy = line;
        for (QPointF& point : copy)
            point.rx() +=
                (lons.least <= view.centre.lon - 180 ? 360 : -360) * view.pixelsPerDegreeEast();
        m_groups.back().lines.push_back(std::move(copy));
    }

    void add(const Shape& shape) {
        for (Path part : shape.parts) {
            if (shape.kind == Shape::Kind::Polygon)
                part.push_back(part.front());
            if (!shape.isPoint())
                add(part);
        }
    }

    void addDiamond(LonLat point) {
        const QPointF at = m_scene.place(point);
        m_groups.back().lines.push_back({at + QPointF(8, 0), at + QPointF(0, 8),
                                         at + QPointF(-8, 0), at + QPointF(0, -8),
                                         at + QPointF(8, 0)});
    }

    std::vector<LineGroup> finish() {
        std::erase_if(m_groups, [](const LineGroup& group) { return group.lines.empty(); });
        return std::move(m_groups);
    }

private:
    const Scene& m_scene;
    std::vector<LineGroup> m_groups;
};

void addContours(const Frame& frame, Collector& lines) {
    double width = 2.6;
    for (const Contour& contour : frame.contours) {
        lines.begin({colourOn(arrivalRamp(), (2.6 - width) / 3.6), width, true},
                    describeContours({contour}));
        for (const Path& ring : contour.rings)
            lines.add(ring);
        width -= 0.55;
    }
}

void addStranding(const Findings& findings, Collector& lines) {
    constexpr std::array bounds{0.0, 0.001, 0.01, 0.1, 2.0};
    constexpr std::array labels{"under 0.1%", "0.1 to 1%", "1 to 10%", "10% or more"};
    constexpr std::array inks{QColor(255, 237, 160), QColor(254, 178, 76), QColor(246, 98, 46),
                              QColor(200, 16, 46)};
    for (std::size_t rank = 0; rank < labels.size(); ++rank) {
        lines.begin({inks.at(rank), 2.5 + static_cast<double>(rank), true},
                    fmt::format("Stranded on a stretch: {}", labels.at(rank)));
        for (const Stretch& stretch : findings.stranding) {
            if (stretch.stranded.all >= bounds.at(rank) &&
                stretch.stranded.all < bounds.at(rank + 1))
                lines.add(stretch.coast);
        }
    }
}

void addCentres(const Scene& scene, Collector& lines) {
    const Frame& frame = *scene.frame;
    for (const bool isMean : {false, true}) {
        if (isMean)
            lines.begin({QColor(70, 190, 255), 2.6, true}, "Track in the mean field");
        else
            lines.begin({QColor(255, 255, 255), scene.panel < 0 ? 1.0 : 4.0, true},
                        frame.plan.lag ? "Centre of each release date" : "Centre of each member");
        for (const CentreTrack& track : frame.findings->centres) {
            const bool isOwn =
                scene.panel < 0 || isMean || track.member == frame.plan.members[scene.panel];
            if ((track.member == meanMember) == isMean && isOwn)
                lines.add(track.points);
        }
    }
}

void addDrifters(const Skill& skill, const Plan& plan, Collector& lines) {
    const std::size_t best = skill.ranking().front();
    lines.begin({QColor(190, 200, 215, 170), 1}, "Other members");
    for (const ScoredDrifter& each : skill.drifters) {
        // Past this many the map is all grey, and slow to draw.
        for (std::size_t slot = 0;
             slot < each.tracks.size() && skill.drifters.size() * skill.members.size() < 2000;
             ++slot) {
            if (slot != best)
                lines.add(each.tracks[slot]);
        }
    }
    lines.begin({QColor(70, 190, 255), 2, true},
                skill.members.size() > 1 ? "Best: " + describeMember(plan, skill.members[best])
                                         : "Model");
    for (const ScoredDrifter& each : skill.drifters)
        lines.add(each.tracks[best]);
    lines.begin({QColor(255, 150, 50), 2.2, true}, "Observed drifters, from the diamonds");
    for (const ScoredDrifter& each : skill.drifters) {
        lines.add(each.drifter.path());
        lines.addDiamond(each.drifter.fixes.front().point);
    }
}

} // namespace

std::vector<LineGroup> linesOf(const Scene& scene) {
    const Frame& frame = *scene.frame;
    const Marks& marks = scene.marks;
    Collector lines(scene);
    if (scene.panel < 0) {
        addContours(frame, lines);
        if (frame.questions.stranding)
            addStranding(*frame.findings, lines);
    }
    if (frame.questions.centres)
        addCentres(scene, lines);
    if (marks.skill && scene.panel < 0)
        addDrifters(*marks.skill, frame.plan, lines);
    lines.begin({QColor(255, 255, 255), 1.5, true});
    for (const Shape& region : marks.regions)
        lines.add(region);
    lines.begin({QColor(255, 130, 200), 2, true}, "Probe");
    if (marks.probe)
        marks.probe->isPoint() ? lines.addDiamond(marks.probe->first()) : lines.add(*marks.probe);
    lines.begin({seedColour, 2, true});
    for (const Shape& seed : marks.seeds)
        lines.add(seed);
    lines.add(marks.draft);
    return lines.finish();
}

} // namespace driftmap
