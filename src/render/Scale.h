// How a map's values become colours.
#pragma once

#include "render/Colours.h"
#include "render/Scene.h"

namespace driftmap {

struct Scale {
    const ColourRamp* ramp = nullptr;
    bool isLogarithmic = false;
    double least = 0;
    double most = 1;
    double floor = 0;                ///< values up to this are not drawn
    std::vector<std::string> labels; ///< evenly spaced from end to end
};

Scale scaleOf(const Scene& scene);
const ColourRamp& backgroundRampOf(const Scene& scene);

/// For dots and streaks: white, or black over a light background.
QColor inkOver(const Scene& scene);

/// A step of whole hours or days, of which `parts` cover the duration.
Seconds timeStepFor(Seconds duration, int parts);

} // namespace driftmap
