#include "model/Projection.h"

#include <algorithm>

namespace driftmap {
Projection Projection::suiting(const Grid& grid) {
    Projection projection;
    if (grid.surface().isPlane)
        projection.m_kind = Kind::Plane;
    if (grid.surface().isPlane || grid.isRectilinear())
        return projection;

    const Lattice lattice = grid.mesh->lattice();
    const Lattice::Sample middle = lattice.sample(grid.middle());
    const Ray centre = unit(middle.at);
    double farthest = 1; // as the cosine of its angle
    for (const GridPoint point : grid.outline())
        farthest = std::min(farthest, dot(centre, unit(lattice.sample(point).at)));
    if (farthest < 0 || grid.x.wraps())
        return projection;
    // North is up, unless the pole is so near that it is up nowhere in particular.
    const Ray up = std::abs(centre.z) > farthest ? middle.alongJ : Ray{0, 0, 1};
    projection.m_kind = Kind::Stereographic;
    projection.m_centre = centre;
    projection.m_right = unit(cross(up, centre));
    projection.m_up = cross(centre, projection.m_right);
    return projection;
}

LonLat Projection::toMap(LonLat point) const {
    if (m_kind == Kind::Equirectangular)
        return point;
    if (m_kind == Kind::Plane)
        return {point.lon / metresPerDegree, point.lat / metresPerDegree};
    const Ray ray = Surface().toRay(point);
    const double scale = 2 / std::max(1 + dot(ray, m_centre), 1e-3) / radiansPerDegree;
    return {scale * dot(ray, m_right), scale * dot(ray, m_up)};
}

LonLat Projection::toPoint(LonLat map) const {
    if (m_kind == Kind::Equirectangular)
        return map;
    if (m_kind == Kind::Plane)
        return {map.lon * metresPerDegree, map.lat * metresPerDegree};
    const double right = map.lon * radiansPerDegree;
    const double up = map.lat * radiansPerDegree;
    return Surface().toPoint((1 - (right * right + up * up) / 4) * m_centre + right * m_right +
                             up * m_up);
}

} // namespace driftmap
