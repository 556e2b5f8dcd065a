// What a forecast finds, as plain values on the host.
#pragma once

#include "model/Grid.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace driftmap {

enum class Status : std::uint8_t {
    Afloat,
    Beached,
    LeftDomain,
    Waiting, ///< afloat, and part-way through a span; never seen outside the engine
    Unreleased
};
std::string_view nameOf(Status status);

struct Position {
    int seed = 0;
    int member = 0;
    LonLat point;
    Status status = Status::Afloat;
    double depth = 0; ///< in 3D
};

/// A share of the whole release, and the least and most that any one member gives.
struct Share {
    double all = 0;
    double least = 0;
    double most = 0;
    double spread = 0; ///< the standard deviation of the members' shares
    double error = 0;  ///< the standard error of `all` from the number of particles

    static Share exactly(double share) { return {share, share, share}; }

    /// From a count for each member, where each released `perMember` particles.
    static Share of(std::span<const std::uint64_t> counts, std::int64_t perMember);

    /// "12.5% (3.0%–20.1%)", without the range where all members agree.
    std::string describe() const;
};

struct Tally {
    std::int64_t particles = 0;
    Share afloat;
    Share beached;
    Share leftDomain;
    Share touchedCoast;
    Share unreleased = {};
    std::uint64_t steps = 0;
};

/// A map's value at each node of a box, row by row. Beyond the box it has nothing.
struct ShareMap {
    Box box;
    std::vector<float> shares;

    float at(Node node) const;
};

} // namespace driftmap
