// What to draw: the part of the Earth in sight, and the layers that are on.
#pragma once

#include "model/Grid.h"

namespace driftmap {

/// A position or size in logical pixels. y runs down.
struct Pixel {
    double x = 0;
    double y = 0;
};

/// An equirectangular view whose standard parallel is its centre, so shapes there are true.
/// Pixels count from the centre of the map.
struct View {
    LonLat centre;
    double pixelsPerDegree = 1; ///< of latitude
    bool showSpeed = true;
    bool showParticles = true;

    double pixelsPerDegreeEast() const;

    /// Takes the longitude as it is, without wrapping.
    Pixel toPixel(LonLat point) const;
    LonLat toLonLat(Pixel pixel) const;

    /// Moves the centre so that `point` appears at `pixel`.
    void anchor(LonLat point, Pixel pixel);

    /// Shows all of the box between two corners in a map of this size.
    void fit(LonLat southWest, LonLat northEast, Pixel size);
    void fit(const Grid& grid, Pixel size);

    /// Slides the view, if it can, so that it shows nothing beyond the grid.
    void keepInside(const Grid& grid, Pixel size);

    bool operator==(const View&) const = default;
};

} // namespace driftmap
