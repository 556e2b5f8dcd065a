// A box seen from afar, with parallel lines of sight.
#pragma once

#include "model/Lattice.h"
#include "model/Style.h"

#include <QPolygonF>
#include <QRectF>

namespace driftmap {

/// Points of the box run from 0 to 1 on each axis, with z upward. Pixels are logical ones.
struct Space {
    /// The box, whose `itsSides` are in any one unit, fits the area from every bearing.
    Space(QRectF area, Ray itsSides, Orbit orbit, double zoom = 1);

    QPointF project(Ray point) const;
    /// Where a pixel's line of sight crosses the plane through the middle that faces the eye, from
    /// the box's first corner and in the unit of its sides.
    Ray under(QPointF pixel) const;
    /// All twelve, or those that a solid box would show and those of its top.
    std::vector<QPolygonF> edges(bool all) const;
    /// The corner of the top that is farthest along a direction.
    static Ray topCorner(Ray toward) {
        return {toward.x > 0 ? 1.0 : 0.0, toward.y > 0 ? 1.0 : 0.0, 1};
    }

    Ray sides;
    Ray right; ///< these three are of unit length
    Ray up;
    Ray away;
    QPointF middle;
    double pixelsPerUnit;
};

/// Axis by axis.
inline Ray scaled(Ray point, Ray by) {
    return {point.x * by.x, point.y * by.y, point.z * by.z};
}

} // namespace driftmap
