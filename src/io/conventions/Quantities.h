// Which variables are horizontal velocities, and of what.
#pragma once

#include "io/OpenOptions.h"
#include "io/netcdf/Header.h"
#include "model/FieldSource.h"

namespace driftmap {

/// What a pair of components measures. Where a file has several, the first here is chosen.
enum class Quantity {
    Current,
    Unlabelled, ///< u and v, with nothing to say whether of water or of air
    Wind,
    GeostrophicCurrent,
    DepthMeanCurrent,
    BaroclinicCurrent,
    StokesDrift,
};

enum class Direction {
    Geographic, ///< east and north
    AlongGrid,
    Unstated,
};

struct VelocityVariable {
    const Variable* variable = nullptr;
    int component = 0; ///< 0 for u, 1 for v
    Quantity quantity = Quantity::Unlabelled;
    Direction direction = Direction::Unstated;
    bool byStandardName = false;
    std::string pair; ///< the same for the two components of one velocity
};

/// The file's best velocity: both components, or one if its partner is in another file.
std::vector<VelocityVariable> findVelocity(const Header& header, const OpenOptions& options);

/// Null if the file has none. ROMS's omega, which crosses its levels, is not one.
const Variable* findVerticalVelocity(const Header& header);

Medium mediumOf(Quantity quantity);
std::string describeDriver(Quantity quantity);

} // namespace driftmap
