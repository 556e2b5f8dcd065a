// Lines as lists of corners: their length, and their places on a grid.
#pragma once

#include "model/Shape.h"

namespace driftmap {

/// The first part of a line, or of a polygon with its first corner again at the end, unwrapped and
/// with no corner twice in a row. Throws InputError, calling it `role`, if it has no length.
Path pathOf(const Shape& shape, const Surface& surface, std::string_view role);
double metresAlong(const Path& path, const Surface& surface);
/// With more corners, so that no edge is longer than this.
Path densified(const Path& path, const Surface& surface, double metres);
/// Throws InputError, calling the path `role`, if any corner is off the grid.
std::vector<GridPoint> locateAll(const Path& path, const Grid& grid, std::string_view role,
                                 std::string_view dataTitle);

/// As it lies on the ground, with its first point again at the end.
Path circleAround(LonLat centre, double metres, const Surface& surface);

} // namespace driftmap
