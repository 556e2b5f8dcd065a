#include "io/grids/Axes.h"

#include "io/conventions/Units.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

using Kind = StoredCoordinate::Kind;

/// Makes the values ascend, and says how they were stored.
StoredAxis orient(std::vector<double>& nodes, const Variable& variable, const Header& header) {
    const auto refuse = [&](std::string_view fault) {
        return InputError(
            fmt::format("The coordinate {} in {} {}", variable.name, header.path.string(), fault));
    };
    StoredAxis stored;
    if (nodes.back() < nodes.front()) {
        std::ranges::reverse(nodes);
        stored = {static_cast<int>(nodes.size()) - 1, -1};
    }
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        const double step = nodes[node] - nodes[node - 1];
        if (!(step > 0))
            throw refuse(
                fmt::format("is not monotonic: it goes from {:g} to {:g}. Sort the data along it.",
                            nodes[node - 1], nodes[node]));
        const double previous = node > 1 ? nodes[node - 1] - nodes[node - 2] : step;
        if (std::max(step / previous, previous / step) > 20)
            throw refuse(
                fmt::format("has a gap near {:g}. Give one unbroken region.", nodes[node - 1]));
    }
    return stored;
}

} // namespace

std::optional<StoredCoordinate> readCoordinate(const GriddedVariable& data, bool isX) {
    const Header& header = data.file.header();
    const Variable* variable = coordinateOf(header, isX ? data.x() : data.y());
    if (variable == nullptr)
        return std::nullopt;
    StoredCoordinate coordinate;
    std::vector<double>& values = coordinate.values = data.file.readAll(*variable);
    if (variable->attributes.text("standard_name").starts_with("grid_l") ||
        variable->name.starts_with("rl")) {
        coordinate.kind = Kind::Rotated;
    } else if (const auto metres = sizeOfUnit(variable->units(), "m")) {
        coordinate.kind = Kind::Length;
        coordinate.metresPerUnit = *metres;
    } else if ((isX ? isLongitude(*variable) : isLatitude(*variable)) ||
               variable->units().starts_with("degree")) {
        coordinate.kind = Kind::Angle;
    }
    if (coordinate.kind == Kind::Other && variable->units().empty()) {
        // Steps of 1 are indices. No grid has steps of tens of degrees, nor an ocean model of under
        // 5 m.
        const double step = std::abs(values[1] - values[0]);
        const bool isMitgcm =
            variable->name.size() == 2 && (variable->name[1] == 'C' || variable->name[1] == 'G');
        coordinate.kind =
            step >= 30 ? Kind::Length : (isMitgcm && step < 5 ? Kind::Angle : Kind::Other);
        coordinate.isGuessed = coordinate.kind != Kind::Other;
    }
    const bool isAngle = coordinate.kind == Kind::Angle || coordinate.kind == Kind::Rotated;
    for (std::size_t node = 0; node < values.size(); ++node) {
        values[node] *= coordinate.metresPerUnit;
        if (isAngle && isX && node > 0)
            values[node] =
                wrapLongitude(values[node], values[node - 1] - 180); // across the date line
    }
    // A region across the meridian where the numbers start again, sorted by number, is in two
    // halves.
    const auto second = std::ranges::is_sorted_until(values);
    const bool isSplit = isAngle && isX && second - values.begin() > 1 && second != values.end() &&
                         std::is_sorted(second, values.end()) && values.back() < values.front();
    const StoredAxis joined{static_cast<int>(second - values.begin()), 1,
                            static_cast<int>(values.size())};
    if (isSplit)
        std::rotate(values.begin(), second, values.end());
    coordinate.stored = orient(values, *variable, header);
    if (isSplit)
        coordinate.stored = joined;
    if (isAngle && !isX && (values.front() < -90.001 || values.back() > 90.001))
        throw InputError(fmt::format(
            "The latitudes {} in {} run from {:g} to {:g}. Give them in degrees, from -90 to 90.",
            variable->name, header.path.string(), values.front(), values.back()));
    if (coordinate.kind == Kind::Angle && isX) {
        const double step =
            std::max(values[1] - values[0], values.back() - values[values.size() - 2]);
        coordinate.wraps = values.front() + 360 - values.back() < 1.5 * step;
        while (coordinate.wraps && values.back() > values.front() + 360 - 0.01 * step)
            values.pop_back();
    }
    return coordinate;
}

} // namespace driftmap
