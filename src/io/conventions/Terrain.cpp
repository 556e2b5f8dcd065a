#include "io/conventions/Terrain.h"

#include "io/conventions/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// CROCO keeps some of these as global attributes.
std::vector<double> parameterOf(const std::vector<const InputFile*>& files,
                                std::initializer_list<const char*> names, std::size_t size) {
    for (const InputFile* file : files) {
        for (const char* name : names) {
            const Variable* variable = file->header().find(name);
            const bool fits = variable != nullptr && variable->isNumeric() &&
                              variable->valueCount() == static_cast<double>(size);
            std::vector<double> values =
                fits ? file->readAll(*variable) : file->header().attributes.numbers(name);
            if (values.size() == size &&
                std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
                return values;
        }
    }
    return {};
}

/// Zero if nothing says.
int transformOf(const std::vector<const InputFile*>& files, const std::string& standardName) {
    if (const auto stated = parameterOf(files, {"Vtransform"}, 1); !stated.empty())
        return stated[0] == 1 ? 1 : (stated[0] == 2 ? 2 : 0);
    if (files.front()->header().attributes.text("VertCoordType") == "NEW")
        return 2;
    return standardName.ends_with("_g1") ? 1 : (standardName.ends_with("_g2") ? 2 : 0);
}

} // namespace

std::shared_ptr<const Terrain> findTerrain(const std::vector<const InputFile*>& files,
                                           const Part& velocity, const Horizontal& horizontal,
                                           const Grid& grid,
                                           std::vector<std::string>& assumptions) {
    const Variable* coordinate =
        coordinateOf(files.front()->header(), velocity.variable.dimensions[velocity.layout.level]);
    Terrain terrain;
    terrain.stretching = parameterOf(files, {"Cs_r", "Cs_rho"}, velocity.levels.size());
    terrain.faceStretching = parameterOf(files, {"Cs_w"}, velocity.levels.size() + 1);
    terrain.transform = transformOf(files, coordinate->attributes.text("standard_name"));
    const std::vector<double> critical = parameterOf(files, {"hc"}, 1);
    if (terrain.stretching.empty() || terrain.transform == 0 || critical.empty())
        return nullptr;
    terrain.criticalMetres = critical.front();

    for (const InputFile* file : files) {
        const Variable* floor = file->header().find("h");
        if (floor == nullptr || !floor->isNumeric() || floor->dimensions.size() != 2 ||
            floor->dimensions[0].length != horizontal.ownerRows.length ||
            floor->dimensions[1].length != horizontal.ownerColumns.length)
            continue;
        Part part;
        part.path = file->header().path;
        part.variable = *floor;
        part.layout = {1, 0};
        terrain.floorMetres = BoxReader().read({part, 0, 0}, 0, horizontal.owners, grid.whole(),
                                               sizeOfUnit(floor->units(), "m").value_or(1));
        for (const float metres : terrain.floorMetres)
            terrain.deepestMetres = std::fmax(terrain.deepestMetres, metres);
        assumptions.push_back(
            fmt::format("The levels follow the sea floor by transform {}, with h in {}.",
                        terrain.transform, part.path.filename().string()));
        return std::make_shared<const Terrain>(std::move(terrain));
    }
    return nullptr;
}

} // namespace driftmap
