// Fields at one true depth, interpolated between the levels of each column.
#pragma once

#include "model/FieldSource.h"

#include <functional>

namespace driftmap {

/// A column is land where its floor is shallower, or where the nearer level is land.
void readAtDepth(const FieldSource& source, FieldIndex index, Box box, std::span<Velocity> field);

/// One column's values at some depths, from those on its levels.
std::vector<float> profileOf(const Levels& levels, std::span<const double> depths,
                             double floorMetres, const std::function<float(int level)>& valueAt);

/// As FieldSource::readScalar, with the sea at rest.
std::vector<float> readScalarAtDepth(const FieldSource& source, const std::string& name, int member,
                                     Instant instant, double depth);

} // namespace driftmap
