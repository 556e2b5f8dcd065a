#include "support/Basin.h"

#include "support/Drift.h"

#include <cmath>

namespace driftmap {
namespace {

using Indices = Fixture::Indices;

/// Finer toward the surface.
double stretchingOf(double s) {
    return -std::sinh(-3 * s) / std::sinh(3);
}

void addTerrain(const Basin& basin, Fixture& file) {
    const int count = static_cast<int>(basin.depths.size());
    file.coordinate("s_rho", steps(0.5 / count - 1, 1.0 / count, count));
    file.coordinate("s_w", steps(-1, 1.0 / count, count + 1));
    file.fields.push_back({"Cs_r", {"s_rho"}, {}, [=](const Indices& at) {
                               return stretchingOf((at.at("s_rho") + 0.5) / count - 1);
                           }});
    file.fields.push_back({"Cs_w", {"s_w"}, {}, [=](const Indices& at) {
                               return stretchingOf(1.0 * at.at("s_w") / count - 1);
                           }});
    file.fields.push_back({"hc", {}, {}, [](const Indices&) { return 10; }});
    file.fields.push_back({"Vtransform", {}, {}, [=](const Indices&) { return basin.transform; }});
    const auto floor = [=](const Indices& at) {
        return basin.floor(1e3 * at.at("x"), 1e3 * at.at("y"));
    };
    file.fields.push_back({"h", {"y", "x"}, {{"units", "meter"}}, [=](const Indices& at) {
                               return std::max(floor(at), 10.0);
                           }});
    file.fields.push_back(
        {"mask_rho", {"y", "x"}, {}, [=](const Indices& at) { return floor(at) > 0 ? 1 : 0; }});
    file.fields.push_back(
        {"zeta", {"time", "member", "y", "x"}, {{"units", "meter"}}, [=](const Indices& at) {
             return basin.tide(3600 * basin.hours[at.at("time")]);
         }});
}

/// By the formulas of ROMS, which give heights above the sea at rest.
double depthOnTerrain(const Basin& basin, double s, double h, double zeta) {
    const double c = stretchingOf(s);
    const double first = 10 * (s - c) + c * h;
    return zeta - (basin.transform == 1 ? first + zeta * (1 + first / h)
                                        : zeta + (zeta + h) * (10 * s + c * h) / (10 + h));
}

} // namespace

Fixture Basin::as(Kind kind) const {
    Fixture file;
    file.coordinate("x", steps(0, 1e3, columns), "m");
    file.coordinate("y", steps(0, 1e3, rows), "m");
    file.coordinate("time", hours, "hours since 2000-01-01");
    file.coordinate("member", steps(0, 1, members));
    std::array<std::array<std::string, 3>, 3> dimensions;
    dimensions.fill({"depth", "y", "x"});
    std::vector<double> faces{0};
    if (kind == Kind::Collocated) {
        file.coordinate("depth", depths, "m");
    } else {
        file.coordinate("xg", steps(-500, 1e3, columns + 1), "m");
        file.coordinate("yg", steps(-500, 1e3, rows + 1), "m");
        const std::string level = kind == Kind::Roms ? "s_rho" : "z";
        dimensions = {{{level, "y", "xg"},
                       {level, "yg", "x"},
                       {kind == Kind::Roms ? "s_w" : "zl", "y", "x"}}};
    }
    if (kind == Kind::Roms)
        addTerrain(*this, file);
    if (kind == Kind::Staggered) {
        for (std::size_t level = 1; level < depths.size(); ++level)
            faces.push_back((depths[level - 1] + depths[level]) / 2);
        for (auto [name, values] : {std::pair("z", depths), {"zl", faces}}) {
            std::ranges::transform(values, values.begin(), std::negate());
            file.coordinate(name, values, "m").texts["positive"] = "up";
        }
        file.fields.push_back(
            {"hFacC", {"z", "y", "x"}, {}, [*this](const Indices& at) {
                 return depths[at.at("z")] < floor(1e3 * at.at("x"), 1e3 * at.at("y")) ? 1 : 0;
             }});
    }

    for (int component = 0; component < 3; ++component) {
        const auto [level, row, column] = dimensions.at(component);
        const auto value = [=, *this, level = level, row = row,
                            column = column](const Indices& at) {
            WaterPoint point{1e3 * at.at(column) - (column == "xg" ? 500 : 0),
                             1e3 * at.at(row) - (row == "yg" ? 500 : 0), 0,
                             3600 * hours[at.at("time")], at.at("member")};
            const double bottom = floor(point.x, point.y);
            const double s =
                (at.at(level) + (level == "s_rho" ? 0.5 : 0)) / static_cast<double>(depths.size()) -
                1;
            point.depth = kind == Kind::Roms ? depthOnTerrain(*this, s, std::max(bottom, 10.0),
                                                              tide(point.seconds))
                                             : (level == "zl" ? faces : depths)[at.at(level)];
            return kind == Kind::Collocated && point.depth >= bottom ? NAN
                                                                     : flow(point).at(component);
        };
        constexpr std::array names{"sea_water_x_velocity", "sea_water_y_velocity",
                                   "upward_sea_water_velocity"};
        file.fields.push_back({std::string(1, "uvw"[component]),
                               {"time", "member", level, row, column},
                               {{"units", "m s-1"}, {"standard_name", names.at(component)}},
                               value,
                               NC_FLOAT});
    }
    file.globals = {{"driftmap_synthetic", "true"}}; // so that still water is not taken for land
    return file;
}

} // namespace driftmap
