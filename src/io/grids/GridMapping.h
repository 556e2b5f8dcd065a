// CF grid mappings, through PROJ.
#pragma once

#include "io/grids/Points.h"

namespace driftmap {

/// The variable's grid mapping, unless it has none or that is plain longitude and latitude.
const Variable* projectionOf(const GriddedVariable& data);

/// The figure of the Earth that a mapping states.
Surface surfaceOf(const Variable& mapping);

/// `x` and `y` are in metres, or degrees for a rotated pole; the file has them in another unit.
/// Throws InputError.
Points projectedPoints(const GriddedVariable& data, const std::vector<double>& x,
                       const std::vector<double>& y, double metresPerUnit);

} // namespace driftmap
