// The map's colours and scales.
#pragma once

#include "model/Plan.h"
#include "model/Style.h"

#include <QColor>

#include <array>

namespace driftmap {

/// Red, green, blue and alpha bytes, from the low end to the high. Lightness rises evenly along
/// each.
using ColourRamp = std::array<std::array<std::uint8_t, 4>, 256>;

const ColourRamp& probabilityRamp();
const ColourRamp& speedRamp();
const ColourRamp& stretchingRamp();
const ColourRamp& arrivalRamp(); ///< in which lightness falls, so that the soonest stands out

/// In these two it falls too, with depth.
const ColourRamp& depthRamp();
const ColourRamp& floorRamp();
/// Null for the usual one.
const ColourRamp* rampOf(Colours colours);

/// `along` runs from 0 to 1.
QColor colourOn(const ColourRamp& ramp, double along);

inline constexpr QColor landColour(222, 217, 205);
inline constexpr QColor shoreColour(146, 141, 130);
inline constexpr QColor outsideColour(244, 245, 247);
inline constexpr QColor seedColour(115, 255, 217);
inline constexpr QColor shorelineColour(168, 132, 92);
inline constexpr QColor overlayColour(255, 196, 120);
inline constexpr QColor darkOutsideColour(52, 55, 62);
inline constexpr QColor darkPaperColour(36, 38, 43);
inline constexpr QColor paperColour(255, 255, 255);

/// The powers of ten at the ends of the probability scale. They follow from the number of particles
/// alone, so the colours mean the same at every time and wherever the seed is moved.
struct Decades {
    int lowest;
    int highest;
};
Decades probabilityDecades(const Plan& plan);

} // namespace driftmap
