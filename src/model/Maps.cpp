#include "model/Maps.h"

#include "model/Text.h"

#include <algorithm>
#include <array>

namespace driftmap {
namespace {

using enum MapKind;

constexpr std::array<MapTraits, 9> maps{{
    {Probability, "probability", "Snapshot", "share of all released particles afloat in the cell",
     "1", false},
    {Beached, "beached", "Beached",
     "share of all released particles stranded at the cell by the end", "1", false},
    {Passage, "passage", "Passage",
     "share of particles that ever enter the cell, each counted once", "1", false},
    {Exposure, "exposure", "Exposure", "probability integrated over time", "hours", false},
    {ArrivalTime, "arrival_time", "Arrival time", "time until the first particle enters the cell",
     "hours", true},
    {Agreement, "agreement", "Agreement",
     "share of members with a particle that ever enters the cell", "1", false},
    {Reach, "reach_probability", "Reach", "chance of getting from the cell to the seed", "1",
     false},
    {FtleMean, "ftle_mean", "Stretching", "finite-time Lyapunov exponent, mean of the members",
     "1/day", true},
    {FtleSpread, "ftle_spread", "Stretching spread",
     "finite-time Lyapunov exponent, standard deviation of the members", "1/day", true},
}};

} // namespace

const MapTraits& traitsOf(MapKind kind) {
    return maps.at(static_cast<std::size_t>(kind));
}

bool needsFootprint(MapKind kind) {
    return kind == Passage || kind == Exposure || kind == ArrivalTime || kind == Agreement;
}

bool isStretching(MapKind kind) {
    return kind == FtleMean || kind == FtleSpread;
}

MapKind parseMapKind(std::string_view text) {
    std::array<std::string_view, maps.size()> names;
    std::ranges::transform(maps, names.begin(), &MapTraits::name);
    return static_cast<MapKind>(parseChoice(text, names, "map"));
}

std::set<MapKind> parseMapKinds(std::string_view text) {
    std::set<MapKind> kinds;
    for (const std::string_view name : split(text, ','))
        kinds.insert(parseMapKind(name));
    return kinds;
}

} // namespace driftmap
