// The kinds of map, and what their values mean.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace driftmap {

enum class MapKind : std::uint8_t {
    Probability,
    Beached,
    Passage,
    Exposure,
    ArrivalTime,
    Agreement,
    Reach,
    FtleMean,
    FtleSpread
};

struct MapTraits {
    MapKind kind;
    std::string_view name; ///< in files and on the command line
    std::string_view label;
    std::string_view meaning;
    std::string_view units;
    bool hasGaps; ///< where there is nothing it is missing, and not zero
};

const MapTraits& traitsOf(MapKind kind);

/// Those that are gathered from every step of every particle.
bool needsFootprint(MapKind kind);
bool isStretching(MapKind kind);

/// Throws InputError.
MapKind parseMapKind(std::string_view text);
std::set<MapKind> parseMapKinds(std::string_view text);

} // namespace driftmap
