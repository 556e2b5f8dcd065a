// A grid's spacing and metric, in the form and the memory that the kernels read.
#pragma once

#include "compute/Backend.h"

namespace driftmap {

class GridTables {
public:
    /// With `levels`, for 3D.
    GridTables(Backend& backend, const Grid& grid, const Levels* levels = nullptr);

    const GridView& view() const { return m_view; }

    /// In mean widths, as a Place's offsets are.
    static float width(const Axis& axis, int cell);

    static GridPoint pointOf(const Grid& grid, Place place);
    static Place placeOf(const Grid& grid, GridPoint point);
    /// From m/s east and north at a point to the mean cells a second that the kernels use.
    static Mesh::Turn turnFromEastAndNorth(const Grid& grid, GridPoint point);

    /// Makes a row of nodes, from `first` eastward, ready for the kernels.
    void pack(Node first, std::span<const Velocity> before, std::span<const Velocity> after,
              bool backward, NodeFlow* flow) const;

private:
    struct AxisTables {
        AxisTables(Backend& backend, const Axis& axis);
        Buffer<float> widths;
        Buffer<double> nodes;
    };

    void describeLonLat(Backend& backend);
    void describeMesh(Backend& backend);
    void describeLayers(Backend& backend, const Levels& levels);

    const Grid& m_grid;
    AxisTables m_x;
    AxisTables m_y;
    Buffer<RowAspect> m_aspects;
    Buffer<CellsPerMetre> m_scales;
    Buffer<Ray> m_points; ///< a copy of the mesh, for a device
    Buffer<float> m_depths;
    GridView m_view{};
};

} // namespace driftmap
