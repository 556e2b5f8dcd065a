#include "model/DepthPlan.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

using LevelKind = Levels::Kind;

/// Of the shallowest seed; with none, the deepest there is.
double floorAtSeeds(const Plan& plan, const Catalog& catalog) {
    double floor = catalog.levels.terrain ? catalog.levels.terrain->deepestMetres : 0;
    for (const Shape& seed : plan.seeds)
        floor = std::min(
            floor, floorUnder(pointOnGrid(seed, catalog.grid, "seed", catalog.title), catalog));
    return floor;
}

void requireWithinColumn(double value, const Catalog& catalog) {
    const Levels& levels = catalog.levels;
    const std::vector<Sheet> sheets = levels.sheets();
    const double deepest = levels.terrain ? levels.terrain->deepestMetres : sheets.back().depth;
    const double depth = levels.depthOf(value);
    const bool isSea = levels.kind == LevelKind::Depth || levels.terrain;
    if (depth <= deepest && depth >= sheets.front().depth && (isSea || value >= 0))
        return;
    throw InputError(fmt::format(
        "The level {} is {} {}. Choose one from {:g} to {}.", levels.label(value),
        isSea ? "below the sea floor, or the last level, of" : "beyond the levels of",
        catalog.title, sheets.front().depth / levels.scale, levels.label(deepest / levels.scale)));
}

/// A random walk must feel the shear between levels, and the thin layer that buoyancy holds.
void resolveVerticalMixing(const Catalog& catalog, Plan& plan) {
    const Levels& levels = catalog.levels;
    const std::vector<Sheet> sheets = levels.sheets();
    const double floor = floorAtSeeds(plan, catalog);
    const int layer = std::clamp(levels.layerAt(sheets, plan.startDepth, floor),
                                 std::min(1, levels.size() - 2), levels.size() - 1);
    const double thickness =
        levels.depthOf(sheets[layer + 1], floor) - levels.depthOf(sheets[layer], floor);
    const double mixing = plan.verticalDiffusivity;
    const double forShear = std::max(thickness * thickness / (2 * mixing), 300.0);
    const double forBuoyancy = std::max(0.05 * mixing / (plan.riseSpeed * plan.riseSpeed), 30.0);
    plan.longestStep = std::min({plan.longestStep, Seconds(forShear), Seconds(forBuoyancy)});
}

} // namespace

double floorUnder(LonLat point, const Catalog& catalog) {
    const Grid& grid = catalog.grid;
    const auto& terrain = catalog.levels.terrain;
    return terrain ? std::fmax(terrain->floorAt(grid, grid.owner(grid.locate(point).value())), 0)
                   : 0;
}

void chooseLevel(const Scenario& scenario, const Catalog& catalog, Plan& plan) {
    const Levels& levels = catalog.levels;
    plan.level = levels.surface;
    if (levels.values.empty() && scenario.level)
        throw InputError(fmt::format("{} has no levels. Leave the level out.", catalog.title));
    if (levels.values.empty())
        return;

    const double value = scenario.level.value_or(levels.values[plan.level]);
    const auto distance = [&](double stored) {
        return levels.kind == LevelKind::Depth ? std::abs(std::abs(stored) - std::abs(value))
                                               : std::abs(stored - value);
    };
    const auto nearest = std::ranges::min_element(levels.values, {}, distance);
    plan.level = static_cast<int>(nearest - levels.values.begin());
    if (distance(*nearest) <= 1e-3 * std::abs(*nearest)) {
        plan.levelValue = *nearest;
        if (levels.arePlaced())
            plan.startDepth =
                levels.depthOf(levels.sheetOf(plan.level), floorAtSeeds(plan, catalog));
        return;
    }
    const bool isTerrain = levels.kind == LevelKind::Terrain;
    if (levels.size() == 1 || levels.kind == LevelKind::Other ||
        (isTerrain && value < 0 && value > -1))
        throw InputError(fmt::format("{} has no level {:g}. Choose {}one of {}.", catalog.title,
                                     value, levels.arePlaced() ? "a depth in metres, or " : "",
                                     levels.describeAll()));
    levels.requirePlaces(catalog.title);
    requireWithinColumn(value, catalog);
    plan.levelValue = value;
    plan.depth = plan.startDepth = levels.depthOf(value);
}

void chooseVerticalMotion(const Scenario& scenario, const Catalog& catalog, Plan& plan) {
    if (!scenario.isDeep) {
        if (scenario != flattened(scenario))
            throw InputError("Vertical diffusivity, a rising speed and a range of depths need "
                             "drift in 3D. Add --3d, or leave them out.");
        return;
    }
    const Levels& levels = catalog.levels;
    plan.verticalDiffusivity = scenario.verticalDiffusivity.value_or(0);
    plan.riseSpeed = scenario.riseSpeed.value_or(0);
    const bool movesItself = plan.verticalDiffusivity != 0 || plan.riseSpeed != 0;
    if (catalog.wName.empty() && !movesItself)
        throw InputError(fmt::format(
            "{} has no vertical velocity, so nothing would move up or down. {}", catalog.title,
            levels.arePlaced() ? "Add the files that hold w, or give --vertical-diffusivity or "
                                 "--rise-speed, or leave out --3d."
                               : "Leave out --3d."));
    levels.requirePlaces(catalog.title);
    if (plan.isTransfer())
        throw InputError(
            "The transfer method works on one level. Leave out --3d, or use particles.");
    if (levels.kind == LevelKind::Pressure && movesItself)
        throw InputError(
            fmt::format("The levels of {} are pressures, and have no height in metres. Leave out "
                        "the vertical diffusivity and the rising speed.",
                        catalog.title));
    if (plan.verticalDiffusivity < 0 || plan.verticalDiffusivity > limits::verticalDiffusivity)
        throw InputError(
            fmt::format("A vertical diffusivity of {:g} will not do. Give 0 to {:g} m²/s.",
                        plan.verticalDiffusivity, limits::verticalDiffusivity));
    if (std::abs(plan.riseSpeed) > limits::riseSpeed)
        throw InputError(fmt::format("A rising speed of {:g} m/s will not do. Keep within ±{:g} "
                                     "m/s, or give its unit, such as 20m/d.",
                                     plan.riseSpeed, limits::riseSpeed));

    plan.isDeep = true;
    plan.level = levels.surface;
    plan.depth.reset();
    plan.depths = scenario.depths;
    if (plan.verticalDiffusivity > 0 && !plan.askedStep)
        resolveVerticalMixing(catalog, plan);
}

} // namespace driftmap
