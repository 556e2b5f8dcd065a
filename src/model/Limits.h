// The largest inputs that Driftmap accepts. docs/command-line.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace driftmap::limits {

inline constexpr int nodesPerAxis = 65'000;
inline constexpr std::int64_t nodes = 500'000'000;
inline constexpr int members = 10'000;
inline constexpr int levels = 10'000;
inline constexpr int times = 10'000'000;
inline constexpr int seeds = 10'000;
inline constexpr int samples = 100'000; ///< from one cell, for transfer
inline constexpr int regions = 1000;
inline constexpr std::size_t slices = 5'000'000;   ///< trapezoids that fill one polygon
inline constexpr std::int64_t textBytes = 1 << 30; ///< of a CSV or GeoJSON file
inline constexpr std::size_t fixes = 50'000'000;   ///< of all drifters
inline constexpr std::int64_t particles = 1'000'000'000;
inline constexpr double steps = 1e7; ///< of the longest length, for one particle
inline constexpr double outputTimes = 1e5;
inline constexpr double diffusivity = 1e7;         ///< m²/s
inline constexpr double verticalDiffusivity = 1e3; ///< m²/s
inline constexpr double riseSpeed = 10;            ///< m/s
inline constexpr int lines = 100;                  ///< material lines, and booms
inline constexpr int leastLinePoints = 16;
inline constexpr int linePoints = 200'000; ///< of one line in one member
inline constexpr std::int64_t allLinePoints = 20'000'000;
inline constexpr int corners = 100; ///< of a section, and the pins of a boom
inline constexpr double boomMetres = 50e3;
inline constexpr int laboratorySide = 1024;
inline constexpr int tracers = 16'000'000;
inline constexpr int figureSide = 16'384;
inline constexpr int videoSide = 8192;

} // namespace driftmap::limits
