// The part of the Earth that is in sight.
#pragma once

#include "model/Projection.h"

#include <span>

namespace driftmap {

/// A position or size in logical pixels. y runs down.
struct Pixel {
    double x = 0;
    double y = 0;
};

/// A view apart from its projection and its size on the screen.
struct Camera {
    LonLat centre;
    double pixelsPerDegree = 1;
    Pixel size; ///< of the map at that scale
};

/// Pixels count from the centre of the map. An equirectangular view has its standard parallel
/// there, so that shapes at the centre are true, unless much of the Earth is in sight.
struct View {
    LonLat centre;              ///< in map coordinates
    double pixelsPerDegree = 1; ///< upward
    Projection projection = {};
    ProjectionChoice choice = ProjectionChoice::Auto; ///< for `fit` and `restore`

    double pixelsPerDegreeEast() const;

    /// Takes the longitude as it is, without wrapping.
    Pixel toPixel(LonLat point) const { return mapToPixel(projection.toMap(point)); }
    Pixel mapToPixel(LonLat map) const;
    LonLat toLonLat(Pixel pixel) const;

    /// Moves the centre so that `point` appears at `pixel`.
    void anchor(LonLat point, Pixel pixel);

    /// Shows all of the grid, in a map of this size.
    void fit(const Grid& grid, Pixel size);

    /// Shows these points of the grid with some room, and as little as it can beyond the grid.
    void fit(const Grid& grid, std::span<const GridPoint> points, Pixel size,
             double leastRoomCells = 12);

    Camera camera(Pixel size) const { return {toLonLat({}), pixelsPerDegree, size}; }

    /// Shows at least what the camera did, in a map of this size.
    void restore(const Grid& grid, const Camera& camera, Pixel size);

    /// The mean size on the screen of a cell, along its shorter side.
    double pixelsPerCell(const Grid& grid) const;
};

} // namespace driftmap
