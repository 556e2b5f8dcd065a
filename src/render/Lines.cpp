#include "render/Lines.h"

#include "model/Captions.h"
#include "model/Paths.h"
#include "render/Colours.h"
#include "render/Graticule.h"
#include "render/SeaSpace.h"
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

bool isInPanel(const Scene& scene, int member) {
    return scene.panel < 0 || member == scene.frame->plan.members[scene.panel];
}

void addMaterialLines(const Scene& scene, Tracer& lines) {
    const Frame& frame = *scene.frame;
    const bool areMany = frame.plan.members.size() > 3 && scene.panel < 0;
    lines.begin(
        {QColor(255, 214, 90, areMany ? 170 : 255), areMany ? 1.1 : (scene.panel < 0 ? 1.6 : 4)},
        frame.plan.members.size() == 1 ? "Material line"
                                       : (frame.plan.lag ? "Material line of each release date"
                                                         : "Material line in each member"));
    for (std::size_t index = 0; frame.chains && index < frame.chains->chains.size(); ++index) {
        if (const Chain& chain = frame.chains->chains[index]; isInPanel(scene, chain.member))
            lines.add(chain.points);
    }
    lines.begin({QColor(255, 255, 255), 1.8, true}, "Its starting shape");
    for (const Shape& line : frame.questions.chains.lines)
        lines.add(line);
}

void addBooms(const Scene& scene, Tracer& lines) {
    const Frame& frame = *scene.frame;
    const ChainQuestions& asked = frame.questions.chains;
    std::vector<BoomLeaks> leaks;
    lines.begin({QColor(215, 222, 232, 150), 1},
                frame.plan.members.size() > 1 ? "Boom in each member" : "");
    for (std::size_t boom = 0; frame.chains && boom < frame.chains->boomCount(); ++boom) {
        for (const BoomShape& shape : frame.chains->boom(boom))
            lines.add(shape.points);
        leaks.push_back(
            leaksOf(frame.chains->boom(boom), asked.leakSpeed, frame.catalog().grid.surface()));
    }
    for (const auto& [share, words] : {std::pair(0.0, "no member"),
                                       {0.25, "under half the members"},
                                       {0.75, "half the members or more"},
                                       {1.0, "every member"}}) {
        lines.begin(leakPen(share),
                    fmt::format("Over {:g} m/s across a boom in {}", asked.leakSpeed, words));
        for (const BoomLeaks& boom : leaks) {
            Path run;
            for (std::size_t link = 0; link <= boom.shares.size(); ++link) {
                run.push_back(boom.points[link]);
                if (link < boom.shares.size() &&
                    leakPen(boom.shares[link]).ink == leakPen(share).ink)
                    continue;
                if (run.size() > 1)
                    lines.add(run);
                run.clear();
            }
        }
    }
    lines.begin({QColor(255, 255, 255), 2, true});
    for (const Shape& boom : asked.booms) {
        for (const LonLat pin : boom.parts.front())
            lines.addMark(scene.place(pin), 4, 4);
    }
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
    lines.begin({QColor(150, 200, 255), 2, true}, "Section, from the triangle");
    if (const auto& section = frame.questions.section) {
        lines.add(*section);
        lines.addMark(scene.place(section->first()), 7, 3);
    }
    addMaterialLines(scene, lines);
    addBooms(scene, lines);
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
    if (scene.isInSpace() && kind != LayerKind::Lines)
        return {};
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
    return scene.isInSpace() ? SeaSpace(scene).lift(lines.finish()) : lines.finish();
}

Pen leakPen(double share) {
    if (share == 0 || share == 1)
        return {share == 0 ? QColor(130, 215, 255) : QColor(225, 30, 50), share == 0 ? 3.0 : 5.0,
                true};
    return {share < 0.5 ? QColor(255, 226, 120) : QColor(250, 140, 50), 4, true};
}

LineGroup borderOf(const Scene& scene) {
    if (scene.isInSpace())
        return {};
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
