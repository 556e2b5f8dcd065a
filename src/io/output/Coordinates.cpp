#include "io/output/Coordinates.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

void addCoordinates(OutputFile& file, const Grid& grid, Calendar calendar,
                    const std::vector<Instant>& instants) {
    file.setTexts(NC_GLOBAL, {{"Conventions", "CF-1.8"}, {"source", "Driftmap " DRIFTMAP_VERSION}});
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
    file.addCoordinate("lat", grid.lat.nodes(),
                       {{"standard_name", "latitude"}, {"units", "degrees_north"}, {"axis", "Y"}});
    file.addCoordinate("lon", grid.lon.nodes(),
                       {{"standard_name", "longitude"}, {"units", "degrees_east"}, {"axis", "X"}});
}

} // namespace driftmap
