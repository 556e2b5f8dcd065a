// The grid of a pair of velocity variables, and how their stored arrays lie on it.
#pragma once

#include "io/conventions/Layout.h"
#include "io/netcdf/InputFile.h"
#include "model/Grid.h"

#include <array>

namespace driftmap {

/// Node n of a grid axis is stored at index `first + step * n`, where the step is 1 or -1.
struct StoredAxis {
    int first = 0;
    int step = 1;
};

struct Placement {
    StoredAxis x;
    StoredAxis y;
};

struct GriddedVariable {
    const InputFile& file;
    const Variable& variable;
    const Layout& layout;
};

struct Horizontal {
    Grid grid;
    std::array<Placement, 2> placements; ///< of u and of v
};

/// Adds what it had to assume. Throws InputError, naming any kind of grid that is not supported.
Horizontal readHorizontal(const GriddedVariable& u, const GriddedVariable& v,
                          std::vector<std::string>& assumptions);

/// A few numbers that differ between files on different grids.
std::vector<double> gridFingerprint(const GriddedVariable& data);

} // namespace driftmap
