// From the centres of a grid's owners to its mesh.
#pragma once

#include "io/grids/Horizontal.h"
#include "io/grids/Stagger.h"

namespace driftmap {

struct MeshSource {
    const GriddedVariable& u;
    const GriddedVariable& v;
    const Points& centres; ///< in stored order
    std::optional<Stagger> stagger;
    bool followsGrid;
};

/// Sets the grid, the placements and the holes. Throws InputError.
void buildMesh(const MeshSource& source, Horizontal& horizontal);

} // namespace driftmap
