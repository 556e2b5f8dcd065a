#include "model/Geography.h"

#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

std::string formatDegrees(double degrees, int decimals, const char* below, const char* above) {
    const std::string digits = fmt::format("{:.{}f}", std::abs(degrees), decimals);
    const double shown = toNumber(digits).value_or(0);
    const char* side = degrees < 0 ? below : above;
    return fmt::format("{}°{}", digits, shown == 0 || shown == 180 ? "" : side);
}

} // namespace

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

LonLat parseLonLat(std::string_view text) {
    const auto parts = split(text, ',');
    const auto lon = toNumber(parts.front());
    const auto lat = toNumber(parts.back());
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

std::string formatLonLat(LonLat point) {
    return formatLongitude(point.lon, 3) + " " + formatLatitude(point.lat, 3);
}

} // namespace driftmap
