// The points of one material line in one member, and how it gains more.
#pragma once

#include "model/Grid.h"

namespace driftmap {

struct Strand {
    struct Point : GridPoint {
        bool hasLeft = false; ///< the domain, at whose edge it stays
    };

    std::vector<Point> points; ///< a ring's last joins its first
    bool isRing = false;
    bool isResolved = true;

    /// Halves the edges that are too long or that turn too sharply, up to `most` points in all.
    void refine(const Grid& grid, std::size_t most);
};

} // namespace driftmap
