// A variable that says where the sea is.
#pragma once

#include "io/Part.h"

namespace driftmap {

struct Mask {
    Part part;
    bool marksLand = false; ///< otherwise its ones are water

    /// Whether it holds at every level. If not, it is only that of the surface.
    bool coversLevels = false;
};

/// `velocity` gives the levels and the times that the mask must fit.
std::optional<Mask> findMask(const InputFile& file, const Dimension& columns, const Dimension& rows,
                             const Part& velocity);

} // namespace driftmap
