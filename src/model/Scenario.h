// What to compute, as the user states it. Whatever is left out gets a default in the Plan.
#pragma once

#include "model/FieldSource.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace driftmap {

enum class Coast { Slide, Beach };

struct Scenario {
    std::vector<LonLat> seeds;
    std::optional<double> radiusMetres;
    std::optional<std::int64_t> particles; ///< for each member and seed
    std::optional<Instant> start;
    std::optional<Seconds> duration;
    bool backward = false;
    bool allowGaps = false;
    std::optional<Seconds> longestStep;
    std::optional<double> diffusivity; ///< m²/s
    Coast coast = Coast::Slide;
    std::optional<double> level; ///< in the data's units
    std::vector<int> members;    ///< ascending; empty for all
    std::uint32_t randomSeed = 0;

    bool operator==(const Scenario&) const = default;
};

/// Reads "0-9,12", "mean" or "all". Throws InputError.
std::vector<int> parseMembers(std::string_view text);
std::string formatMembers(const std::vector<int>& members);

Coast parseCoast(std::string_view text);
std::string_view nameOf(Coast coast);

} // namespace driftmap
