#include "compute/GridTables.h"

#include "compute/kernels/Maps.h"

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
    const double cosine = std::cos(grid.y.coordinate(j) * radiansPerDegree);
    return std::max(cosine, 1e-6) * grid.x.meanStep() / grid.y.meanStep();
}

CellsPerMetre scaleAt(const Grid& grid, double j) {
    const double north = 1 / (grid.y.meanStep() * metresPerDegree);
    return {static_cast<float>(north / aspectAt(grid, j)), static_cast<float>(north)};
}

/// The parabola through the aspect at a row's two ends and its middle.
RowAspect aspectOf(const Grid& grid, int row) {
    const double south = aspectAt(grid, row);
    if (row == grid.y.cells())
        return {static_cast<float>(south), 0, 0};
    const double north = aspectAt(grid, row + 1);
    const double height = GridTables::width(grid.y, row);
    const double curve = 2 * (south - 2 * aspectAt(grid, row + 0.5) + north);
    return {static_cast<float>(south), static_cast<float>((north - south - curve) / height),
            static_cast<float>(curve / (height * height))};
}

/// There, interpolating cells a second in place of m/s changes a uniform flow by under 3 in
/// 100,000.
bool isPlain(const Grid& grid, int row) {
    const double slope = std::abs(std::tan(grid.y.coordinate(row + 0.5) * radiansPerDegree));
    return grid.y.width(row) * radiansPerDegree * (slope + 0.7) < 0.01;
}

/// Apart, so that the compiler knows that the arrays are too.
[[gnu::noinline]] void packRow(const Velocity* __restrict before, const Velocity* __restrict after,
                               std::size_t count, CellsPerMetre scale, NodeFlow* __restrict flow) {
    for (std::size_t node = 0; node < count; ++node) {
        flow[node].u = scale.x * before[node].u;
        flow[node].v = scale.y * before[node].v;
        flow[node].uChange = scale.x * (after[node].u - before[node].u);
        flow[node].vChange = scale.y * (after[node].v - before[node].v);
    }
}

} // namespace

float GridTables::width(const Axis& axis, int cell) {
    return axis.isEven() ? 1 : static_cast<float>(axis.width(cell) / axis.meanStep());
}

GridPoint GridTables::pointOf(const Grid& grid, Place place) {
    return indicesOf(place, width(grid.x, place.i), width(grid.y, place.j));
}

Place GridTables::placeOf(const Grid& grid, GridPoint point) {
    const int i = std::min(static_cast<int>(point.i), grid.x.cells() - 1);
    const int j = std::min(static_cast<int>(point.j), grid.lastRow() - 1);
    return {i, j, static_cast<float>(point.i - i) * width(grid.x, i),
            static_cast<float>(point.j - j) * width(grid.y, j)};
}

Mesh::Turn GridTables::turnFromEastAndNorth(const Grid& grid, GridPoint point) {
    if (grid.mesh)
        return Mesh::Turn::fromEastAndNorth(grid.mesh->slopesAt(point));
    const CellsPerMetre scale = scaleAt(grid, point.j);
    return {scale.x, 0, 0, scale.y};
}

GridTables::AxisTables::AxisTables(Backend& backend, const Axis& axis)
    : widths(backend, tabulate(axis.cells(), [&](int cell) { return width(axis, cell); })),
      nodes(backend, tabulate(axis.cells() + 1, [&](int node) { return axis.coordinate(node); })) {}

GridTables::GridTables(Backend& backend, const Grid& grid, const Levels* levels)
    : m_grid(grid), m_x(backend, grid.x), m_y(backend, grid.y) {
    m_view.x = {0,
                grid.x.cells(),
                grid.x.wraps(),
                grid.staggered,
                m_x.widths.data(),
                m_x.nodes.data(),
                grid.x.meanStep()};
    m_view.y = {grid.firstRow(),  grid.lastRow(),   false, grid.staggered, m_y.widths.data(),
                m_y.nodes.data(), grid.y.meanStep()};
    m_view.columns = grid.x.size();
    m_view.even = grid.x.isEven() && grid.y.isEven();
    m_view.narrowest = 1;
    for (const Axis* axis : {&grid.x, &grid.y}) {
        for (int cell = 0; cell < axis->cells(); ++cell)
            m_view.narrowest = std::min(m_view.narrowest, width(*axis, cell));
    }
    grid.mesh ? describeMesh(backend) : describeLonLat(backend);
    m_view.aspects = m_aspects.data();
    m_view.scales = m_scales.data();
    if (levels != nullptr)
        describeLayers(backend, *levels);
}

void GridTables::describeLayers(Backend& backend, const Levels& levels) {
    const std::vector<Sheet> sheets = levels.sheets();
    const auto count = static_cast<int>(sheets.size());
    m_depths =
        Buffer(backend,
               tabulate(count, [&](int sheet) { return static_cast<float>(sheets[sheet].depth); }));
    m_view.z = {count - 1,
                m_depths.data(),
                levels.terrain != nullptr,
                static_cast<float>(sheets.front().depth),
                0,
                static_cast<int>(std::ranges::count(sheets, sheets.front().level, &Sheet::level))};
}

void GridTables::describeMesh(Backend& backend) {
    const Mesh& mesh = *m_grid.mesh;
    const int columns = m_grid.x.size();
    m_aspects = Buffer(backend, std::vector(m_grid.y.size(), RowAspect{1, 0, 0}));
    m_scales = Buffer(
        backend, tabulate(columns * m_grid.y.cells(), [&](int cell) {
            const int row = cell / columns;
            const auto [alongI, alongJ] = mesh.sidesAt({cell % columns + 0.5, row + 0.5});
            return CellsPerMetre{static_cast<float>(1 / alongI), static_cast<float>(1 / alongJ)};
        }));
    m_view.scaleStrideI = 1;
    m_view.scaleStrideJ = columns;
    m_view.lastPlainRow = m_grid.y.cells() - 1;
    m_view.surface = mesh.surface();
    m_view.mesh = mesh.lattice();
    if (backend.usesDeviceMemory()) {
        m_points = Buffer(backend, mesh.points());
        m_view.mesh.points = m_points.data();
    }
}

void GridTables::describeLonLat(Backend& backend) {
    const Grid& grid = m_grid;
    m_aspects =
        Buffer(backend, tabulate(grid.y.size(), [&](int row) { return aspectOf(grid, row); }));
    m_scales = Buffer(backend,
                      tabulate(grid.y.cells(), [&](int row) { return scaleAt(grid, row + 0.5); }));
    m_view.firstPlainRow = grid.firstRow();
    while (m_view.firstPlainRow < grid.lastRow() && !isPlain(grid, m_view.firstPlainRow))
        ++m_view.firstPlainRow;
    m_view.lastPlainRow = m_view.firstPlainRow - 1;
    while (m_view.lastPlainRow + 1 < grid.lastRow() && isPlain(grid, m_view.lastPlainRow + 1))
        ++m_view.lastPlainRow;
    m_view.scaleStrideJ = 1;
}

void GridTables::pack(Node first, std::span<const Velocity> before, std::span<const Velocity> after,
                      bool backward, NodeFlow* flow) const {
    if (m_grid.mesh) {
        const Mesh::Turn* turns = &m_grid.mesh->turns()[m_grid.offset(first)];
        const float sign = backward ? -1 : 1;
        for (std::size_t node = 0; node < before.size(); ++node) {
            const auto turned = [&, turn = turns[node]](float u, float v) {
                return turn.applied(Velocity{sign * u, sign * v});
            };
            const Velocity start = turned(before[node].u, before[node].v);
            const Velocity change =
                turned(after[node].u - before[node].u, after[node].v - before[node].v);
            flow[node] = {start.u, start.v, change.u, change.v};
        }
        return;
    }
    const CellsPerMetre scale = scaleAt(m_grid, first.j);
    const float east = backward ? -scale.x : scale.x;
    const float north = backward ? -scale.y : scale.y;
    packRow(before.data(), after.data(), before.size(), {east, north}, flow);
}

} // namespace driftmap
