// Where each particle starts: uniform over the water in a disc on the sphere.
#pragma once

#include "compute/kernels/Coast.h"
#include "compute/kernels/Random.h"

namespace driftmap {

/// The cell and offset of a coordinate. False outside the domain.
DRIFTMAP_KERNEL bool placeAlong(const AxisView& axis, double degrees, int& cell, float& offset) {
    if (!(degrees >= axis.nodes[axis.first] && degrees <= axis.nodes[axis.last]))
        return false;
    const double guess = (degrees - axis.nodes[0]) / axis.meanStep;
    cell =
        static_cast<int>(lesser(greater(static_cast<float>(guess), static_cast<float>(axis.first)),
                                static_cast<float>(axis.last - 1)));
    while (degrees < axis.nodes[cell])
        --cell;
    while (cell + 1 < axis.last && degrees >= axis.nodes[cell + 1])
        ++cell;
    offset =
        lesser(static_cast<float>((degrees - axis.nodes[cell]) / axis.meanStep), axis.widths[cell]);
    return true;
}

DRIFTMAP_KERNEL Place placeAt(const GridView& grid, GridPoint point) {
    const int i = point.i < grid.x.last ? static_cast<int>(point.i) : grid.x.last - 1;
    const int j = point.j < grid.y.last ? static_cast<int>(point.j) : grid.y.last - 1;
    return {i, j, static_cast<float>(point.i - i) * grid.x.widths[i],
            static_cast<float>(point.j - j) * grid.y.widths[j]};
}

DRIFTMAP_KERNEL bool placeInDisc(const ReleaseJob& job, const Disc& disc, UniformPair draw,
                                 Place& place) {
    const GridView& grid = job.grid;
    const double versine = job.versine * draw.first; // equal areas are equal steps of this
    const double drop = grid.isPlane ? 0 : versine;
    const float bearing = 2 * std::numbers::pi_v<float> * draw.second;
    const Ray ray =
        (1 - drop) * disc.centre +
        sqrt(versine * (2 - drop)) * (sinf(bearing) * disc.east + cosf(bearing) * disc.north);
    if (grid.mesh.points != nullptr) {
        GridPoint point = disc.point;
        const bool isInside = grid.mesh.find(ray, point);
        place = placeAt(grid, point);
        return isInside;
    }
    const double outward = ray.x * disc.east.y - ray.y * disc.east.x;
    double lon = disc.lon + atan2(dot(ray, disc.east), outward) / radiansPerDegree;
    lon += lon < grid.x.nodes[0] ? 360 : (lon >= grid.x.nodes[0] + 360 ? -360 : 0);
    return placeAlong(grid.x, lon, place.i, place.x) &&
           placeAlong(grid.y, asin(ray.z) / radiansPerDegree, place.j, place.y);
}

DRIFTMAP_KERNEL void apply(const ReleaseJob& job, std::uint32_t index) {
    const Group group = job.batch.groups[index / job.batch.perGroup];
    const RandomKey key{job.randomSeed, group.randomKey,
                        job.batch.first + index % job.batch.perGroup};
    const Disc& disc = job.discs[group.seed];
    constexpr std::uint32_t mostDraws = 1 << 16;
    Place place{};
    bool found = false;
    for (std::uint32_t draw = 0; job.versine > 0 && !found && draw < mostDraws; ++draw)
        found = placeInDisc(job, disc, uniformPair(key, Purpose::Release, draw), place) &&
                job.water.isWet(group.slot, ownerOf<false>(job.grid, place));
    if (!found)
        place = placeAt(job.grid, disc.point);
    job.particles[index] = Particle(place, 0, 0, Status::Afloat, false);
}

} // namespace driftmap
