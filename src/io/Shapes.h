// Seeds and regions from files.
#pragma once

#include "model/Shape.h"

#include <filesystem>

namespace driftmap {

/// Points from CSV, or any shapes from GeoJSON, which may also stand in place of the path. With
/// `names`, one with no name of its own is named for its place in the file. Throws InputError.
std::vector<Shape> readShapes(const std::filesystem::path& path, bool names = true);

/// Polygons, each with a name of its own. Throws InputError.
std::vector<Shape> readRegions(const std::filesystem::path& path);

/// Lines and rings of one part each. Points alone are joined in order into a line. Throws
/// InputError.
std::vector<Shape> readLines(const std::filesystem::path& path);

} // namespace driftmap
