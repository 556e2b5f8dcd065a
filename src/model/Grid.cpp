#include "model/Grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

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

/// Grows a box until its whole rim, where that is not the grid's, is outside the disc.
Box boxOnMesh(const Grid& grid, GridPoint centre, double radiusMetres) {
    const LonLat middle = grid.position(centre);
    for (int reach = 2;; reach += 1 + reach / 4) {
        Box box = Box{static_cast<int>(centre.i), static_cast<int>(centre.j), 1, 1}.grown(reach);
        if (grid.x.wraps() && (box.i < 0 || box.i + box.columns > grid.x.size()))
            box = {0, box.j, grid.x.size(), box.rows};
        box = box.within(grid.whole());
        bool isClear = true;
        const auto test = [&](int i, int j) {
            isClear = isClear && grid.surface().metresBetween(
                                     middle, grid.position({1.0 * i, 1.0 * j})) > radiusMetres;
        };
        for (int i = box.i; i < box.i + box.columns; ++i) {
            if (box.j > 0)
                test(i, box.j + 1);
            if (box.j + box.rows < grid.y.size())
                test(i, box.j + box.rows - 2);
        }
        for (int j = box.j; j < box.j + box.rows; ++j) {
            if (box.i > 0)
                test(box.i + 1, j);
            if (box.i + box.columns < grid.x.size())
                test(box.i + box.columns - 2, j);
        }
        if (isClear)
            return box;
    }
}

} // namespace

Axis::Axis(std::vector<double> nodes, bool wraps, double period)
    : m_nodes(std::move(nodes)), m_wraps(wraps), m_period(period) {
    const double slack = roundingSlack(*this);
    m_even = true;
    for (int node = 0; node < size(); ++node)
        m_even = m_even && std::abs(m_nodes[node] - front() - node * meanStep()) <= slack;
}

Axis Axis::counting(int size, bool wraps) {
    std::vector<double> indices(size);
    std::iota(indices.begin(), indices.end(), 0);
    return Axis(std::move(indices), wraps, size);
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
    return !mesh && isPole(y.front()) ? 1 : 0;
}

int Grid::lastRow() const {
    return y.size() - (!mesh && isPole(y.back()) ? 2 : 1);
}

std::optional<GridPoint> Grid::locate(LonLat point) const {
    if (mesh)
        return mesh->locate(point);
    const double west = (x.front() + x.back()) / 2 - 180;
    const auto i = x.index(wrapLongitude(point.lon, west));
    const auto j = y.index(point.lat);
    if (!i || !j || *j < firstRow() || *j > lastRow())
        return std::nullopt;
    return GridPoint{*i, *j};
}

Node Grid::owner(GridPoint point) const {
    const auto along = [&](const Axis& axis, double index) {
        return staggered ? std::min(static_cast<int>(index), axis.cells() - 1)
                         : static_cast<int>(std::floor(index + 0.5)) % axis.size();
    };
    return {along(x, point.i), along(y, point.j)};
}

GridPoint Grid::centreOf(Node owner) const {
    const double half = staggered ? 0.5 : 0;
    return {owner.i + half, owner.j + half};
}

LonLat Grid::position(GridPoint point) const {
    if (mesh) {
        LonLat found = surface().toPoint(mesh->lattice().sample(point).at);
        if (!surface().isPlane && !centresX.empty() && centresX.back() > 180)
            found.lon = wrapLongitude(found.lon, 0);
        return found;
    }
    LonLat found{x.coordinate(point.i), y.coordinate(point.j)};
    if (x.wraps() || x.back() > 360)
        found.lon = wrapLongitude(found.lon, x.front() < 0 && x.nodes().back() <= 180 ? -180 : 0);
    return found;
}

Box Grid::boxAround(LonLat centre, double radiusMetres) const {
    const GridPoint point = locate(centre).value();
    if (mesh)
        return boxOnMesh(*this, point, radiusMetres);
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
    const auto [i, columns] = range(x, x.coordinate(point.i), east);
    const auto [j, rows] = range(y, y.coordinate(point.j), north);
    return {i, j, columns, rows};
}

CellSize Grid::cellSize(GridPoint point) const {
    if (mesh) {
        const auto [alongI, alongJ] = mesh->sidesAt(point);
        return {alongI, alongJ};
    }
    const double east = x.width(std::min(static_cast<int>(point.i), x.cells() - 1));
    const double north = y.width(std::min(static_cast<int>(point.j), y.cells() - 1));
    return {east * metresPerDegree * std::cos(y.coordinate(point.j) * radiansPerDegree),
            north * metresPerDegree};
}

std::pair<LonLat, LonLat> Grid::slopesAt(GridPoint point) const {
    if (mesh)
        return mesh->slopesAt(point);
    const auto metres = [](const Axis& axis, double index) {
        return (axis.coordinate(index + 0.5) - axis.coordinate(index - 0.5)) * metresPerDegree;
    };
    return {{metres(x, point.i) * std::cos(y.coordinate(point.j) * radiansPerDegree), 0},
            {0, metres(y, point.j)}};
}

GridPoint Grid::cornerOf(Node owner) const {
    const GridPoint centre = centreOf(owner);
    return {x.wraps() ? centre.i - 0.5 : std::clamp<double>(centre.i - 0.5, 0, x.cells()),
            std::clamp<double>(centre.j - 0.5, firstRow(), lastRow())};
}

double Grid::areaOf(Node owner) const {
    const GridPoint first = cornerOf(owner);
    const GridPoint last = cornerOf({owner.i + 1, owner.j + 1});
    if (mesh) {
        const auto [alongI, alongJ] = mesh->slopesAt(centreOf(owner));
        return std::abs(alongI.lon * alongJ.lat - alongJ.lon * alongI.lat) * (last.i - first.i) *
               (last.j - first.j);
    }
    const auto sine = [&](double j) { return std::sin(y.coordinate(j) * radiansPerDegree); };
    return (x.coordinate(last.i) - x.coordinate(first.i)) * metresPerDegree * earthRadiusMetres *
           (sine(last.j) - sine(first.j));
}

std::vector<GridPoint> Grid::outline() const {
    constexpr int parts = 24;
    std::vector<GridPoint> points;
    for (int row = 0; row <= parts; ++row) {
        for (int column = 0; column <= parts; ++column)
            points.push_back({1.0 * column * x.cells() / parts, 1.0 * row * y.cells() / parts});
    }
    return points;
}

std::string Grid::describeExtent() const {
    if (mesh) {
        const auto corner = [&](int i, int j) {
            const LonLat point = position({1.0 * i, 1.0 * j});
            return fmt::format("{:.6g},{:.6g}", point.lon, point.lat);
        };
        if (x.wraps())
            return fmt::format("the band from {} to {}", corner(0, 0), corner(0, y.cells()));
        return fmt::format("corners near {}; {}; {}; {}", corner(0, 0), corner(x.cells(), 0),
                           corner(x.cells(), y.cells()), corner(0, y.cells()));
    }
    const std::string longitudes =
        x.wraps() ? "all longitudes" : fmt::format("longitudes {:g} to {:g}", x.front(), x.back());
    return fmt::format("{} and latitudes {:g} to {:g}", longitudes, y.nodes()[firstRow()],
                       y.nodes()[lastRow()]);
}

GridPoint Grid::inside(GridPoint point) const {
    return {x.wraps() ? point.i - x.size() * std::floor(point.i / x.size())
                      : std::clamp<double>(point.i, 0, x.cells()),
            std::clamp<double>(point.j, firstRow(), lastRow())};
}

} // namespace driftmap
