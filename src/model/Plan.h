// A scenario checked against one data set, with every default filled in.
#pragma once

#include "model/FieldSource.h"
#include "model/Scenario.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace driftmap {

struct Plan {
    std::vector<LonLat> seeds; ///< none, to look at the flow alone
    double radiusMetres = 0;
    std::int64_t particles = 0; ///< for each member and seed
    Instant start{};
    Seconds duration{};
    bool backward = false;
    std::optional<Seconds> askedStep; ///< the longest step, if the user gave one
    Seconds longestStep{};
    double diffusivity = 0; ///< m²/s
    Coast coast = Coast::Slide;
    int level = 0;
    std::vector<int> members;
    std::uint32_t randomSeed = 0;
    CellSize cell; ///< at the seeds, or in the middle of the grid

    /// The particles of one seed in one member form a group.
    int groups() const { return static_cast<int>(seeds.size() * members.size()); }
    std::int64_t totalParticles() const { return particles * groups(); }
    Instant instant(Seconds elapsed) const { return backward ? start - elapsed : start + elapsed; }
};

/// `usualParticles` is the total to aim for where the scenario gives no count. Throws InputError.
Plan makePlan(const Scenario& scenario, const Catalog& catalog, std::int64_t usualParticles);

/// Elapsed times from the release to the end, both included: `every` apart, or at each data time.
std::vector<Seconds> outputTimes(const Plan& plan, const TimeAxis& time,
                                 std::optional<Seconds> every);

} // namespace driftmap
