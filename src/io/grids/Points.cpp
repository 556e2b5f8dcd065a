#include "io/grids/Points.h"

#include "io/conventions/Units.h"
#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace driftmap {
namespace {

/// The positions of x and y among a variable's dimensions, if it is a field on them.
std::optional<std::pair<std::size_t, std::size_t>> lieOf(const Variable& variable,
                                                         const Dimension& x, const Dimension& y) {
    const auto& dimensions = variable.dimensions;
    const std::size_t rank = dimensions.size();
    if (rank < 2 || rank > 3 || !variable.isNumeric() || variable.valueCount() == 0)
        return std::nullopt;
    const bool transposed =
        dimensions[rank - 2].name == x.name && dimensions[rank - 1].name == y.name;
    const auto lie = transposed ? std::pair(rank - 2, rank - 1) : std::pair(rank - 1, rank - 2);
    const bool fits =
        dimensions[lie.first].length == x.length && dimensions[lie.second].length == y.length;
    return fits ? std::optional(lie) : std::nullopt;
}

/// Row by row. Of coordinates that are stored for each time, the first.
std::vector<double> readPlane(const InputFile& file, const Variable& variable, const Dimension& x,
                              const Dimension& y) {
    Hyperslab slab = Hyperslab::whole(variable);
    if (slab.count.size() == 3)
        slab.count.front() = 1;
    std::vector<double> stored = file.read(variable, slab);
    if (slab.count.size() == 3 && variable.dimensions.front().length > 1) {
        slab.start.front() = variable.dimensions.front().length - 1;
        if (std::abs(file.read(variable, slab)[stored.size() / 2] - stored[stored.size() / 2]) > 0)
            throw InputError(fmt::format("The grid in {} moves with time, as {} shows. Give a "
                                         "fixed grid, such as the parent of a moving nest.",
                                         file.header().path.string(), variable.name));
    }
    const auto [xAt, yAt] = lieOf(variable, x, y).value();
    if (xAt > yAt)
        return stored;
    std::vector<double> values(stored.size());
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = stored[index % x.length * y.length + index / x.length];
    return values;
}

/// Fills the gaps in a line of points by straight lines through the points beside them.
void fillLine(Points& points, std::vector<bool>& isGap, std::size_t first, std::size_t stride,
              int count) {
    std::vector<int> known;
    for (int index = 0; index < count; ++index) {
        if (!isGap[first + index * stride])
            known.push_back(index);
    }
    for (int index = 0; known.size() >= 2 && index < count; ++index) {
        if (!isGap[first + index * stride])
            continue;
        const auto after =
            std::clamp(std::ranges::upper_bound(known, index), known.begin() + 1, known.end() - 1);
        const Ray from = points.rays[first + after[-1] * stride];
        const Ray to = points.rays[first + after[0] * stride];
        const Ray filled = from + 1.0 * (index - after[-1]) / (after[0] - after[-1]) * (to - from);
        points.rays[first + index * stride] = points.surface.toRay(points.surface.toPoint(filled));
        isGap[first + index * stride] = false;
    }
}

std::optional<Points> readPoints(const InputFile& file, const Variable& east, const Variable& north,
                                 const Dimension& x, const Dimension& y) {
    Points points{{}, static_cast<int>(x.length),      static_cast<int>(y.length), {},
                  {}, east.name + " and " + north.name};
    const auto metres = sizeOfUnit(east.units(), "m");
    points.surface.isPlane = metres.has_value();
    const std::vector<double> lon = readPlane(file, east, x, y);
    const std::vector<double> lat = readPlane(file, north, x, y);
    std::vector<bool> isGap(lon.size());
    for (std::size_t node = 0; node < lon.size(); ++node) {
        // Where NEMO ran no processor, over land, it leaves a block of 0 or -1.
        const auto repeats = [&](std::size_t other) {
            return other < lon.size() && lon[other] == lon[node] && lat[other] == lat[node];
        };
        const bool isBlank = lon[node] == lat[node] && (lon[node] == 0 || lon[node] == -1) &&
                             (repeats(node - 1) || repeats(node + 1) || repeats(node - x.length) ||
                              repeats(node + x.length));
        isGap[node] = isBlank || !std::isfinite(lon[node] + lat[node]) ||
                      (!metres && std::abs(lat[node]) > 90.001);
        points.rays.push_back(
            points.surface.toRay({lon[node] * metres.value_or(1), lat[node] * metres.value_or(1)}));
    }
    if (std::ranges::count(isGap, true) == 0)
        return points;
    points.isHole = isGap;
    for (int row = 0; row < points.rows; ++row)
        fillLine(points, isGap, row * x.length, 1, points.columns);
    for (int column = 0; column < points.columns; ++column)
        fillLine(points, isGap, column, x.length, points.rows);
    return std::ranges::count(isGap, true) == 0 ? std::optional(points) : std::nullopt;
}

} // namespace

std::optional<Points> findPoints(const InputFile& file, const Dimension& x, const Dimension& y,
                                 const std::string& preferred, bool forCentres) {
    const Header& header = file.header();
    const auto tryPair = [&](const Variable* east, const Variable* north) {
        const bool fits =
            east != nullptr && north != nullptr && lieOf(*east, x, y) && lieOf(*north, x, y);
        return fits ? readPoints(file, *east, *north, x, y) : std::nullopt;
    };
    const auto tryAmong = [&](const auto& isCandidate) {
        const auto first = [&](bool (*isKind)(const Variable&)) {
            const auto found =
                std::ranges::find_if(header.variables, [&](const Variable& variable) {
                    return lieOf(variable, x, y) && isCandidate(variable) && isKind(variable);
                });
            return found == header.variables.end() ? nullptr : &*found;
        };
        return tryPair(first(isLongitude), first(isLatitude));
    };

    const auto words = split(preferred, ' ');
    if (auto points = tryAmong([&](const Variable& variable) {
            return !forCentres && std::ranges::count(words, variable.name) > 0;
        }))
        return points;
    constexpr std::array<std::pair<const char*, const char*>, 6> centres{{{"glamt", "gphit"},
                                                                          {"lon_rho", "lat_rho"},
                                                                          {"XLONG", "XLAT"},
                                                                          {"XC", "YC"},
                                                                          {"geolon", "geolat"},
                                                                          {"x_rho", "y_rho"}}};
    for (const auto& [east, north] : centres) {
        if (auto points = tryPair(header.find(east), header.find(north)))
            return points;
    }
    return tryAmong([&](const Variable& variable) {
        const auto& dimensions = variable.dimensions;
        const auto has = [&](const Dimension& wanted) {
            return std::ranges::count(dimensions, wanted.name, &Dimension::name) > 0;
        };
        return !forCentres || (has(x) && has(y) && preferred.empty());
    });
}

} // namespace driftmap
