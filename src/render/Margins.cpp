#include "render/Margins.h"

#include "model/Captions.h"
#include "render/Canvas.h"
#include "render/Graticule.h"
#include "render/Scale.h"

#include <fmt/format.h>

#include <cmath>

namespace driftmap {
namespace {

/// The members' small maps have no scale of their own.
Graticule labelledGraticule(const Scene& scene) {
    return scene.frame->memberMaps.empty() ? graticuleOf(scene) : Graticule();
}

std::string membersOfBackdrop(const Frame& frame) {
    const int shown = frame.backdrop->members;
    if (frame.plan.members.size() == 1)
        return "";
    return shown == 1 ? ", " + describeMember(frame.plan, frame.plan.members.front())
                      : fmt::format(", mean of {} members", shown);
}

} // namespace

QImage paintHeader(const Scene& scene) {
    const Frame& frame = *scene.frame;
    Canvas strip(scene.layout.header, scene.layout.ratio);
    const QRectF map = scene.layout.logicalMap();
    const QRectF first(map.left(), 8, map.width(), 22);
    const double dateWidth =
        strip.write(first, Qt::AlignRight | Qt::AlignVCenter,
                    describeMoment(frame.plan, frame.catalog(), frame.mapElapsed), titleStyle);
    strip.writeElided(first.adjusted(0, 0, -dateWidth - 24, 0), describeData(frame.catalog()),
                      {14, true, titleStyle.ink});
    if (!frame.plan.seeds.empty() || isStretching(frame.map->kind) || scene.marks.skill)
        strip.write({first.left(), 31, first.width(), 18}, Qt::AlignVCenter,
                    frame.plan.seeds.empty() && scene.marks.skill
                        ? describeSkill(*scene.marks.skill, frame.plan)
                        : describeRelease(frame.plan, frame.catalog()),
                    quietStyle);
    return strip.finish();
}

QImage paintLeftMargin(const Scene& scene) {
    Canvas strip(scene.layout.left, scene.layout.ratio);
    const QRectF map = scene.layout.logicalMap();
    for (const GraticuleLine& parallel : labelledGraticule(scene).parallels)
        if (parallel.labelAt)
            strip.write({2, std::max(map.top(), std::min(*parallel.labelAt - 8, map.bottom() - 16)),
                         map.left() - 7, 16},
                        Qt::AlignRight | Qt::AlignVCenter, parallel.label, tickStyle);
    return strip.finish();
}

QImage paintFooter(const Scene& scene) {
    const Frame& frame = *scene.frame;
    Canvas strip(scene.layout.footer, scene.layout.ratio);
    const QRectF map = scene.layout.logicalMap();
    for (const GraticuleLine& meridian : labelledGraticule(scene).meridians) {
        if (meridian.labelAt && *meridian.labelAt < map.right() - 8)
            strip.write({*meridian.labelAt - 42, map.bottom() + 3, 84, 16}, Qt::AlignHCenter,
                        meridian.label, tickStyle);
    }

    const double barsTop = map.bottom() + 25;
    const double speedWidth = std::min(280.0, 0.35 * map.width());
    const bool released = !frame.plan.seeds.empty();
    const Scale scale = scaleOf(frame);
    if (released || isStretching(frame.map->kind))
        strip.paintBar({map.left(), barsTop, map.width() - speedWidth - 30, 50},
                       describeMap(frame.map->kind, frame.plan, frame.questions.leastPassage),
                       *scale.ramp, scale.labels);
    if (scene.view.showSpeed && !isStretching(frame.map->kind)) {
        const float full = frame.backdrop->fullSpeed;
        strip.paintBar({map.right() - speedWidth, barsTop, speedWidth, 50},
                       fmt::format("{} speed{} (m/s)",
                                   frame.catalog().medium == Medium::Ocean ? "Current" : "Wind",
                                   membersOfBackdrop(frame)),
                       speedRamp(),
                       {"0", fmt::format("{:.3g}", full / 2), fmt::format("≥{:.3g}", full)});
    }

    const QRectF caption(map.left(), barsTop + 56, map.width(), 17.0 * scene.layout.captionLines);
    if (released && !(frame.plan.isTransfer() && frame.plan.backward))
        strip.write(caption, Qt::TextWordWrap, describeFate(frame.plan, frame.tally), plainStyle);
    strip.write(caption.translated(0, caption.height()), Qt::TextWordWrap,
                describePhysics(frame.plan, frame.catalog()), quietStyle);
    return strip.finish();
}

} // namespace driftmap
