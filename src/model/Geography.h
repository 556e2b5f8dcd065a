// Points and distances on the spherical Earth.
#pragma once

#include <cstddef> // before <numbers>, which moc cannot parse on its own
#include <numbers>
#include <optional>
#include <string>
#include <string_view>

namespace driftmap {

inline constexpr double earthRadiusMetres = 6'371'000;
inline constexpr double radiansPerDegree = std::numbers::pi / 180;
inline constexpr double metresPerDegree = earthRadiusMetres * radiansPerDegree;

struct LonLat {
    double lon = 0;
    double lat = 0;
    bool operator==(const LonLat&) const = default;
};

/// With a longitude in any convention.
bool isOnEarth(LonLat point);

double greatCircleMetres(LonLat from, LonLat to);

/// The same meridian, in [west, west + 360).
double wrapLongitude(double lon, double west);

/// Reads "-12.5", "12.5°W" or "12°30'W". `sides` are the letters for plus and minus: "EW" or "NS".
std::optional<double> toDegrees(std::string_view text, std::string_view sides);

/// Reads "lon,lat" in degrees, or "x,y". Throws InputError.
LonLat parseLonLat(std::string_view text);

std::string formatLongitude(double lon, int decimals); ///< "4.25°W"
std::string formatLatitude(double lat, int decimals);
std::string formatLonLat(LonLat point);
std::string formatPair(LonLat point); ///< parseLonLat reads it back exactly

} // namespace driftmap
