#include "Seas.h"

#include "io/output/Coordinates.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

using Names = std::vector<std::string>;

std::vector<double> axisOf(const Sea& sea) {
    std::vector<double> axis(sea.side);
    std::ranges::generate(axis, [&, node = -0.5 * static_cast<double>(sea.side)]() mutable {
        const double degrees = 0.036 * node++;
        return sea.kind == Sea::Kind::Uneven ? degrees + 0.3 * std::sin(degrees) : degrees;
    });
    return axis;
}

/// Gives the names of the rows and the columns.
Names addPlaces(OutputFile& file, const Sea& sea, std::vector<double> axis) {
    if (sea.kind == Sea::Kind::Plane) {
        std::ranges::for_each(axis, [](double& value) { value *= 111e3; });
        file.addCoordinate("x", axis, {{"units", "m"}});
        file.addCoordinate("y", axis, {{"units", "m"}});
        return {"y", "x"};
    }
    if (sea.kind != Sea::Kind::Curvilinear && sea.kind != Sea::Kind::Staggered) {
        addPositions(file, {Axis(axis), Axis(axis)});
        return {"lat", "lon"};
    }
    const bool isRoms = sea.kind == Sea::Kind::Staggered;
    Names names = isRoms ? Names{"eta_rho", "xi_rho"} : Names{"y", "x"};
    for (const std::string& name : names)
        file.addDimension(name, sea.side);
    for (const bool isLon : {true, false}) {
        std::vector<double> bent(sea.side * sea.side);
        for (std::size_t node = 0; node < bent.size(); ++node) {
            const double x = axis[node % sea.side];
            const double y = axis[node / sea.side];
            bent[node] = isLon ? 0.94 * x - 0.34 * y + 0.2 * std::sin(y / 2) : 0.34 * x + 0.94 * y;
        }
        file.write(file.addVariable(std::string(isLon ? "lon" : "lat") + (isRoms ? "_rho" : ""),
                                    NC_DOUBLE, names,
                                    {{"units", isLon ? "degrees_east" : "degrees_north"}}),
                   {{0, 0}, {sea.side, sea.side}}, bent);
    }
    return names;
}

/// The eastward part changes only to the north, and the northward only to the east, so the flow has
/// no divergence.
void fill(const Sea& sea, const std::vector<double>& axis, bool isEast, double phase,
          std::size_t columns, std::vector<float>& field) {
    std::vector<float> wave(sea.side);
    std::vector<double> relief(sea.side);
    for (std::size_t node = 0; node < sea.side; ++node) {
        wave[node] = static_cast<float>(0.4 * std::sin(3 * axis[node] + phase) + 0.05);
        relief[node] = std::sin(11 * axis[node]);
    }
    for (std::size_t node = 0; node < field.size(); ++node) {
        const std::size_t i = node % columns;
        const std::size_t j = node / columns;
        field[node] =
            sea.hasIslands && relief[i] * relief[j] > 0.47
                ? NAN
                : wave[isEast ? j : i] + static_cast<float>(node * 2654435761U % 4096) * 1e-6F;
    }
}

} // namespace

void Sea::write(const std::filesystem::path& path) const {
    std::filesystem::create_directories(path.parent_path());
    const std::vector<double> axis = axisOf(*this);
    std::vector<Instant> times(days);
    std::ranges::generate(times, [day = firstDay]() mutable { return Seconds(86400) * day++; });
    OutputFile file(path);
    addTimes(file, Calendar(), times);
    const Names places = addPlaces(file, *this, axis);
    file.addDimension("member", members);
    const std::vector<double> depths =
        kind == Kind::Layered ? std::vector{0.0, 20.0, 100.0} : std::vector{0.0};
    file.addCoordinate("depth", depths, {{"units", "m"}, {"positive", "down"}});
    for (const bool isEast : {true, false}) {
        Names dimensions{"time", "member", "depth", places[0], places[1]};
        Hyperslab slab{{0, 0, 0, 0, 0}, {1, 1, 1, side, side}};
        if (const std::size_t along = isEast ? 4 : 3; kind == Kind::Staggered)
            file.addDimension(dimensions[along] = isEast ? "xi_u" : "eta_v", --slab.count[along]);
        const int id =
            file.addVariable(isEast ? "uo" : "vo", NC_FLOAT, dimensions, {{"units", "m/s"}});
        file.setStorage(id, storage);
        std::vector<float> field(slab.count[3] * slab.count[4]);
        for (std::size_t index = 0; index < days * members * depths.size(); ++index) {
            slab.start = {index / depths.size() / members, index / depths.size() % members,
                          index % depths.size(), 0, 0};
            fill(*this, axis, isEast,
                 0.1 * static_cast<double>(slab.start[1] + slab.start[2]) +
                     times[slab.start[0]].count() / 5e5,
                 slab.count[4], field);
            file.writeRaw(id, slab, field.data());
        }
    }
    file.close();
}

} // namespace driftmap
