// What the kernels are given of the third dimension. See Levels for depths and sheets.
#pragma once

#include "model/Lattice.h"

#include <cstdint>

namespace driftmap {

/// Layer n lies between sheets n and n + 1.
struct Depth {
    float value;
    int layer;
};

/// Depth a second, in the direction of the run. On a staggered grid it is of the cell.
struct alignas(8) Rise {
    float sinking;
    float sinkingChange;
};

/// What goes with a NodeFlow in 3D.
struct alignas(16) NodeRise {
    Rise rise;
    float depth;   ///< of the sheet at the node, on terrain-following levels
    float isShore; ///< 1 where there is land at the surface too, and else 0
};

struct LayersView {
    int count;           ///< zero in 2D
    const float* depths; ///< of the sheets, unless they follow the terrain
    bool followsTerrain;
    float top;        ///< the least depth; far above everything where the axis wraps
    float period;     ///< zero unless it wraps
    int forcedSheets; ///< so many from the top feel the wind and the Stokes drift
};

/// Some sheets in a row.
struct SheetRange {
    int first = 0;
    int count = 1;

    int end() const { return first + count; }
    bool covers(SheetRange other) const { return first <= other.first && end() >= other.end(); }
    SheetRange joined(SheetRange other) const {
        const int least = first < other.first ? first : other.first;
        return {least, (end() > other.end() ? end() : other.end()) - least};
    }
    bool operator==(const SheetRange&) const = default;
};

} // namespace driftmap
