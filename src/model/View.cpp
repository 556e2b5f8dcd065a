#include "model/View.h"

#include "model/Range.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

constexpr double globeRadius = 1.02 / radiansPerDegree; // with a little room

struct Bounds {
    Range x;
    Range y;
};

/// In map coordinates. Longitudes are taken within half a turn of `lon`.
Bounds boundsOf(const Grid& grid, std::span<const GridPoint> points, const Projection& projection,
                double lon) {
    Bounds bounds;
    for (const GridPoint point : points) {
        const Ray map = projection.project(grid, point);
        if (map.z < 0 && projection.kind() == Projection::Kind::Globe)
            return {{-globeRadius, globeRadius}, {-globeRadius, globeRadius}};
        if (map.z < 0) // the hemisphere will do
            return {{-2 * globeRadius, 2 * globeRadius}, {-2 * globeRadius, 2 * globeRadius}};
        bounds.x.include(projection.wraps() ? wrapLongitude(map.x, lon - 180) : map.x);
        bounds.y.include(projection.kind() == Projection::Kind::Mercator
                             ? std::clamp(map.y, -150.0, 150.0)
                             : map.y);
    }
    if (projection.kind() == Projection::Kind::Globe) { // which is turned, and never slid
        bounds = {bounds.x.centred(), bounds.y.centred()};
    }
    return bounds;
}

Bounds boundsOf(const Grid& grid, const Projection& projection) {
    const double middle = grid.position(grid.middle()).lon;
    Bounds bounds = boundsOf(grid, grid.outline(), projection, middle);
    if (projection.wraps() && grid.x.wraps())
        bounds.x = {middle - 180, middle + 180};
    return bounds;
}

/// Data that go round the Earth may have either pole, so a polar view takes the one nearer `place`.
Projection projectionAround(LonLat place, ProjectionChoice choice, const Grid& grid) {
    Projection projection = Projection::of(choice, grid);
    if (choice == ProjectionChoice::Polar && grid.x.wraps() &&
        place.lat * projection.axes()[2].z < 0)
        projection.turnTo({grid.position(grid.middle()).lon, std::copysign(90, place.lat)});
    return projection;
}

void show(View& view, Bounds bounds, Pixel size) {
    view.centre = {bounds.x.middle(), bounds.y.middle()};
    view.pixelsPerDegree = size.y / bounds.y.size();
    for (int round = 0; round < 4; ++round) // the width of a degree depends a little on the zoom
        view.pixelsPerDegree *=
            std::min(1.0, size.x / (bounds.x.size() * view.pixelsPerDegreeEast()));
}

} // namespace

double View::pixelsPerDegreeEast() const {
    // No one parallel suits a view of half the Earth, so there it moves to the equator.
    const double degreesInSight = 700 / pixelsPerDegree;
    const double nearness = std::clamp((140 - degreesInSight) / 100, 0.0, 1.0);
    const double lat = projection.kind() == Projection::Kind::Equirectangular
                           ? nearness * std::min(std::abs(centre.lat), 85.0)
                           : 0;
    return pixelsPerDegree * std::cos(lat * radiansPerDegree);
}

Pixel View::mapToPixel(LonLat map) const {
    return {(map.lon - centre.lon) * pixelsPerDegreeEast(),
            (centre.lat - map.lat) * pixelsPerDegree};
}

LonLat View::toLonLat(Pixel pixel) const {
    return projection.toPoint(
        {centre.lon + pixel.x / pixelsPerDegreeEast(), centre.lat - pixel.y / pixelsPerDegree});
}

void View::anchor(LonLat point, Pixel pixel) {
    if (projection.kind() == Projection::Kind::Globe) {
        centre = {};
        for (int round = 0; round < 8; ++round) {
            const LonLat there = toLonLat(pixel);
            const LonLat middle = toLonLat({});
            if (!std::isnan(there.lat + point.lat))
                projection.turnTo(
                    {middle.lon + point.lon - there.lon, middle.lat + point.lat - there.lat});
        }
        return;
    }
    const LonLat map = projection.toMap(point);
    if (std::isnan(map.lat))
        return;
    centre.lat = map.lat + pixel.y / pixelsPerDegree;
    if (const double top = projection.toMap({0, 90}).lat; projection.wraps())
        centre.lat = std::clamp(centre.lat, -top, top);
    centre.lon = map.lon - pixel.x / pixelsPerDegreeEast();
}

void View::fit(const Grid& grid, Pixel size) {
    projection = Projection::of(choice, grid);
    show(*this, boundsOf(grid, projection), size);
}

void View::fit(const Grid& grid, std::span<const GridPoint> points, Pixel size,
               double leastRoomCells) {
    projection = projectionAround(grid.position(points.front()), choice, grid);
    if (projection.kind() == Projection::Kind::Globe) {
        Ray sum{};
        for (const GridPoint point : points)
            sum = sum + Surface().toRay(grid.position(point));
        projection.turnTo(Surface().toPoint(sum));
    }
    Bounds all = boundsOf(grid, projection);
    const double lon = grid.x.wraps() ? grid.position(points.front()).lon : all.x.middle();
    if (projection.wraps() && grid.x.wraps())
        all.x = {-HUGE_VAL, HUGE_VAL};
    const Bounds held = boundsOf(grid, points, projection, lon);
    const double cell = grid.cellSize(points.front()).northMetres / metresPerDegree;
    const auto padded = [&](Range range, Range limit) {
        const double room =
            std::max(0.15 * std::max(range.size(), std::max(held.x.size(), held.y.size()) / 4),
                     leastRoomCells * cell);
        return Range{std::max(range.least - room, limit.least),
                     std::min(range.most + room, limit.most)};
    };
    show(*this, {padded(held.x, all.x), padded(held.y, all.y)}, size);

    const auto slid = [](double middle, double half, Range limit) {
        return limit.size() < 2 * half ? limit.middle()
                                       : std::clamp(middle, limit.least + half, limit.most - half);
    };
    centre.lat = slid(centre.lat, size.y / 2 / pixelsPerDegree, all.y);
    centre.lon = slid(centre.lon, size.x / 2 / pixelsPerDegreeEast(), all.x);
}

void View::restore(const Grid& grid, const Camera& camera, Pixel size) {
    projection = projectionAround(camera.centre, choice, grid);
    show(*this, boundsOf(grid, projection), size);
    pixelsPerDegree =
        camera.pixelsPerDegree * std::min(size.x / camera.size.x, size.y / camera.size.y);
    anchor(camera.centre, {});
}

double View::pixelsPerCell(const Grid& grid) const {
    if (!grid.mesh && projection.wraps())
        return std::min(pixelsPerDegreeEast() * grid.x.meanStep(),
                        pixelsPerDegree * grid.y.meanStep());
    const CellSize cell = grid.cellSize(grid.middle());
    return std::min(cell.eastMetres, cell.northMetres) / metresPerDegree * pixelsPerDegree;
}

} // namespace driftmap
