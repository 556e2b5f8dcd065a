#include "model/Levels.h"

#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {

float Terrain::floorAt(const Grid& grid, Node node) const {
    const Box owners = grid.owners();
    const int i = grid.x.wraps() ? (node.i + owners.columns) % owners.columns : node.i;
    return floorMetres[grid.offset(
        {std::clamp(i, 0, owners.columns - 1), std::clamp(node.j, 0, owners.rows - 1)})];
}

std::string Levels::label(double value) const {
    const bool isMetres = kind == Kind::Terrain && (value >= 0 || value <= -1);
    return std::string(trimmed(fmt::format("{:g} {}", value, isMetres ? "m" : units)));
}

std::string Levels::describeAll() const {
    return std::string(trimmed(fmt::format("{:g} {}", fmt::join(values, ", "), units)));
}

void Levels::requirePlaces(const std::string& dataTitle) const {
    if (arePlaced())
        return;
    if (size() == 1)
        throw InputError(fmt::format(
            "{} has one level, so it has no third dimension. Open files with several.", dataTitle));
    throw InputError(fmt::format(
        "Nothing says how deep the levels of {} lie. {}", dataTitle,
        kind == Kind::Terrain ? "Name a file that has h, hc, Cs_r and Vtransform with --grid."
                              : "Open files on levels of depth, height or pressure."));
}

double Levels::depthOf(double value) const {
    return std::abs(value) * scale;
}

std::string_view Levels::depthName() const {
    return kind == Kind::Height ? "height" : (kind == Kind::Pressure ? "pressure" : "depth");
}

std::string Levels::formatDepth(double depth) const {
    return fmt::format("{:.4g} {}", depth, depthUnits());
}

Sheet Levels::sheetOf(int level) const {
    return {level, depthOf(values[level]), terrain ? -terrain->stretching[level] : 0};
}

std::vector<Sheet> Levels::sheets() const {
    std::vector<Sheet> all(values.size());
    for (int level = 0; level < size(); ++level)
        all[level] = sheetOf(level);
    std::ranges::sort(all, {}, &Sheet::depth);
    // Levels that start at the surface are the ends of the column; others, the middles of layers.
    if (kind == Kind::Pressure || all.front().depth == 0)
        return all;
    const Sheet last = all.back();
    all.push_back({last.level,
                   kind == Kind::Terrain ? 1 : 1.5 * last.depth - 0.5 * all[all.size() - 2].depth,
                   1});
    all.insert(all.begin(), {all.front().level, 0, 0});
    return all;
}

double Levels::depthOf(const Sheet& sheet, double floorMetres, double surfaceMetres) const {
    if (!terrain)
        return sheet.depth;
    constexpr double thinnest = 0.01; // where the ground dries
    const double h = std::max(floorMetres, thinnest);
    const double hc = terrain->criticalMetres;
    const double share =
        terrain->transform == 1
            ? (std::min(hc, h) * (sheet.depth - sheet.stretching) + sheet.stretching * h) / h
            : (hc * sheet.depth + sheet.stretching * h) / (hc + h);
    return share * std::max(floorMetres + surfaceMetres, thinnest);
}

int Levels::layerAt(const std::vector<Sheet>& all, double depth, double floorMetres,
                    double surfaceMetres) const {
    const auto below =
        std::partition_point(all.begin() + 1, all.end() - 1, [&](const Sheet& sheet) {
            return depthOf(sheet, floorMetres, surfaceMetres) <= depth;
        });
    return static_cast<int>(below - all.begin()) - 1;
}

} // namespace driftmap
