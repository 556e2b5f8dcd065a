// Where the values of a variable lie, from whichever coordinates its files offer.
#pragma once

#include "io/conventions/Layout.h"
#include "io/netcdf/InputFile.h"
#include "model/Mesh.h"

namespace driftmap {

struct GriddedVariable {
    const InputFile& file;
    const Variable& variable;
    const Layout& layout;

    const Dimension& x() const { return variable.dimensions[layout.x]; }
    const Dimension& y() const { return variable.dimensions[layout.y]; }
    std::string describe() const { return variable.name + " in " + file.header().path.string(); }
};

/// A position for each stored row and column.
struct Points {
    Surface surface;
    int columns = 0;
    int rows = 0;
    std::vector<Ray> rays;
    std::vector<bool> isHole; ///< had no position in the file; empty if none
    std::string source;       ///< the variables that gave them

    Ray& at(int i, int j) { return rays[static_cast<std::size_t>(j) * columns + i]; }
    Ray at(int i, int j) const { return rays[static_cast<std::size_t>(j) * columns + i]; }
};

/// From two-dimensional longitudes and latitudes, or x and y, with these dimensions or at least
/// these lengths. With `forCentres`, only those that are known to be of a staggered grid's cell
/// centres. Holes are filled from their neighbours.
std::optional<Points> findPoints(const InputFile& file, const Dimension& x, const Dimension& y,
                                 const std::string& preferred, bool forCentres);

} // namespace driftmap
