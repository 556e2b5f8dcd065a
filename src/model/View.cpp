#include "model/View.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

double View::pixelsPerDegreeEast() const {
    return pixelsPerDegree * std::cos(std::min(std::abs(centre.lat), 88.0) * radiansPerDegree);
}

Pixel View::toPixel(LonLat point) const {
    return {(point.lon - centre.lon) * pixelsPerDegreeEast(),
            (centre.lat - point.lat) * pixelsPerDegree};
}

LonLat View::toLonLat(Pixel pixel) const {
    return {centre.lon + pixel.x / pixelsPerDegreeEast(), centre.lat - pixel.y / pixelsPerDegree};
}

void View::anchor(LonLat point, Pixel pixel) {
    centre.lat = std::clamp(point.lat + pixel.y / pixelsPerDegree, -90.0, 90.0);
    centre.lon = point.lon - pixel.x / pixelsPerDegreeEast();
}

void View::fit(LonLat southWest, LonLat northEast, Pixel size) {
    centre = {(southWest.lon + northEast.lon) / 2, (southWest.lat + northEast.lat) / 2};
    pixelsPerDegree = 1;
    pixelsPerDegree = std::min(size.x / ((northEast.lon - southWest.lon) * pixelsPerDegreeEast()),
                               size.y / (northEast.lat - southWest.lat));
}

void View::fit(const Grid& grid, Pixel size) {
    fit({grid.lon.front(), grid.lat.front()}, {grid.lon.back(), grid.lat.back()}, size);
}

void View::keepInside(const Grid& grid, Pixel size) {
    const auto slid = [](double middle, double half, const Axis& axis) {
        if (axis.back() - axis.front() < 2 * half)
            return (axis.front() + axis.back()) / 2;
        return std::clamp(middle, axis.front() + half, axis.back() - half);
    };
    centre.lat = slid(centre.lat, size.y / 2 / pixelsPerDegree, grid.lat);
    if (!grid.lon.wraps())
        centre.lon = slid(centre.lon, size.x / 2 / pixelsPerDegreeEast(), grid.lon);
}

} // namespace driftmap
