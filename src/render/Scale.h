// How a map's values become colours.
#pragma once

#include "compute/Frame.h"
#include "render/Colours.h"

namespace driftmap {

struct Scale {
    const ColourRamp* ramp = nullptr;
    bool isLogarithmic = false;
    double least = 0;
    double most = 1;
    double floor = 0;                ///< values up to this are not drawn
    std::vector<std::string> labels; ///< evenly spaced from end to end
};

Scale scaleOf(const Frame& frame);

/// The next of 1, 2, 2.5 or 5 times a power of ten.
double roundUp(double value);

/// A step of whole hours or days, of which `parts` cover the duration.
Seconds timeStepFor(Seconds duration, int parts);

} // namespace driftmap
