// The grid of a pair of velocity variables, and how their stored arrays lie on it.
#pragma once

#include "io/conventions/Quantities.h"
#include "io/grids/Placement.h"
#include "io/grids/Points.h"
#include "model/Grid.h"

#include <array>

namespace driftmap {

struct Horizontal {
    Grid grid;
    std::array<Placement, 2> components; ///< of u and of v
    Placement owners;                    ///< of a mask
    Dimension ownerColumns;              ///< as a mask would be stored
    Dimension ownerRows;
    std::vector<bool> isHole; ///< at each node, whether its owner has no position; empty if none
    std::optional<Node> pole; ///< a node on one, where eastward has no meaning
    std::vector<std::string> assumptions;
};

/// `gridFiles` are searched for coordinates in order, and include that of u. Throws InputError.
Horizontal readHorizontal(const GriddedVariable& u, const GriddedVariable& v, Direction direction,
                          const std::vector<const InputFile*>& gridFiles);

/// A few numbers that differ between files on different grids.
std::vector<double> gridFingerprint(const GriddedVariable& data);

} // namespace driftmap
