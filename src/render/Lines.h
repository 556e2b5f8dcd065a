// The lines that go over a map: contours, tracks, shapes, shorelines and the graticule.
#pragma once

#include "render/Scene.h"

#include <QColor>
#include <QPolygonF>

class QPainter;

namespace driftmap {

inline constexpr double haloWidth = 1.6; ///< on both sides together

struct Pen {
    QColor ink;
    double width = 1;     ///< logical pixels
    bool hasHalo = false; ///< a dark edge, so that it shows on any colour

    /// The halo, if any, and then the line itself.
    std::vector<Pen> passes() const;
};

struct LineGroup {
    Pen pen;
    std::string label;            ///< in the key; empty to be left out of it
    std::vector<QPolygonF> lines; ///< logical pixels from the top left of the picture
};

/// From the bottom up.
std::vector<LineGroup> linesOf(const Scene& scene, LayerKind kind = LayerKind::Lines);
/// For a boom, by the share of the members in which it leaks there.
Pen leakPen(double share);

LineGroup borderOf(const Scene& scene);

void stroke(QPainter& painter, const std::vector<QPolygonF>& lines, const Pen& pen);

} // namespace driftmap
