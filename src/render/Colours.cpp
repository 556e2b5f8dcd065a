#include "render/Colours.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// From Björn Ottosson's Oklab, in polar form, to sRGB.
std::array<std::uint8_t, 4> fromOklch(double lightness, double chroma, double hueDegrees) {
    const double a = chroma * std::cos(glm::radians(hueDegrees));
    const double b = chroma * std::sin(glm::radians(hueDegrees));
    const glm::dvec3 roots = lightness +
                             a * glm::dvec3(0.3963377774, -0.1055613458, -0.0894841775) +
                             b * glm::dvec3(0.2158037573, -0.0638541728, -1.2914855480);
    const glm::dmat3 conesToRgb(4.0767416621, -1.2684380046, -0.0041960863, -3.3077115913,
                                2.6097574011, -0.7034186147, 0.2309699292, -0.3413193965,
                                1.7076147010);
    const glm::dvec3 linear = glm::clamp(conesToRgb * (roots * roots * roots), 0.0, 1.0);
    const auto encoded = [](double value) {
        const double curved =
            value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
        return static_cast<std::uint8_t>(std::lround(255 * curved));
    };
    return {encoded(linear.x), encoded(linear.y), encoded(linear.z), 255};
}

template <class Path>
ColourRamp rampAlong(Path path) {
    ColourRamp ramp{};
    for (std::size_t index = 0; index < ramp.size(); ++index)
        ramp.at(index) = path(static_cast<double>(index) / 255);
    return ramp;
}

} // namespace

const ColourRamp& probabilityRamp() {
    static const ColourRamp ramp = rampAlong([](double along) {
        return fromOklch(0.47 + 0.49 * along, 0.18 + 0.06 * along - 0.13 * along * along,
                         312 + 152 * along);
    });
    return ramp;
}

const ColourRamp& speedRamp() {
    static const ColourRamp ramp = rampAlong([](double along) {
        return fromOklch(0.22 + 0.34 * along, 0.045 + 0.04 * along, 260 - 50 * along);
    });
    return ramp;
}

const ColourRamp& stretchingRamp() {
    static const ColourRamp ramp = rampAlong([](double along) {
        return fromOklch(0.2 + 0.76 * along, 0.06 + 0.34 * along * (1 - along) + 0.04 * along,
                         265 + 195 * along);
    });
    return ramp;
}

const ColourRamp& arrivalRamp() {
    static const ColourRamp ramp = rampAlong([](double along) {
        return fromOklch(0.95 - 0.45 * along, 0.17 - 0.2 * along * (1 - along), 105 + 195 * along);
    });
    return ramp;
}

const ColourRamp& depthRamp() {
    static const ColourRamp ramp = rampAlong([](double along) {
        return fromOklch(0.82 - 0.5 * along, 0.17 + 0.12 * along * (1 - along), 80 - 135 * along);
    });
    return ramp;
}

const ColourRamp& floorRamp() {
    static const ColourRamp ramp = rampAlong([](double along) {
        return fromOklch(0.93 - 0.25 * along, 0.03 + 0.05 * along, 200 + 45 * along);
    });
    return ramp;
}

const ColourRamp* rampOf(Colours colours) {
    // Blue against orange-red differs for every common kind of colour blindness.
    const auto twoSided = [](double middle, double ends, double chroma) {
        return rampAlong([=](double along) {
            const double out = std::abs(2 * along - 1);
            return fromOklch(std::lerp(middle, ends, out), chroma * std::sqrt(out),
                             along < 0.5 ? 250 : 45);
        });
    };
    static const ColourRamp grey =
        rampAlong([](double along) { return fromOklch(0.2 + 0.75 * along, 0, 0); });
    static const ColourRamp balance = twoSided(0.97, 0.48, 0.14);
    static const ColourRamp iceFire = twoSided(0.2, 0.76, 0.125);
    const std::array<const ColourRamp*, 8> ramps{
        nullptr, &probabilityRamp(), &speedRamp(), &stretchingRamp(), &arrivalRamp(),
        &grey,   &balance,           &iceFire};
    return ramps.at(static_cast<std::size_t>(colours));
}

QColor colourOn(const ColourRamp& ramp, double along) {
    const auto& [red, green, blue, alpha] = ramp.at(std::lround(255 * std::clamp(along, 0.0, 1.0)));
    return {red, green, blue, alpha};
}

Decades probabilityDecades(const Plan& plan) {
    if (plan.isTransfer())
        return {-5, -1};
    const double particles = static_cast<double>(std::max<std::int64_t>(plan.totalParticles(), 1));
    const int lowest = -std::clamp(static_cast<int>(std::lround(std::log10(particles))), 2, 6);
    return {lowest, std::clamp(lowest + 4, -1, 0)};
}

} // namespace driftmap
