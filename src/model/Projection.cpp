#include "model/Projection.h"

#include "model/Text.h"

#include <algorithm>

namespace driftmap {

std::span<const std::string_view> projectionNames() {
    static constexpr std::array<std::string_view, 6> names{"auto",  "equirectangular", "mercator",
                                                           "polar", "globe",           "own"};
    return names;
}

ProjectionChoice parseProjection(std::string_view text) {
    return static_cast<ProjectionChoice>(parseChoice(text, projectionNames(), "projection"));
}

void Projection::face(Ray centre, Ray up) {
    const Ray right = unit(cross(up, centre));
    m_axes = {right, cross(centre, right), centre};
}

void Projection::turnTo(LonLat centre) {
    face(Surface().toRay({centre.lon, std::clamp(centre.lat, -89.999, 89.999)}), {0, 0, 1});
}

Projection Projection::of(ProjectionChoice choice, const Grid& grid) {
    using enum ProjectionChoice;
    Projection projection;
    const LonLat middle = grid.position(grid.middle());
    if (grid.surface().isPlane) {
        projection.m_kind = Kind::Plane;
    } else if (choice == Mercator) {
        projection.m_kind = Kind::Mercator;
    } else if (choice == Globe) {
        projection.m_kind = Kind::Globe;
        projection.turnTo(middle);
    } else if (choice == Polar) {
        // The data lie below the north pole and above the south, so that north is up in them.
        const double side = middle.lat < -1 ? -1 : 1;
        projection.m_kind = Kind::Stereographic;
        projection.face({0, 0, side}, -side * Surface().toRay({middle.lon, 0}));
    } else if (choice == Own && !grid.isRectilinear() && !grid.x.wraps()) {
        const CellSize cell = grid.cellSize(grid.middle());
        const auto [alongI, alongJ] = grid.mesh->slopesAt(grid.middle());
        const double handedness = alongI.lon * alongJ.lat - alongJ.lon * alongI.lat;
        projection.m_kind = Kind::GridAxes;
        projection.m_mesh = grid.mesh;
        projection.m_perCell = {cell.eastMetres / metresPerDegree,
                                std::copysign(cell.northMetres / metresPerDegree, handedness)};
    } else if (choice == Auto && !grid.isRectilinear() && !grid.x.wraps()) {
        const Lattice lattice = grid.mesh->lattice();
        const Lattice::Sample sample = lattice.sample(grid.middle());
        const Ray centre = unit(sample.at);
        double farthest = 1; // as the cosine of its angle
        for (const GridPoint point : grid.outline())
            farthest = std::min(farthest, dot(centre, unit(lattice.sample(point).at)));
        if (farthest < 0)
            return projection;
        // North is up, unless the pole is so near that it is up nowhere in particular.
        projection.m_kind = Kind::Stereographic;
        projection.face(centre, std::abs(centre.z) > farthest ? sample.alongJ : Ray{0, 0, 1});
    }
    return projection;
}

Ray Projection::project(LonLat point) const {
    if (m_kind == Kind::Equirectangular)
        return {point.lon, point.lat, 1};
    if (m_kind == Kind::Mercator)
        return {point.lon,
                std::asinh(std::tan(std::clamp(point.lat, -88.0, 88.0) * radiansPerDegree)) /
                    radiansPerDegree,
                1};
    if (m_kind == Kind::Plane)
        return {point.lon / metresPerDegree, point.lat / metresPerDegree, 1};
    const Ray ray = Surface().toRay(point);
    if (m_kind == Kind::GridAxes) {
        const Lattice lattice = m_mesh->lattice();
        GridPoint at{lattice.columns / 2.0, lattice.rows / 2.0};
        const bool isFound = lattice.find(ray, at, 0.01 * (lattice.columns + lattice.rows));
        return {at.i * m_perCell.lon, at.j * m_perCell.lat, isFound ? 1.0 : -1.0};
    }
    const double out = dot(ray, m_axes[2]);
    const double scale =
        (m_kind == Kind::Globe ? 1 : 2 / std::max(1 + out, 1e-3)) / radiansPerDegree;
    // A stereographic map ends 30 degrees past the great circle.
    return {scale * dot(ray, m_axes[0]), scale * dot(ray, m_axes[1]),
            m_kind == Kind::Globe ? out : out + 0.5};
}

Ray Projection::project(const Grid& grid, GridPoint point) const {
    return m_kind == Kind::GridAxes ? Ray{point.i * m_perCell.lon, point.j * m_perCell.lat, 1}
                                    : project(grid.position(point));
}

LonLat Projection::toMap(LonLat point) const {
    const Ray map = project(point);
    return map.z >= 0 ? LonLat{map.x, map.y} : LonLat{NAN, NAN};
}

LonLat Projection::toPoint(LonLat map) const {
    if (m_kind == Kind::Equirectangular)
        return map;
    if (m_kind == Kind::Mercator)
        return {map.lon, std::atan(std::sinh(map.lat * radiansPerDegree)) / radiansPerDegree};
    if (m_kind == Kind::Plane)
        return {map.lon * metresPerDegree, map.lat * metresPerDegree};
    if (m_kind == Kind::GridAxes)
        return Surface().toPoint(
            m_mesh->lattice().sample({map.lon / m_perCell.lon, map.lat / m_perCell.lat}).at);
    const double right = map.lon * radiansPerDegree;
    const double up = map.lat * radiansPerDegree;
    const double square = right * right + up * up;
    return Surface().toPoint((m_kind == Kind::Globe ? std::sqrt(1 - square) : 1 - square / 4) *
                                 m_axes[2] +
                             right * m_axes[0] + up * m_axes[1]);
}

} // namespace driftmap
