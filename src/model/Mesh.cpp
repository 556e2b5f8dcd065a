#include "model/Mesh.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

double lengthOf(LonLat metres) {
    // A side that has shrunk to a point, as at a pole, must still be divisible by.
    return std::max(std::sqrt(metres.lon * metres.lon + metres.lat * metres.lat), 1e-9);
}

} // namespace

LonLat Surface::toPoint(Ray ray) const {
    if (isPlane)
        return {ray.x, ray.y};
    return {std::atan2(ray.y, ray.x) / radiansPerDegree,
            std::atan2(ray.z, std::sqrt(ray.x * ray.x + ray.y * ray.y)) / radiansPerDegree};
}

double Surface::metresBetween(LonLat from, LonLat to) const {
    return isPlane ? std::hypot(to.lon - from.lon, to.lat - from.lat)
                   : greatCircleMetres(from, to) * radiusMetres / earthRadiusMetres;
}

LonLat Surface::eastAndNorth(Ray at, Ray step) const {
    if (isPlane)
        return {step.x, step.y};
    const double fromAxis = std::sqrt(at.x * at.x + at.y * at.y);
    const Ray east = fromAxis > 0 ? Ray{-at.y / fromAxis, at.x / fromAxis, 0} : Ray{0, 1, 0};
    const double flatness = 1 - eccentricitySquared * at.z * at.z;
    const double eastRadius = radiusMetres / std::sqrt(flatness);
    return {eastRadius * dot(step, east),
            eastRadius * (1 - eccentricitySquared) / flatness * dot(step, cross(at, east))};
}

std::string Surface::format(LonLat point) const {
    return isPlane ? fmt::format("x {:.6g} m, y {:.6g} m", point.lon, point.lat)
                   : formatLonLat(point);
}

Mesh::Mesh(Surface surface, std::vector<Ray> points, int columns, bool wraps, Components components)
    : m_surface(surface), m_points(std::move(points)), m_columns(columns), m_wraps(wraps) {
    m_turns.reserve(m_points.size());
    for (int j = 0; j < lattice().rows; ++j) {
        for (int i = 0; i < columns; ++i)
            m_turns.push_back(turnAt(i, j, components));
    }
}

std::pair<LonLat, LonLat> Mesh::slopesAt(GridPoint point) const {
    const Lattice all = lattice();
    // The mean of the slopes in the cells on either side.
    const auto slope = [&](bool alongI) {
        const GridPoint before{point.i - (alongI ? 0.5 : 0), point.j - (alongI ? 0 : 0.5)};
        const auto first =
            all.sample({m_wraps && before.i < 0 ? before.i + m_columns : before.i, before.j});
        const auto second = all.sample({2 * point.i - before.i, 2 * point.j - before.j});
        return m_surface.eastAndNorth(
            all.sample(point).at,
            0.5 * (alongI ? first.alongI + second.alongI : first.alongJ + second.alongJ));
    };
    return {slope(true), slope(false)};
}

Mesh::Turn Mesh::turnAt(int i, int j, Components components) const {
    const bool atFaces = components == Components::ThroughFaces;
    auto [alongI, alongJ] = slopesAt({1.0 * i, j + (atFaces ? 0.5 : 0)});
    if (atFaces)
        alongJ = slopesAt({i + 0.5, 1.0 * j}).second;
    if (components != Components::EastAndNorth)
        return {static_cast<float>(1 / lengthOf(alongI)), 0, 0,
                static_cast<float>(1 / lengthOf(alongJ))};
    return Turn::fromEastAndNorth({alongI, alongJ});
}

Mesh::Turn Mesh::Turn::fromEastAndNorth(const std::pair<LonLat, LonLat>& slopes) {
    const auto [alongI, alongJ] = slopes;
    const double area = alongI.lon * alongJ.lat - alongJ.lon * alongI.lat;
    const auto over = [&](double side) {
        return area == 0 ? NAN : static_cast<float>(side / area);
    };
    return {over(alongJ.lat), over(-alongJ.lon), over(-alongI.lat), over(alongI.lon)};
}

std::pair<double, double> Mesh::sidesAt(GridPoint point) const {
    const Lattice::Sample here = lattice().sample(point);
    return {lengthOf(m_surface.eastAndNorth(here.at, here.alongI)),
            lengthOf(m_surface.eastAndNorth(here.at, here.alongJ))};
}

std::optional<GridPoint> Mesh::locate(LonLat point) const {
    const Ray target = m_surface.toRay(point);
    const Lattice all = lattice();
    // On a regional grid the middle nearly always leads there.
    if (GridPoint middle{0.5 * all.cellColumns(), 0.5 * (all.rows - 1)};
        !m_wraps && all.find(target, middle))
        return middle;
    std::vector<std::pair<double, GridPoint>> guesses;
    constexpr int samples = 48;
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            const GridPoint guess{(column + 0.5) / samples * all.cellColumns(),
                                  (row + 0.5) / samples * (all.rows - 1)};
            const Ray apart = all.sample(guess).at - target;
            guesses.emplace_back(dot(apart, apart), guess);
        }
    }
    // The nearest may be across a seam or a bend from the right cell, so several are tried.
    const auto tried = guesses.begin() + 12;
    std::ranges::partial_sort(guesses, tried, {}, &std::pair<double, GridPoint>::first);
    for (auto guess = guesses.begin(); guess != tried; ++guess) {
        if (all.find(target, guess->second))
            return guess->second;
    }
    return std::nullopt;
}

} // namespace driftmap
