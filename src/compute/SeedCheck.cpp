#include "compute/SeedCheck.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <cmath>

namespace driftmap {

void requireWater(LonLat seed, const Catalog& catalog, std::span<const float> speedBefore,
                  std::span<const float> speedAfter) {
    const Grid& grid = catalog.grid;
    const auto isWet = [&](Node node) {
        return !std::isnan(speedBefore[grid.offset(node)] + speedAfter[grid.offset(node)]);
    };
    const Node owner = grid.owner(grid.locate(seed).value());
    if (isWet(owner))
        return;

    LonLat nearest;
    double nearestMetres = INFINITY;
    // Rows in order of distance, so that the search ends once a row is too far to matter.
    for (int count = 0; count < 2 * grid.lat.size(); ++count) {
        const int row = owner.j + (count % 2 == 0 ? count / 2 : -count / 2 - 1);
        if (row < grid.firstRow() || row > grid.lastRow() ||
            std::abs(grid.lat.coordinate(row) - seed.lat) * metresPerDegree > nearestMetres)
            continue;
        for (int column = 0; column < grid.lon.size(); ++column) {
            if (!isWet({column, row}))
                continue;
            const LonLat water = grid.position({1.0 * column, 1.0 * row});
            if (const double metres = greatCircleMetres(seed, water); metres < nearestMetres) {
                nearestMetres = metres;
                nearest = {wrapLongitude(water.lon, seed.lon - 180), water.lat};
            }
        }
    }
    const bool ocean = catalog.medium == Medium::Ocean;
    const std::string fault =
        fmt::format("The seed {:g},{:g} is {} in {}.", seed.lon, seed.lat,
                    ocean ? "on land" : "among missing values", catalog.title);
    if (std::isinf(nearestMetres))
        throw InputError(fault + " No point has data in every member: choose other members.");
    throw InputError(fmt::format("{} The nearest {} is {} away: move the seed to {:.7g},{:.7g}.",
                                 fault, ocean ? "water" : "point with data",
                                 formatMetres(nearestMetres), nearest.lon, nearest.lat));
}

} // namespace driftmap
