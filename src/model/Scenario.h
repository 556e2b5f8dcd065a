// What to compute, as the user states it. Whatever is left out gets a default in the Plan.
#pragma once

#include "model/Lagged.h"
#include "model/Range.h"
#include "model/Shape.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace driftmap {

enum class Coast { Slide, Beach };
enum class Method { Particles, Transfer };

struct Scenario {
    std::vector<Shape> seeds;
    std::optional<double> radiusMetres;
    std::optional<std::int64_t> particles; ///< for each member and seed
    std::optional<Seconds> releaseOver;
    std::optional<Instant> start;
    std::optional<Seconds> duration;
    bool backward = false;
    bool allowGaps = false;
    std::optional<Seconds> longestStep;
    std::optional<double> diffusivity; ///< m²/s
    Coast coast = Coast::Slide;
    std::optional<double> level;               ///< in the data's units
    bool isDeep = false;                       ///< particles also move up and down
    std::optional<double> verticalDiffusivity; ///< m²/s
    std::optional<double> riseSpeed;           ///< m/s; negative for sinking
    std::optional<Range> depths;               ///< that the maps are of
    std::vector<int> members;                  ///< ascending; empty for all
    std::optional<Seconds> mix;
    std::optional<Lag> lag;
    std::shared_ptr<const FieldSource> wind;
    std::optional<double> windage; ///< the share of the wind that is added
    std::shared_ptr<const FieldSource> stokes;
    Method method = Method::Particles;
    std::optional<double> smoothMetres;
    std::uint32_t randomSeed = 0;

    bool operator==(const Scenario&) const = default;
};

/// On one level, with nothing that belongs to the third dimension.
Scenario flattened(Scenario scenario);

/// The flow and the period alone, with one particle that only follows it.
Scenario withoutRelease(Scenario scenario);

/// Reads "0,50" as depths. Throws InputError.
Range parseDepths(std::string_view text);

/// Reads "0.01", "1cm/s" or "-20m/d" as m/s. Throws InputError.
double parseSpeed(std::string_view text);

/// Reads "0-9,12", "mean" or "all". Throws InputError.
std::vector<int> parseMembers(std::string_view text);
std::string formatMembers(const std::vector<int>& members);

Coast parseCoast(std::string_view text);
std::string_view nameOf(Coast coast);

Method parseMethod(std::string_view text);
std::string_view nameOf(Method method);

} // namespace driftmap
