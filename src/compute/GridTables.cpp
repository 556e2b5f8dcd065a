#include "compute/GridTables.h"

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

/// The parabola through the aspect at a row's two ends and its middle.
RowAspect aspectOf(const Grid& grid, int row) {
    const auto aspect = [&](double fraction) {
        return std::cos(grid.lat.coordinate(row + fraction) * radiansPerDegree) *
               grid.lon.meanStep() / grid.lat.meanStep();
    };
    const double height = GridTables::width(grid.lat, row);
    const double curve = 2 * (aspect(0) - 2 * aspect(0.5) + aspect(1));
    return {static_cast<float>(aspect(0)),
            static_cast<float>((aspect(1) - aspect(0) - curve) / height),
            static_cast<float>(curve / (height * height))};
}

} // namespace

float GridTables::width(const Axis& axis, int cell) {
    return axis.isEven() ? 1 : static_cast<float>(axis.width(cell) / axis.meanStep());
}

GridTables::AxisTables::AxisTables(Backend& backend, const Axis& axis)
    : widths(backend, tabulate(axis.cells(), [&](int cell) { return width(axis, cell); })),
      nodes(backend, tabulate(axis.cells() + 1, [&](int node) { return axis.coordinate(node); })) {}

GridTables::GridTables(Backend& backend, const Grid& grid)
    : m_x(backend, grid.lon), m_y(backend, grid.lat),
      m_aspects(backend, tabulate(grid.lat.cells(), [&](int row) { return aspectOf(grid, row); })),
      m_view{.x = {0, grid.lon.cells(), grid.lon.wraps(), m_x.widths.data(), m_x.nodes.data(),
                   grid.lon.meanStep()},
             .y = {grid.firstRow(), grid.lastRow(), false, m_y.widths.data(), m_y.nodes.data(),
                   grid.lat.meanStep()},
             .columns = grid.lon.size(),
             .pitch = pitch(grid),
             .even = grid.lon.isEven() && grid.lat.isEven(),
             .northMetres = static_cast<float>(grid.lat.meanStep() * metresPerDegree),
             .aspects = m_aspects.data()} {}

} // namespace driftmap
