#include "model/Grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace driftmap {
namespace {

/// How far a coordinate may be off through being computed or stored in float32.
double roundingSlack(const Axis& axis) {
    const double largest = std::max(std::abs(axis.front()), std::abs(axis.back()));
    return std::min(0.02 * axis.meanStep(), 4 * largest * std::numeric_limits<float>::epsilon());
}

bool isPole(double lat) {
    return std::abs(lat) > 90 - 1e-4;
}

} // namespace

Axis::Axis(std::vector<double> nodes, bool wraps) : m_nodes(std::move(nodes)), m_wraps(wraps) {
    const double slack = roundingSlack(*this);
    m_even = true;
    for (int node = 0; node < size(); ++node)
        m_even = m_even && std::abs(m_nodes[node] - front() - node * meanStep()) <= slack;
}

double Axis::coordinate(double index) const {
    if (m_even)
        return front() + index * meanStep();
    const int cell = std::clamp(static_cast<int>(std::floor(index)), 0, cells() - 1);
    return stored(cell) + (index - cell) * (stored(cell + 1) - stored(cell));
}

std::optional<double> Axis::index(double coordinate) const {
    const double slack = roundingSlack(*this);
    if (!(coordinate >= front() - slack && coordinate <= back() + slack))
        return std::nullopt;
    coordinate = std::clamp(coordinate, front(), back());
    if (m_even)
        return std::min<double>((coordinate - front()) / meanStep(), cells());
    const auto above = std::ranges::upper_bound(m_nodes, coordinate) - m_nodes.begin();
    const int cell = std::min(static_cast<int>(above) - 1, cells() - 1);
    return cell + (coordinate - stored(cell)) / (stored(cell + 1) - stored(cell));
}

int Axis::owner(double index) const {
    return static_cast<int>(std::floor(index + 0.5)) % size();
}

bool Axis::matches(const Axis& other) const {
    const double slack = roundingSlack(*this);
    return std::ranges::equal(m_nodes, other.m_nodes,
                              [&](double a, double b) { return std::abs(a - b) <= slack; });
}

Box Box::within(Box other) const {
    const int west = std::max(i, other.i);
    const int south = std::max(j, other.j);
    return {west, south, std::max(0, std::min(i + columns, other.i + other.columns) - west),
            std::max(0, std::min(j + rows, other.j + other.rows) - south)};
}

Box Box::joined(Box other) const {
    if (area() == 0 || other.area() == 0)
        return area() == 0 ? other : *this;
    const int west = std::min(i, other.i);
    const int south = std::min(j, other.j);
    return {west, south, std::max(i + columns, other.i + other.columns) - west,
            std::max(j + rows, other.j + other.rows) - south};
}

int Grid::firstRow() const {
    return isPole(lat.front()) ? 1 : 0;
}

int Grid::lastRow() const {
    return lat.size() - (isPole(lat.back()) ? 2 : 1);
}

std::optional<GridPoint> Grid::locate(LonLat point) const {
    const double west = (lon.front() + lon.back()) / 2 - 180;
    const auto i = lon.index(wrapLongitude(point.lon, west));
    const auto j = lat.index(point.lat);
    if (!i || !j || *j < firstRow() || *j > lastRow())
        return std::nullopt;
    return GridPoint{*i, *j};
}

LonLat Grid::position(GridPoint point) const {
    LonLat found{lon.coordinate(point.i), lat.coordinate(point.j)};
    if (lon.wraps() || lon.back() > 360)
        found.lon =
            wrapLongitude(found.lon, lon.front() < 0 && lon.nodes().back() <= 180 ? -180 : 0);
    return found;
}

Box Grid::boxAround(LonLat centre, double radiusMetres) const {
    const GridPoint point = locate(centre).value();
    const auto range = [](const Axis& axis, double middle, double reach) {
        const auto first = axis.index(middle - reach);
        const auto last = axis.index(middle + reach);
        if (axis.wraps() && (!first || !last || *last >= axis.size() - 1))
            return std::pair(0, axis.size());
        const int from = static_cast<int>(first.value_or(0));
        return std::pair(
            from, std::min(static_cast<int>(last.value_or(axis.size())) + 2, axis.size()) - from);
    };
    const double north = radiusMetres / metresPerDegree;
    const double east = std::abs(centre.lat) + north >= 90
                            ? 360
                            : std::asin(std::sin(north * radiansPerDegree) /
                                        std::cos(centre.lat * radiansPerDegree)) /
                                  radiansPerDegree;
    const auto [i, columns] = range(lon, lon.coordinate(point.i), east);
    const auto [j, rows] = range(lat, lat.coordinate(point.j), north);
    return {i, j, columns, rows};
}

CellSize Grid::cellSize(GridPoint point) const {
    const double east = lon.width(std::min(static_cast<int>(point.i), lon.cells() - 1));
    const double north = lat.width(std::min(static_cast<int>(point.j), lat.cells() - 1));
    return {east * metresPerDegree * std::cos(lat.coordinate(point.j) * radiansPerDegree),
            north * metresPerDegree};
}

std::string Grid::describeExtent() const {
    const std::string longitudes =
        lon.wraps() ? "all longitudes"
                    : fmt::format("longitudes {:g} to {:g}", lon.front(), lon.back());
    return fmt::format("{} and latitudes {:g} to {:g}", longitudes, lat.nodes()[firstRow()],
                       lat.nodes()[lastRow()]);
}

} // namespace driftmap
