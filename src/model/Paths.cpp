#include "model/Paths.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {

Path pathOf(const Shape& shape, const Surface& surface, std::string_view role) {
    Path path = shape.parts.front();
    if (shape.kind == Shape::Kind::Polygon)
        path.push_back(path.front());
    if (!surface.isPlane)
        path = unwrapped(std::move(path), false);
    path.erase(std::unique(path.begin(), path.end()), path.end());
    if (path.size() < 2 || shape.parts.size() > 1)
        throw InputError(fmt::format("The {} at {} {}.", role, formatPair(shape.first()),
                                     path.size() < 2 ? "has no length. Give it two different points"
                                                     : "is in several parts. Give one"));
    return path;
}

double metresAlong(const Path& path, const Surface& surface) {
    double metres = 0;
    for (std::size_t index = 1; index < path.size(); ++index)
        metres += surface.metresBetween(path[index - 1], path[index]);
    return metres;
}

Path densified(const Path& path, const Surface& surface, double metres) {
    Path dense{path.front()};
    for (std::size_t index = 1; index < path.size(); ++index) {
        const LonLat from = path[index - 1];
        const LonLat to = path[index];
        const auto parts = static_cast<int>(std::ceil(surface.metresBetween(from, to) / metres));
        for (int part = 1; part <= parts; ++part)
            dense.push_back({std::lerp(from.lon, to.lon, 1.0 * part / parts),
                             std::lerp(from.lat, to.lat, 1.0 * part / parts)});
    }
    return dense;
}

std::vector<GridPoint> locateAll(const Path& path, const Grid& grid, std::string_view role,
                                 std::string_view dataTitle) {
    std::vector<GridPoint> points;
    for (const LonLat corner : path) {
        const auto point = grid.locate(corner);
        if (!point)
            throw InputError(
                fmt::format("The {} reaches {}, which is outside {}. Keep it within {}.", role,
                            grid.surface().format(corner), dataTitle, grid.describeExtent()));
        points.push_back(*point);
    }
    return points;
}

Path circleAround(LonLat centre, double metres, const Surface& surface) {
    const Ray middle = surface.toRay(centre);
    const Ray east = surface.isPlane ? Ray{1, 0, 0} : surface.toRay({centre.lon + 90, 0});
    const Ray north = surface.isPlane ? Ray{0, 1, 0} : cross(middle, east);
    const double angle = metres / surface.radiusMetres;
    Path circle;
    for (int part = 0; part <= 72; ++part) {
        const Ray out = std::cos(5 * part * radiansPerDegree) * east +
                        std::sin(5 * part * radiansPerDegree) * north;
        circle.push_back(surface.toPoint(surface.isPlane
                                             ? middle + metres * out
                                             : std::cos(angle) * middle + std::sin(angle) * out));
    }
    return circle;
}

} // namespace driftmap
