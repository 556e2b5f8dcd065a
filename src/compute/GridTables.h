// A grid's spacing and metric, in the form and the memory that the kernels read.
#pragma once

#include "compute/Backend.h"

namespace driftmap {

class GridTables {
public:
    GridTables(Backend& backend, const Grid& grid);

    const GridView& view() const { return m_view; }

    /// Nodes from one row of a field to the next.
    static int pitch(const Grid& grid) { return grid.lon.cells() + 1; }

    /// What kernels/Maps.h needs to turn a Place into node indices, on the host.
    static float width(const Axis& axis, int cell);

private:
    struct AxisTables {
        AxisTables(Backend& backend, const Axis& axis);
        Buffer<float> widths;
        Buffer<double> nodes;
    };

    AxisTables m_x;
    AxisTables m_y;
    Buffer<RowAspect> m_aspects;
    GridView m_view;
};

} // namespace driftmap
