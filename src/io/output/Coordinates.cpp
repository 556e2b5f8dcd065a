#include "io/output/Coordinates.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

std::array<PositionName, 2> positionNames(const Surface& surface) {
    if (surface.isPlane)
        return {{{"x", {{"long_name", "x"}, {"units", "m"}}},
                 {"y", {{"long_name", "y"}, {"units", "m"}}}}};
    return {{{"lon", {{"standard_name", "longitude"}, {"units", "degrees_east"}}},
             {"lat", {{"standard_name", "latitude"}, {"units", "degrees_north"}}}}};
}

void nameProgram(OutputFile& file) {
    file.setTexts(NC_GLOBAL, {{"Conventions", "CF-1.8"}, {"source", "Driftmap " DRIFTMAP_VERSION}});
}

void addTimes(OutputFile& file, Calendar calendar, const std::vector<Instant>& instants) {
    const Instant epoch(std::round(instants.front().count()));
    std::string date = calendar.format(epoch);
    std::ranges::replace(date, 'T', ' ');
    std::vector<double> seconds(instants.size());
    std::ranges::transform(instants, seconds.begin(),
                           [&](Instant instant) { return (instant - epoch).count(); });
    file.addCoordinate("time", seconds,
                       {{"standard_name", "time"},
                        {"units", "seconds since " + date},
                        {"calendar", std::string(calendar.name())},
                        {"axis", "T"}});
}

MapDimensions addPositions(OutputFile& file, const Grid& grid) {
    const bool isPlane = grid.surface().isPlane;
    const auto both = positionNames(grid.surface());
    const auto& [eastName, east] = both[0];
    const auto& [northName, north] = both[1];
    if (grid.isRectilinear()) {
        file.addCoordinate(northName, grid.mesh ? grid.centresY : grid.y.nodes(), north);
        file.addCoordinate(eastName, grid.mesh ? grid.centresX : grid.x.nodes(), east);
        return {northName, eastName, ""};
    }

    const Box owners = grid.owners();
    MapDimensions names{isPlane ? "j" : "y", isPlane ? "i" : "x", eastName + " " + northName};
    file.addDimension(names.rows, owners.rows);
    file.addDimension(names.columns, owners.columns);
    std::vector<double> lons;
    std::vector<double> lats;
    for (int j = 0; j < owners.rows; ++j) {
        for (int i = 0; i < owners.columns; ++i) {
            const LonLat centre = grid.position(grid.centreOf({i, j}));
            lons.push_back(centre.lon);
            lats.push_back(centre.lat);
        }
    }
    const Hyperslab all{
        {0, 0}, {static_cast<std::size_t>(owners.rows), static_cast<std::size_t>(owners.columns)}};
    file.write(file.addVariable(eastName, NC_DOUBLE, {names.rows, names.columns}, east), all, lons);
    file.write(file.addVariable(northName, NC_DOUBLE, {names.rows, names.columns}, north), all,
               lats);
    return names;
}

} // namespace driftmap
