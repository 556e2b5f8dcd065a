#include "render/Scale.h"

#include <fmt/format.h>

#include <cmath>

namespace driftmap {
namespace {

/// `factor` and `unit` are for the labels.
Scale logarithmic(Decades decades, bool hasTails, double factor, std::string_view unit) {
    Scale scale{&probabilityRamp(),
                true,
                std::pow(10, decades.lowest),
                std::pow(10, decades.highest),
                0,
                {}};
    // Smoothing and transfer leave a trace of probability nearly everywhere.
    scale.floor = hasTails ? scale.least / 3 : 0;
    for (int decade = decades.lowest; decade <= decades.highest; ++decade) {
        const bool isOpenTop = decade == decades.highest && decade < 0 && factor > 1;
        const double value = factor * std::pow(10, decade);
        scale.labels.push_back(
            fmt::format("{}{:.{}f}{}", decade == decades.lowest ? "≤" : (isOpenTop ? "≥" : ""),
                        value, std::max(0L, -std::lround(std::log10(value))), unit));
    }
    return scale;
}

template <class Label>
Scale linear(const ColourRamp& ramp, double least, double step, int steps, double floor,
             Label label) {
    Scale scale{&ramp, false, least, least + steps * step, floor, {}};
    for (int index = 0; index <= steps; ++index)
        scale.labels.push_back(label(least + index * step));
    return scale;
}

Scale usualScaleOf(const Frame& frame) {
    const Plan& plan = frame.plan;
    const Range range = frame.map->range;
    const bool hasTails = plan.isTransfer() || plan.smoothMetres > 0;
    const int top = range.most > 0 ? static_cast<int>(std::ceil(std::log10(range.most) - 1e-6)) : 0;
    constexpr double gap = ShownMap::gap / 2;
    switch (frame.map->kind) {
    case MapKind::Probability:
    case MapKind::Beached:
        return logarithmic(probabilityDecades(plan), hasTails, 100, "%");
    case MapKind::Passage:
        return logarithmic({-3, 0}, false, 100, "%");
    case MapKind::Reach:
        return logarithmic({top - 4, top}, true, 100, "%");
    case MapKind::Exposure:
        return logarithmic({top - 4, top}, hasTails, 1, " h");
    case MapKind::ArrivalTime: {
        const Seconds step = timeStepFor(plan.duration, 6);
        return linear(
            arrivalRamp(), 0, step.count() / 3600,
            static_cast<int>(std::ceil(plan.duration / step - 1e-9)), gap,
            [](double hours) { return hours == 0 ? "0" : formatElapsed(Seconds(hours * 3600)); });
    }
    case MapKind::Agreement:
        return linear(probabilityRamp(), 0, 0.25, 4, 0,
                      [](double share) { return fmt::format("{:.0f}%", 100 * share); });
    default:
        const double step = roundUp(std::max(range.most - std::min(range.least, 0.0), 1e-6) / 5);
        const double least = step * std::round(std::min(range.least, 0.0) / step);
        return linear(
            stretchingRamp(), least, step,
            std::max(1, static_cast<int>(std::ceil((std::max(range.most, 0.0) - least) / step))),
            gap, [](double value) { return fmt::format("{:.3g}", value + 0.0); });
    }
}

} // namespace

Seconds timeStepFor(Seconds duration, int parts) {
    const double least = duration.count() / parts;
    for (const double step :
         {60.0, 300.0, 900.0, 1800.0, 3600.0, 7200.0, 10800.0, 21600.0, 43200.0}) {
        if (step >= least && least > 30)
            return Seconds(step);
    }
    return Seconds(least <= 30 ? roundUp(least) : 86400 * std::ceil(roundUp(least / 86400)));
}

Scale scaleOf(const Scene& scene) {
    const ShownMap& map = *scene.map();
    const LayerStyle& style = scene.style[LayerKind::Map];
    Scale scale = usualScaleOf(*scene.frame);
    std::optional<Range> range = style.range;
    if (map.isDifference) {
        const double most = roundUp(std::max({-map.range.least, map.range.most, 1e-9}));
        scale = {rampOf(diverges(style.colours) ? style.colours : Colours::Balance),
                 false,
                 0,
                 0,
                 ShownMap::gap / 2,
                 {}};
        range = Range{-most, most};
    } else if (style.colours != Colours::Usual) {
        scale.ramp = rampOf(style.colours);
        if (diverges(style.colours) && !scale.isLogarithmic)
            range = range.value_or(Range{scale.least, scale.most}).centred();
    }
    if (!range)
        return scale;
    scale.isLogarithmic = scale.isLogarithmic && range->least > 0;
    scale.floor = scale.isLogarithmic ? std::min(scale.floor, range->least / 3) : scale.floor;
    scale.least = range->least;
    scale.most = range->most;
    scale.labels.clear();
    const std::string_view units = traitsOf(map.kind).units;
    for (const double along : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const double value = scale.isLogarithmic
                                 ? scale.least * std::pow(scale.most / scale.least, along)
                                 : std::lerp(scale.least, scale.most, along);
        scale.labels.push_back(units == "1"
                                   ? fmt::format("{:.3g}%", 100 * value)
                                   : fmt::format("{:.3g}{}", value, units == "hours" ? " h" : ""));
    }
    return scale;
}

const ColourRamp& backgroundRampOf(const Scene& scene) {
    const ColourRamp* chosen = rampOf(scene.style[LayerKind::Background].colours);
    return chosen != nullptr
               ? *chosen
               : (scene.frame->backdrop->meaning.name == "vorticity" ? *rampOf(Colours::IceFire)
                                                                     : speedRamp());
}

QColor inkOver(const Scene& scene) {
    const bool isLight =
        scene.showsBackground() && qGray(colourOn(backgroundRampOf(scene), 0.4).rgb()) *
                                           scene.style[LayerKind::Background].opacity >
                                       160;
    return isLight ? QColor(20, 24, 36) : QColor(255, 255, 255);
}

} // namespace driftmap
