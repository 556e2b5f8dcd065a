// The lines that go over a map: contours, tracks, stretches of coast, and shapes.
#pragma once

#include "render/Scene.h"

#include <QColor>

namespace driftmap {

struct Pen {
    QColor ink;
    double width = 1;     ///< logical pixels
    bool hasHalo = false; ///< a dark edge, so that it shows on any colour
};

inline constexpr QColor haloColour(16, 20, 32);
inline constexpr double haloWidth = 1.6; ///< on both sides together

struct LineGroup {
    Pen pen;
    std::string label;                       ///< in the key; empty to be left out of it
    std::vector<std::vector<QPointF>> lines; ///< logical pixels from the top left of the picture
};

/// From the bottom up.
std::vector<LineGroup> linesOf(const Scene& scene);

} // namespace driftmap
