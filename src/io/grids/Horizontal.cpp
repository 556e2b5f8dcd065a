#include "io/conventions/Horizontal.h"

#include "io/conventions/Units.h"
#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

const Variable* coordinateAt(const GriddedVariable& data, int dimension) {
    return coordinateOf(data.file.header(), data.variable.dimensions[dimension]);
}

[[noreturn]] void refuseGrid(const GriddedVariable& data, std::string_view kind) {
    throw InputError(
        fmt::format("{} in {} is on {}, which Driftmap cannot read yet. Interpolate it "
                    "to a longitude/latitude grid first.",
                    data.variable.name, data.file.header().path.string(), kind));
}

void requireLonLat(const GriddedVariable& data) {
    const Header& header = data.file.header();
    const Variable* x = coordinateAt(data, data.layout.x);
    const Variable* y = coordinateAt(data, data.layout.y);
    const Variable* mapping = header.find(data.variable.attributes.text("grid_mapping"));
    const std::string projection =
        mapping != nullptr ? mapping->attributes.text("grid_mapping_name") : "";
    if (!projection.empty() && projection != "latitude_longitude")
        refuseGrid(data, fmt::format("a projected grid ({})", projection));
    if (x != nullptr && y != nullptr && isLongitude(*x) && isLatitude(*y))
        return;
    const bool curvilinear = std::ranges::any_of(header.variables, [](const Variable& variable) {
        return variable.dimensions.size() >= 2 && isLongitude(variable);
    });
    refuseGrid(data, curvilinear ? "a curvilinear grid" : "a plain x/y grid");
}

/// Makes the nodes ascend, and says how they were stored.
StoredAxis orient(std::vector<double>& nodes, const Variable& variable, const Header& header) {
    const auto refuse = [&](std::string_view fault) {
        return InputError(
            fmt::format("The coordinate {} in {} {}", variable.name, header.path.string(), fault));
    };
    if (nodes.size() < 2)
        throw refuse("has a single value. Give a grid of at least 2 x 2 points.");
    StoredAxis stored;
    if (nodes.back() < nodes.front()) {
        std::ranges::reverse(nodes);
        stored = {static_cast<int>(nodes.size()) - 1, -1};
    }
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        const double step = nodes[node] - nodes[node - 1];
        if (!(step > 0))
            throw refuse(fmt::format("is not monotonic: it goes from {:g} to {:g}. Sort the data "
                                     "along it.",
                                     nodes[node - 1], nodes[node]));
        const double previous = node > 1 ? nodes[node - 1] - nodes[node - 2] : step;
        if (std::max(step / previous, previous / step) > 20)
            throw refuse(
                fmt::format("has a gap near {:g}. Give one unbroken region.", nodes[node - 1]));
    }
    return stored;
}

Horizontal readLonLat(const GriddedVariable& data) {
    const Header& header = data.file.header();
    const Variable& x = *coordinateAt(data, data.layout.x);
    const Variable& y = *coordinateAt(data, data.layout.y);
    if (std::max(x.valueCount(), y.valueCount()) > limits::nodesPerAxis ||
        x.valueCount() * y.valueCount() > limits::nodes)
        throw InputError(fmt::format("{} has a grid of {:.0f} x {:.0f}. The limits are {} a side "
                                     "and {} in all: cut out the region that you need.",
                                     header.path.string(), x.valueCount(), y.valueCount(),
                                     limits::nodesPerAxis, limits::nodes));
    std::vector<double> lon = data.file.readAll(x);
    std::vector<double> lat = data.file.readAll(y);
    for (std::size_t node = 1; node < lon.size(); ++node)
        lon[node] = wrapLongitude(lon[node], lon[node - 1] - 180); // across the date line
    const Placement placement{orient(lon, x, header), orient(lat, y, header)};
    if (lat.front() < -90.001 || lat.back() > 90.001)
        throw InputError(fmt::format("The latitudes {} in {} run from {:g} to {:g}. Give them in "
                                     "degrees, from -90 to 90.",
                                     y.name, header.path.string(), lat.front(), lat.back()));

    const double step = std::max(lon[1] - lon[0], lon.back() - lon[lon.size() - 2]);
    const bool wraps = lon.front() + 360 - lon.back() < 1.5 * step;
    while (wraps && lon.back() > lon.front() + 360 - 0.01 * step)
        lon.pop_back(); // a column that repeats one at the start
    Horizontal horizontal{{Axis(std::move(lon), wraps), Axis(std::move(lat))},
                          {placement, placement}};
    if (horizontal.grid.lastRow() <= horizontal.grid.firstRow())
        throw InputError(
            fmt::format("{} has under two rows away from the poles. Give a larger grid.",
                        header.path.string()));
    return horizontal;
}

} // namespace

Horizontal readHorizontal(const GriddedVariable& u, const GriddedVariable& v,
                          std::vector<std::string>& assumptions) {
    const auto nameAt = [](const GriddedVariable& data, int dimension) {
        return data.variable.dimensions[dimension].name;
    };
    if (nameAt(u, u.layout.x) != nameAt(v, v.layout.x) ||
        nameAt(u, u.layout.y) != nameAt(v, v.layout.y))
        refuseGrid(u, "a staggered grid");
    requireLonLat(u);
    requireLonLat(v);
    Horizontal horizontal = readLonLat(u);
    const Horizontal other = readLonLat(v);
    if (!horizontal.grid.lon.matches(other.grid.lon) ||
        !horizontal.grid.lat.matches(other.grid.lat))
        throw InputError(fmt::format("{} in {} and {} in {} are on staggered or different grids. "
                                     "Interpolate them to one longitude/latitude grid first.",
                                     u.variable.name, u.file.header().path.string(),
                                     v.variable.name, v.file.header().path.string()));
    horizontal.placements[1] = other.placements[1];

    const Grid& grid = horizontal.grid;
    if (grid.lon.wraps())
        assumptions.emplace_back("The longitudes go all the way round, so the grid wraps.");
    if (grid.firstRow() > 0 || grid.lastRow() < grid.lat.size() - 1)
        assumptions.emplace_back(
            "A particle that enters a cell touching a pole has left the domain.");
    return horizontal;
}

std::vector<double> gridFingerprint(const GriddedVariable& data) {
    std::vector<double> numbers;
    for (const int dimension : {data.layout.x, data.layout.y}) {
        numbers.push_back(static_cast<double>(data.variable.dimensions[dimension].length));
        const Variable* coordinate = coordinateAt(data, dimension);
        if (coordinate == nullptr || coordinate->valueCount() > limits::nodesPerAxis)
            continue;
        const std::vector<double> values = data.file.readAll(*coordinate);
        constexpr std::size_t samples = 16;
        for (std::size_t sample = 0; sample <= samples; ++sample)
            numbers.push_back(values[sample * (values.size() - 1) / samples]);
    }
    return numbers;
}

} // namespace driftmap
