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

DRIFTMAP_KERNEL bool placeOf(const GridView& grid, double lon, double lat, Place& place) {
    const double west = grid.x.nodes[0];
    lon += lon < west ? 360 : (lon >= west + 360 ? -360 : 0);
    return placeAlong(grid.x, lon, place.i, place.x) && placeAlong(grid.y, lat, place.j, place.y);
}

DRIFTMAP_KERNEL bool placeInDisc(const ReleaseJob& job, const Disc& disc, UniformPair draw,
                                 Place& place) {
    const double versine = job.versine * draw.first; // equal areas are equal steps of this
    const double sinReach = sqrt(versine * (2 - versine));
    const float bearing = 2 * std::numbers::pi_v<float> * draw.second;
    const double east = sinReach * sinf(bearing);
    const double north = sinReach * cosf(bearing);
    const double outward = (1 - versine) * disc.cosLat - north * disc.sinLat;
    const double sinLat = (1 - versine) * disc.sinLat + north * disc.cosLat;
    return placeOf(job.grid, disc.lon + atan2(east, outward) / radiansPerDegree,
                   asin(sinLat) / radiansPerDegree, place);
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
        placeOf(job.grid, disc.lon, disc.lat, place);
    job.particles[index] = Particle(place, 0, 0, Status::Afloat, false);
}

} // namespace driftmap
