// A vertical slice along a line: the water there, and the particles near it.
#pragma once

#include "model/Range.h"
#include "model/Shape.h"

namespace driftmap {

/// Its bins run along the line, and then by growing depth.
struct Section {
    static constexpr int columns = 160;
    static constexpr int rows = 80;

    Shape line;
    double lengthMetres = 0;
    double reachMetres = 0; ///< on each side of the line, within which particles count
    Range depths = {};
    Path places = {};               ///< of the columns
    std::vector<float> speeds = {}; ///< m/s in the first member; NaN in the ground
    std::vector<float> shares = {}; ///< of the whole release
};

} // namespace driftmap
