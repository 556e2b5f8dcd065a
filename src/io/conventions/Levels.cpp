#include "io/conventions/Levels.h"

#include "io/conventions/Units.h"
#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace driftmap {

namespace {

bool isLevel(const Variable& variable) {
    constexpr std::array names{"depth", "deptht", "depthu", "depthv",        "z",
                               "lev",   "level",  "plev",   "isobaricinhpa", "pressure_level"};
    return std::ranges::count(names, lowerCase(variable.name)) > 0 ||
           variable.attributes.text("standard_name") == "depth";
}

void classify(Levels& levels, const Variable& coordinate, bool isPressure, Medium medium) {
    using enum Levels::Kind;
    const auto [least, most] = std::ranges::minmax(levels.values);
    const auto& values = levels.values;
    const bool isMonotonic =
        std::ranges::adjacent_find(values, std::greater_equal()) == values.end() ||
        std::ranges::adjacent_find(values, std::less_equal()) == values.end();
    if (!isMonotonic || least * most < 0)
        return;
    const std::string name = lowerCase(coordinate.name);
    const std::string standardName = coordinate.attributes.text("standard_name");
    const bool saysDepth = name.starts_with("depth") || standardName.starts_with("depth");
    // Models leave out the metres, but levels that are merely counted step by one.
    const bool isBare = levels.units.empty() && (saysDepth || name.starts_with('z')) &&
                        most - least != levels.size() - 1;
    if (name == "s_rho" || name == "s_w" || standardName.starts_with("ocean_s")) {
        levels.kind = least >= -1 && most <= 0 ? Terrain : Other;
    } else if (isPressure) {
        levels.kind = Pressure;
    } else if (const auto metres = isBare ? 1.0 : sizeOfUnit(levels.units, "m")) {
        const bool growsUpward =
            lowerCase(coordinate.attributes.text("positive")) == "up" && most > 0 && !saysDepth;
        levels.kind = medium == Medium::Air || growsUpward ? Height : Depth;
        levels.scale = *metres;
    }
}

} // namespace

bool isOnPressureLevels(const Header& header, const Variable& variable, const Layout& layout) {
    if (layout.level == Layout::absent)
        return false;
    const Variable* coordinate = coordinateOf(header, variable.dimensions[layout.level]);
    const auto pascals = sizeOfUnit(coordinate != nullptr ? coordinate->units() : "", "Pa");
    return pascals && *pascals < 1e3; // oceanographers use decibars
}

Levels readLevels(const InputFile& file, const Variable& variable, const Layout& layout,
                  Medium medium) {
    Levels levels;
    if (layout.level == Layout::absent) {
        // One level that was cut out keeps its value as a scalar.
        for (const Variable& other : file.header().variables) {
            if (other.isNumeric() && other.dimensions.empty() && isLevel(other))
                return {file.readAll(other), other.units()};
        }
        return levels;
    }
    const Dimension& dimension = variable.dimensions[layout.level];
    if (dimension.length > limits::levels)
        throw InputError(
            fmt::format("{} has {} levels, and the limit is {}. Cut out those that you need.",
                        file.header().path.string(), dimension.length, limits::levels));
    const Variable* coordinate = coordinateOf(file.header(), dimension);
    const Variable* shifted = shiftedCoordinateOf(file.header(), variable, dimension);
    if (coordinate != nullptr)
        levels.values = file.readAll(shifted != nullptr ? *shifted : *coordinate);
    if (coordinate == nullptr ||
        std::ranges::any_of(levels.values, [](double value) { return std::isnan(value); })) {
        levels.values.resize(dimension.length);
        std::iota(levels.values.begin(), levels.values.end(), 0);
        levels.units = "(index)";
        levels.surface = dimension.name == "s_rho" ? levels.size() - 1 : 0;
        return levels;
    }
    levels.units = coordinate->units() == "1" ? "" : coordinate->units();

    // In the sea the surface is at the smallest |z|, whatever the sign and the `positive` attribute
    // say. In the air, pressure and model levels grow toward the ground.
    const std::string words = lowerCase(dimension.name + coordinate->attributes.text("long_name"));
    const bool growsDownward = lowerCase(coordinate->attributes.text("positive")) == "down" ||
                               isOnPressureLevels(file.header(), variable, layout) ||
                               words.find("model_level") != std::string::npos;
    const double sign = medium == Medium::Air && growsDownward ? -1 : 1;
    const auto surface = std::ranges::min_element(
        levels.values, {}, [&](double value) { return sign * std::abs(value); });
    levels.surface = static_cast<int>(surface - levels.values.begin());
    classify(levels, *coordinate, isOnPressureLevels(file.header(), variable, layout), medium);
    return levels;
}

} // namespace driftmap
