// Where each particle starts: evenly over the water of a disc, a line or a polygon; and when.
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

/// The longitude may be in any convention.
DRIFTMAP_KERNEL bool placeOnAxes(const GridView& grid, LonLat point, Place& place) {
    const double lon = point.lon - 360 * floor((point.lon - grid.x.nodes[0]) / 360);
    return placeAlong(grid.x, lon, place.i, place.x) &&
           placeAlong(grid.y, point.lat, place.j, place.y);
}

DRIFTMAP_KERNEL bool placeOnMesh(const GridView& grid, Ray ray, GridPoint guess, Place& place) {
    const bool isInside = grid.mesh.find(ray, guess);
    place = placeAt(grid, guess);
    return isInside;
}

DRIFTMAP_KERNEL bool placeInDisc(const ReleaseJob& job, const Seed& disc, UniformPair draw,
                                 Place& place) {
    const GridView& grid = job.grid;
    const double versine = job.versine * draw.first; // equal areas are equal steps of this
    const double drop = grid.surface.isPlane ? 0 : versine;
    const float bearing = 2 * std::numbers::pi_v<float> * draw.second;
    const Ray ray =
        (1 - drop) * disc.centre +
        sqrt(versine * (2 - drop)) * (sinf(bearing) * disc.east + cosf(bearing) * disc.north);
    if (grid.mesh.points != nullptr)
        return placeOnMesh(grid, ray, disc.point, place);
    const double outward = ray.x * disc.east.y - ray.y * disc.east.x;
    return placeOnAxes(grid,
                       {disc.lon + atan2(dot(ray, disc.east), outward) / radiansPerDegree,
                        asin(ray.z) / radiansPerDegree},
                       place);
}

DRIFTMAP_KERNEL bool placeInShape(const GridView& grid, const Seed& seed, UniformPair first,
                                  UniformPair second, Place& place) {
    LonLat point;
    if (!seed.shape.draw(first.first, first.second, second.first, second.second, point))
        return false;
    return grid.mesh.points != nullptr
               ? placeOnMesh(grid, grid.surface.toRay(point), seed.point, place)
               : placeOnAxes(grid, point, place);
}

/// Multiples of the golden ratio: however many of the first are taken, they are evenly spread.
DRIFTMAP_KERNEL double releaseSeconds(const Seed& seed, double overSeconds,
                                      std::uint32_t particle) {
    return seed.delay + overSeconds * (particle * 0x9E3779B9U * 0x1p-32);
}

DRIFTMAP_KERNEL void apply(const ReleaseJob& job, std::uint32_t index) {
    const Group group = job.batch.groups[index / job.batch.perGroup];
    const RandomKey key{job.randomSeed, group.randomKey,
                        job.batch.first + index % job.batch.perGroup};
    const Seed& seed = job.seeds[group.seed];
    const bool isDisc = seed.shape.count == 0;
    constexpr std::uint32_t mostDraws = 1 << 16;
    Place place{};
    bool found = false;
    for (std::uint32_t draw = 0; (job.versine > 0 || !isDisc) && !found && draw < mostDraws;
         ++draw) {
        const UniformPair pair = uniformPair(key, Purpose::Release, draw);
        found =
            (isDisc ? placeInDisc(job, seed, pair, place)
                    : placeInShape(job.grid, seed, pair,
                                   uniformPair(key, Purpose::Release, mostDraws + draw), place)) &&
            job.water.isWet(group.slot, ownerOf<false>(job.grid, place));
    }
    if (!found)
        place = placeAt(job.grid, seed.point);
    const bool isLater = releaseSeconds(seed, job.overSeconds, key.particle) > 0;
    job.particles[index] =
        Particle(place, 0, 0, isLater ? Status::Unreleased : Status::Afloat, false);
    if (job.batch.isDeep)
        job.batch.depthsOf(job.particles)[index] = job.depth;
}

DRIFTMAP_KERNEL void apply(const LaunchJob& job, std::uint32_t index) {
    const Particle particle = job.from[index];
    float time = job.startsSpan ? 0 : particle.time();
    Status status = particle.status();
    if (status == Status::Unreleased) {
        const Seed& seed = job.seeds[job.batch.groups[index / job.batch.perGroup].seed];
        const double release =
            releaseSeconds(seed, job.overSeconds, job.batch.first + job.batch.numberAt(index));
        time = greater(static_cast<float>(release - job.begin), 0);
        status = time <= job.stop ? Status::Afloat : status;
    }
    job.to[index] =
        Particle(particle.place(), time, particle.steps(), status, particle.touchedCoast());
    job.batch.copyDepth(job.from, index, job.to, index);
}

} // namespace driftmap
