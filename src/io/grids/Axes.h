// One-dimensional coordinates.
#pragma once

#include "io/grids/Placement.h"
#include "io/grids/Points.h"

namespace driftmap {

struct StoredCoordinate {
    enum class Kind { Angle, Length, Rotated, Other };

    Kind kind = Kind::Other;
    std::vector<double> values; ///< ascending, in degrees or metres
    double metresPerUnit = 1;
    StoredAxis stored;
    bool isGuessed = false; ///< the kind, for want of units
    bool wraps = false;     ///< then any values that repeated the first have been dropped
};

/// Nothing if the dimension has no coordinate. Throws InputError if it is not monotonic.
std::optional<StoredCoordinate> readCoordinate(const GriddedVariable& data, bool isX);

} // namespace driftmap
