// A map in a back end's memory, and the mip levels that it is drawn from.
#pragma once

#include "compute/Backend.h"

namespace driftmap {

/// A value for each node of a box, row by row.
struct GridImage {
    GridImage(Backend& backend, Box itsBox) : box(itsBox), values(backend, itsBox.area()) {}

    /// With `blank` for NaN, and where this has no value.
    GridImage within(Box other, float blank) const;
    ShareMap download() const { return {box, values.download()}; }

    Box box;
    Buffer<float> values;
};

/// An image and its mip levels, end to end. Each side of level 0 is a power of two, and the box
/// lies at its first corner.
struct SharePyramid {
    SharePyramid(const GridImage& image, float blank = 0);

    struct Level {
        int width;
        int height;
        std::size_t offset;
    };
    std::vector<Level> levels() const;
    ShareMap download() const; ///< of the box

    Box box;
    int width;
    int height;
    Buffer<float> texels;
};

} // namespace driftmap
