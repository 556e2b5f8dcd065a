#include "model/Geography.h"

#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <regex>

namespace driftmap {
namespace {

std::string formatDegrees(double degrees, int decimals, const char* below, const char* above) {
    const std::string digits = fmt::format("{:.{}f}", std::abs(degrees), decimals);
    const double shown = toNumber(digits).value_or(0);
    const char* side = degrees < 0 ? below : above;
    return fmt::format("{}°{}", digits, shown == 0 || shown == 180 ? "" : side);
}

} // namespace

bool isOnEarth(LonLat point) {
    return std::abs(point.lat) <= 90 && std::abs(point.lon) <= 720;
}

double greatCircleMetres(LonLat from, LonLat to) {
    const double north = std::sin((to.lat - from.lat) * radiansPerDegree / 2);
    const double east = std::sin((to.lon - from.lon) * radiansPerDegree / 2);
    const double haversine = north * north + std::cos(from.lat * radiansPerDegree) *
                                                 std::cos(to.lat * radiansPerDegree) * east * east;
    return 2 * earthRadiusMetres * std::asin(std::sqrt(std::clamp(haversine, 0.0, 1.0)));
}

double wrapLongitude(double lon, double west) {
    return lon - 360 * std::floor((lon - west) / 360);
}

std::optional<double> toDegrees(std::string_view text, std::string_view sides) {
    if (const auto plain = toNumber(text))
        return plain;
    static const std::regex form(
        R"(([NSEW]?) *(\+|-|−)?([\d.]+) *(?:°|º|deg|d|:)? *)"
        R"((?:([\d.]+) *(?:'|′|’|:)? *(?:([\d.]+) *(?:"|''|″|”)?)?)? *([NSEW]?))",
        std::regex::icase);
    const std::string clean(trimmed(text));
    std::smatch match;
    if (clean.size() > 60 || !std::regex_match(clean, match, form))
        return std::nullopt;
    const std::string side = lowerCase(match.str(1) + match.str(6));
    const std::size_t which = side.empty() ? 0 : lowerCase(sides).find(side);
    if (side.size() > 1 || which == std::string::npos || (!side.empty() && match.length(2) > 0))
        return std::nullopt;
    double degrees = 0;
    for (int part = 3; part <= 5 && match.length(part) > 0; ++part) {
        const auto number = toNumber(match.str(part));
        const bool isLast = part == 5 || match.length(part + 1) == 0;
        if (!number || (part > 3 && *number >= 60) || (!isLast && *number != std::floor(*number)))
            return std::nullopt;
        degrees += *number / std::pow(60, part - 3);
    }
    return which == 1 || (match.length(2) > 0 && match.str(2) != "+") ? -degrees : degrees;
}

LonLat parseLonLat(std::string_view text) {
    const auto parts = split(text, ',');
    const auto lon = toDegrees(parts.front(), "EW");
    const auto lat = toDegrees(parts.back(), "NS");
    // The letters leave no doubt, so latitude may come first with them.
    if (parts.size() == 2 && !lon && !lat && toDegrees(parts[0], "NS") && toDegrees(parts[1], "EW"))
        return parseLonLat(fmt::format("{},{}", parts[1], parts[0]));
    if (parts.size() != 2 || !lon || !lat)
        throw InputError(fmt::format(
            "'{}' is not a position. Give longitude,latitude in degrees, such as -90.5,25.", text));
    return {*lon, *lat};
}

std::string formatLongitude(double lon, int decimals) {
    return formatDegrees(wrapLongitude(lon, -180), decimals, "W", "E");
}

std::string formatLatitude(double lat, int decimals) {
    return formatDegrees(lat, decimals, "S", "N");
}

std::string formatPair(LonLat point) {
    return fmt::format("{},{}", point.lon, point.lat);
}

std::string formatLonLat(LonLat point) {
    return formatLongitude(point.lon, 3) + " " + formatLatitude(point.lat, 3);
}

} // namespace driftmap
