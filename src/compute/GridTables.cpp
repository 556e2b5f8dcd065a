#include "compute/GridTables.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

template <class Value>
auto tabulate(int size, Value value) {
    std::vector<decltype(value(0))> values(size);
    for (int index = 0; index < size; ++index)
        values[index] = value(index);
    return values;
}

double aspectAt(const Grid& grid, double j) {
    const double cosine = std::cos(grid.lat.coordinate(j) * radiansPerDegree);
    return std::max(cosine, 1e-6) * grid.lon.meanStep() / grid.lat.meanStep();
}

CellsPerMetre scaleAt(const Grid& grid, double j) {
    const double north = 1 / (grid.lat.meanStep() * metresPerDegree);
    return {static_cast<float>(north / aspectAt(grid, j)), static_cast<float>(north)};
}

/// The parabola through the aspect at a row's two ends and its middle.
RowAspect aspectOf(const Grid& grid, int row) {
    const double south = aspectAt(grid, row);
    if (row == grid.lat.cells())
        return {static_cast<float>(south), 0, 0};
    const double north = aspectAt(grid, row + 1);
    const double height = GridTables::width(grid.lat, row);
    const double curve = 2 * (south - 2 * aspectAt(grid, row + 0.5) + north);
    return {static_cast<float>(south), static_cast<float>((north - south - curve) / height),
            static_cast<float>(curve / (height * height))};
}

/// There, interpolating cells a second in place of m/s changes a uniform flow by under 3 in
/// 100,000.
bool isPlain(const Grid& grid, int row) {
    const double slope = std::abs(std::tan(grid.lat.coordinate(row + 0.5) * radiansPerDegree));
    return grid.lat.width(row) * radiansPerDegree * (slope + 0.7) < 0.01;
}

} // namespace

float GridTables::width(const Axis& axis, int cell) {
    return axis.isEven() ? 1 : static_cast<float>(axis.width(cell) / axis.meanStep());
}

GridTables::AxisTables::AxisTables(Backend& backend, const Axis& axis)
    : widths(backend, tabulate(axis.cells(), [&](int cell) { return width(axis, cell); })),
      nodes(backend, tabulate(axis.cells() + 1, [&](int node) { return axis.coordinate(node); })) {}

GridTables::GridTables(Backend& backend, const Grid& grid)
    : m_grid(grid), m_x(backend, grid.lon), m_y(backend, grid.lat),
      m_aspects(backend, tabulate(grid.lat.size(), [&](int row) { return aspectOf(grid, row); })),
      m_scales(backend,
               tabulate(grid.lat.cells(), [&](int row) { return scaleAt(grid, row + 0.5); })) {
    m_view.x = {0,
                grid.lon.cells(),
                grid.lon.wraps(),
                false,
                m_x.widths.data(),
                m_x.nodes.data(),
                grid.lon.meanStep()};
    m_view.y = {grid.firstRow(),  grid.lastRow(),     false, false, m_y.widths.data(),
                m_y.nodes.data(), grid.lat.meanStep()};
    m_view.columns = grid.lon.size();
    m_view.even = grid.lon.isEven() && grid.lat.isEven();
    m_view.narrowest = 1;
    for (const Axis* axis : {&grid.lon, &grid.lat}) {
        for (int cell = 0; cell < axis->cells(); ++cell)
            m_view.narrowest = std::min(m_view.narrowest, width(*axis, cell));
    }
    m_view.firstPlainRow = grid.firstRow();
    while (m_view.firstPlainRow < grid.lastRow() && !isPlain(grid, m_view.firstPlainRow))
        ++m_view.firstPlainRow;
    m_view.lastPlainRow = m_view.firstPlainRow - 1;
    while (m_view.lastPlainRow + 1 < grid.lastRow() && isPlain(grid, m_view.lastPlainRow + 1))
        ++m_view.lastPlainRow;
    m_view.aspects = m_aspects.data();
    m_view.scales = m_scales.data();
    m_view.scaleStrideJ = 1;
}

void GridTables::pack(Node first, std::span<const Velocity> before, std::span<const Velocity> after,
                      bool backward, NodeFlow* flow) const {
    const CellsPerMetre scale = scaleAt(m_grid, first.j);
    const float east = backward ? -scale.x : scale.x;
    const float north = backward ? -scale.y : scale.y;
    for (std::size_t node = 0; node < before.size(); ++node) {
        flow[node].u = east * before[node].u;
        flow[node].v = north * before[node].v;
        flow[node].uChange = east * (after[node].u - before[node].u);
        flow[node].vChange = north * (after[node].v - before[node].v);
    }
}

} // namespace driftmap
