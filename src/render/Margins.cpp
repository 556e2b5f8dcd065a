#include "model/Captions.h"
#include "render/Graticule.h"
#include "render/Notes.h"
#include "render/Scale.h"
#include "render/SeaSpace.h"

#include <fmt/format.h>

namespace driftmap {
namespace {

/// The members' small maps have no scale of their own.
Graticule labelledGraticule(const Scene& scene) {
    return scene.frame->memberMaps.empty() && !scene.isInSpace() ? graticuleOf(scene) : Graticule();
}

void paintHeader(Canvas& canvas, const Scene& scene) {
    const Frame& frame = *scene.frame;
    const QRectF map = scene.layout.logicalMap();
    const QRectF first(map.left(), map.top() - 48, map.width(), 22);
    const double dateWidth =
        canvas.write(first, Qt::AlignRight | Qt::AlignVCenter,
                     describeMoment(frame.plan, frame.catalog(), frame.mapElapsed),
                     scene.layout.stacksBars ? headingStyle : titleStyle);
    // A title of the user's own must not hide that the data are synthetic.
    const std::string title =
        scene.style.title.empty()
            ? describeData(frame.catalog())
            : scene.style.title + (frame.catalog().synthetic ? " (synthetic data)" : "");
    canvas.writeElided(first.adjusted(0, 0, -dateWidth - 24, 0), title, {14, true, titleStyle.ink});
    const QRectF second(first.left(), first.bottom() + 1, first.width(), 18);
    if (!frame.plan.seeds.empty() || isStretching(frame.map->kind) || frame.chains)
        canvas.write(second, Qt::AlignVCenter, describeRelease(frame.plan, frame.catalog()),
                     quietStyle);
    else if (scene.marks.skill)
        canvas.write(second, Qt::AlignVCenter, describeSkill(*scene.marks.skill, frame.plan),
                     quietStyle);
}

void paintLeft(Canvas& canvas, const Scene& scene) {
    const QRectF strip = scene.layout.logical(scene.layout.left);
    for (const GraticuleLine& parallel : labelledGraticule(scene).parallels) {
        if (parallel.labelAt)
            canvas.write(
                {strip.left() + 2,
                 std::max(strip.top(), std::min(*parallel.labelAt - 8, strip.bottom() - 16)),
                 strip.width() - 7, 16},
                Qt::AlignRight | Qt::AlignVCenter, parallel.label, tickStyle);
    }
}

/// Returns where they end.
double paintBars(Canvas& canvas, const Scene& scene, QRectF box) {
    const Frame& frame = *scene.frame;
    const bool stacks = scene.layout.stacksBars;
    const double secondWidth = stacks ? box.width() : std::min(320.0, 0.38 * box.width());
    if (scene.isInSpace()) {
        const SeaSpace sea(scene);
        const Levels& levels = frame.catalog().levels;
        const auto labelsFor = [](Range range) {
            return std::vector{fmt::format("{:.4g}", range.least),
                               fmt::format("{:.4g}", range.middle()),
                               fmt::format("{:.4g}", range.most)};
        };
        if (!frame.plan.seeds.empty())
            canvas.paintBar(
                box.adjusted(0, 0, stacks ? 0 : -secondWidth - 30, 0),
                fmt::format("A particle's {} ({})", levels.depthName(), levels.depthUnits()),
                depthRamp(), labelsFor(sea.shades()));
        box.translate(0, stacks ? box.height() : 0);
        if (levels.kind == Levels::Kind::Depth || levels.terrain)
            canvas.paintBar(box.adjusted(box.width() - secondWidth, 0, 0, 0),
                            levels.terrain ? "Sea floor (m)"
                                           : "Sea floor, or the end of the levels (m)",
                            floorRamp(), labelsFor(sea.depths()));
        return box.bottom();
    }
    if ((!frame.plan.seeds.empty() || isStretching(frame.map->kind)) &&
        scene.style.shows(LayerKind::Map)) {
        const Scale scale = scaleOf(scene);
        const std::string meaning =
            describeMap(frame.map->kind, frame.plan, frame.questions.leastPassage);
        canvas.paintBar(box.adjusted(0, 0, stacks ? 0 : -secondWidth - 30, 0),
                        (scene.difference ? "Right less left: " : "") + meaning, *scale.ramp,
                        scale.labels);
    }
    box.translate(0, stacks ? box.height() : 0);
    if (scene.showsBackground()) {
        const Scalar& meaning = frame.backdrop->meaning;
        const Range range = frame.backdrop->range;
        canvas.paintBar(box.adjusted(box.width() - secondWidth, 0, 0, 0),
                        meaning.label + (meaning.units.empty() ? "" : " (" + meaning.units + ")"),
                        backgroundRampOf(scene),
                        {fmt::format("{}{:.4g}", range.least == 0 ? "" : "≤", range.least + 0.0),
                         fmt::format("{:.4g}", range.middle()),
                         fmt::format("≥{:.4g}", range.most)});
    }
    return box.bottom();
}

void paintFooter(Canvas& canvas, const Scene& scene) {
    const Frame& frame = *scene.frame;
    const QRectF map = scene.layout.logicalMap();
    for (const GraticuleLine& meridian : labelledGraticule(scene).meridians) {
        if (meridian.labelAt && *meridian.labelAt < map.right() - 8)
            canvas.write({*meridian.labelAt - 42, map.bottom() + 3, 84, 16}, Qt::AlignHCenter,
                         meridian.label, tickStyle);
    }
    const double barsEnd =
        paintBars(canvas, scene, {map.left(), map.bottom() + 25, map.width(), 50});
    const QRectF caption(map.left(), barsEnd + 6, map.width(), 17.0 * scene.layout.captionLines);
    if (!frame.plan.seeds.empty() && !(frame.plan.isTransfer() && frame.plan.backward))
        canvas.write(caption, Qt::TextWordWrap, describeFate(frame.plan, frame.tally), plainStyle);
    else if (frame.chains)
        canvas.write(caption, Qt::TextWordWrap,
                     fmt::format("{}", fmt::join(describeChains(*frame.chains, *frame.chainHistory,
                                                                frame.questions.chains),
                                                 " · ")),
                     plainStyle);
    std::string physics = describePhysics(frame.plan, frame.catalog());
    if (frame.chains && frame.plan.diffusivity > 0)
        physics += " · lines and booms do not diffuse";
    if (scene.isInSpace() && frame.catalog().levels.kind != Levels::Kind::Pressure)
        physics += fmt::format(" · vertical exaggeration {:g}", SeaSpace(scene).exaggeration());
    if (!scene.style.title.empty() && !frame.catalog().credit.empty())
        physics += " · data: " + frame.catalog().credit;
    if (scene.marks.shorelines && scene.style.shows(LayerKind::Shorelines))
        physics += " · shorelines: GSHHG";
    if (scene.style.shows(LayerKind::Arrows))
        physics += fmt::format(" · an arrow as long as their spacing is {:g} m/s",
                               frame.backdrop->fullSpeed);
    canvas.write(caption.translated(0, caption.height()), Qt::TextWordWrap, physics, quietStyle);
}

} // namespace

std::vector<Note> marginsOf(const Scene& scene) {
    const auto note = [&](QRect part, void (*paint)(Canvas&, const Scene&)) {
        return Note{scene.layout.logical(part), scene.isDark ? darkPaperColour : paperColour,
                    [&scene, paint](Canvas& canvas) { paint(canvas, scene); }, scene.isDark};
    };
    return {note(scene.layout.header, paintHeader), note(scene.layout.left, paintLeft),
            note(scene.layout.footer, paintFooter)};
}

} // namespace driftmap
