#include "render/Lines.h"

#include "model/Captions.h"
#include "render/Colours.h"
#include "render/Graticule.h"
#include "render/Tracer.h"

#include <QPainter>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

void addContours(const Frame& frame, Tracer& lines) {
    double width = 2.6;
    for (const Contour& contour : frame.contours) {
        lines.begin({colourOn(arrivalRamp(), (2.6 - width) / 3.6), width, true},
                    describeContours({contour}));
        for (const Path& ring : contour.rings)
            lines.add(ring);
        width -= 0.55;
    }
}

void addStranding(const Findings& findings, Tracer& lines) {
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

void addCentres(const Scene& scene, Tracer& lines) {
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

void addDrifters(const Scene& scene, Tracer& lines) {
    const Skill& skill = *scene.marks.skill;
    const Plan& plan = scene.frame->plan;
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
        lines.addMark(scene.place(each.drifter.fixes.front().point), 8, 4);
    }
}

/// The edge of a release disc, as it lies on the ground.
Path circleAround(LonLat centre, double metres, const Surface& surface) {
    const Ray middle = surface.toRay(centre);
    const Ray east = surface.isPlane ? Ray{1, 0, 0} : surface.toRay({centre.lon + 90, 0});
    const Ray north = surface.isPlane ? Ray{0, 1, 0} : cross(middle, east);
    const double angle = metres / surface.radiusMetres;
    Path circle;
    for (int part = 0; part <= 72; ++part) {
        const Ray out = std::cos(5 * part * radiansPerDegree) * east +
                        std::sin(5 * part * radiansPerDegree) * north;
        circle.push_back(surface.toPoint(surface.isPlane
                                             ? middle + metres * out
                                             : std::cos(angle) * middle + std::sin(angle) * out));
    }
    return circle;
}

void addSeeds(const Scene& scene, Tracer& lines) {
    const std::vector<Shape>& seeds = scene.marks.seeds;
    const double radiusMetres = scene.frame->plan.radiusMetres;
    lines.begin({QColor(255, 255, 255, 150), 1});
    for (const Shape& seed : seeds) {
        if (seed.isPoint() && radiusMetres / metresPerDegree * scene.view.pixelsPerDegree > 11)
            lines.add(
                circleAround(seed.first(), radiusMetres, scene.frame->catalog().grid.surface()));
    }
    const bool areMany = seeds.size() > 30; // whose large rings would hide the map
    lines.begin({seedColour, areMany ? 1.2 : 2.2, true});
    for (const Shape& seed : seeds)
        seed.isPoint() ? lines.addMark(scene.place(seed.first()), areMany ? 3 : 7, areMany ? 8 : 24)
                       : lines.add(seed);
    lines.add(scene.marks.draft);
}

void addMarks(const Scene& scene, Tracer& lines) {
    const Frame& frame = *scene.frame;
    const Marks& marks = scene.marks;
    if (scene.panel < 0) {
        addContours(frame, lines);
        if (frame.questions.stranding)
            addStranding(*frame.findings, lines);
    }
    if (frame.questions.centres)
        addCentres(scene, lines);
    if (marks.skill && scene.panel < 0)
        addDrifters(scene, lines);
    lines.begin({QColor(255, 255, 255), 1.5, true});
    for (const Shape& region : marks.regions)
        lines.add(region);
    lines.begin({QColor(255, 130, 200), 2, true}, "Probe");
    if (marks.probe)
        marks.probe->isPoint() ? lines.addMark(scene.place(marks.probe->first()), 8, 4)
                               : lines.add(*marks.probe);
    addSeeds(scene, lines);
}

void addGraticule(const Scene& scene, Tracer& lines) {
    lines.begin({QColor(140, 153, 168, 89), 1});
    const Graticule graticule = scene.panel < 0 ? graticuleOf(scene) : Graticule();
    for (const auto* family : {&graticule.meridians, &graticule.parallels}) {
        for (const GraticuleLine& each : *family)
            lines.addOnScreen(each.points);
    }
    lines.begin({QColor(110, 120, 135), 1});
    if (scene.view.projection.kind() == Projection::Kind::Globe)
        lines.addMark(scene.layout.fromView(scene.view.mapToPixel({})),
                      scene.view.pixelsPerDegree / radiansPerDegree, 360);
}

} // namespace

std::vector<Pen> Pen::passes() const {
    constexpr QColor halo(16, 20, 32);
    return hasHalo ? std::vector{Pen{halo, width + haloWidth}, *this} : std::vector{*this};
}

std::vector<LineGroup> linesOf(const Scene& scene, LayerKind kind) {
    Tracer lines(scene);
    if (kind == LayerKind::Lines) {
        addMarks(scene, lines);
    } else if (kind == LayerKind::Graticule) {
        addGraticule(scene, lines);
    } else if (kind == LayerKind::Overlay && scene.marks.overlay) {
        lines.begin({overlayColour, 1.3, true});
        lines.add(*scene.marks.overlay);
    } else if (kind == LayerKind::Shorelines && scene.marks.shorelines &&
               !scene.frame->catalog().grid.surface().isPlane) {
        lines.begin({shorelineColour, 1});
        lines.add(*scene.marks.shorelines);
    }
    return lines.finish();
}

LineGroup borderOf(const Scene& scene) {
    return {{QColor(77, 84, 97), 2}, "", {scene.layout.logicalMap()}}; // half of it is cut off
}

void stroke(QPainter& painter, const std::vector<QPolygonF>& lines, const Pen& pen) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Pen& pass : pen.passes()) {
        painter.setPen(QPen(pass.ink, pass.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const QPolygonF& line : lines)
            painter.drawPolyline(line);
    }
    painter.restore();
}

} // namespace driftmap
