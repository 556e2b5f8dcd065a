#include "render/Space.h"

#include <algorithm>

namespace driftmap {

Space::Space(QRectF area, Ray itsSides, Orbit orbit, double zoom)
    : sides(itsSides), middle(area.center()) {
    const double bearing = orbit.bearing * radiansPerDegree;
    const double sine = std::sin(orbit.elevation * radiansPerDegree);
    const double cosine = std::cos(orbit.elevation * radiansPerDegree);
    const Ray ahead{std::sin(bearing), std::cos(bearing), 0};
    right = {ahead.y, -ahead.x, 0};
    up = sine * ahead + Ray{0, 0, cosine};
    away = cosine * ahead - Ray{0, 0, sine};
    const double across = std::hypot(sides.x, sides.y);
    pixelsPerUnit =
        zoom * std::min(area.width() / across, area.height() / (across * sine + sides.z * cosine));
}

QPointF Space::project(Ray point) const {
    const Ray offset = scaled(point - Ray{0.5, 0.5, 0.5}, sides);
    return middle + pixelsPerUnit * QPointF(dot(offset, right), -dot(offset, up));
}

Ray Space::under(QPointF pixel) const {
    const QPointF offset = (pixel - middle) / pixelsPerUnit;
    return 0.5 * sides + offset.x() * right - offset.y() * up;
}

std::vector<QPolygonF> Space::edges(bool all) const {
    const Ray hidden = topCorner(away) - Ray{0, 0, 1};
    std::vector<QPolygonF> lines;
    const auto cornerOf = [](int bits) {
        return Ray{1.0 * (bits & 1), 1.0 * (bits >> 1 & 1), 1.0 * (bits >> 2)};
    };
    for (int corner = 0; corner < 8; ++corner) {
        for (const int axis : {1, 2, 4}) {
            if ((corner & axis) == 0 &&
                (all || (cornerOf(corner) != hidden && cornerOf(corner | axis) != hidden)))
                lines.push_back({project(cornerOf(corner)), project(cornerOf(corner | axis))});
        }
    }
    return lines;
}

} // namespace driftmap
