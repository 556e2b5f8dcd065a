// From particles to counts, shares, mip levels and vertices, one element at a time.
#pragma once

#include "compute/kernels/Coast.h"
#include "compute/kernels/Reductions.h"

namespace driftmap {

DRIFTMAP_KERNEL Node ownerOf(const GridView& grid, const Particle& particle) {
    return grid.even ? ownerOf<true>(grid, particle.place())
                     : ownerOf<false>(grid, particle.place());
}

DRIFTMAP_KERNEL GridPoint indicesOf(Place place, float width, float height) {
    return {place.i + static_cast<double>(place.x / width),
            place.j + static_cast<double>(place.y / height)};
}

DRIFTMAP_KERNEL GridPoint indicesOf(const GridView& grid, Place place) {
    return indicesOf(place, grid.x.widths[place.i], grid.y.widths[place.j]);
}

DRIFTMAP_KERNEL Ray rayOf(const GridView& grid, Place place) {
    if (grid.mesh.points == nullptr)
        return grid.surface.toRay({grid.x.nodes[place.i] + place.x * grid.x.meanStep,
                                   grid.y.nodes[place.j] + place.y * grid.y.meanStep});
    const Ray ray = grid.mesh.sample(indicesOf(grid, place)).at;
    return grid.surface.isPlane ? ray : unit(ray);
}

DRIFTMAP_KERNEL void include(MemberCounts& counts, const Particle& particle) {
    counts.afloat += particle.is(Status::Afloat) ? 1 : 0;
    counts.beached += particle.is(Status::Beached) ? 1 : 0;
    counts.unreleased += particle.is(Status::Unreleased) ? 1 : 0;
    counts.touchedCoast += particle.touchedCoast() ? 1 : 0;
    counts.steps += particle.steps();
}

DRIFTMAP_KERNEL void addAtomically(MemberCounts& total, const MemberCounts& more) {
    addAtomically(total.afloat, more.afloat);
    addAtomically(total.beached, more.beached);
    addAtomically(total.unreleased, more.unreleased);
    addAtomically(total.touchedCoast, more.touchedCoast);
    addAtomically(total.steps, more.steps);
}

DRIFTMAP_KERNEL void apply(const ProbeJob& job, std::uint32_t index) {
    const Particle particle = job.particles[index];
    if (particle.is(Status::Afloat) && job.zone.holds(ownerOf(job.grid, particle)) &&
        job.batch.isMapped(job.particles, index))
        addAtomically(job.members[job.batch.groups[index / job.batch.perGroup].slot], 1ULL);
}

DRIFTMAP_KERNEL void apply(const ShareJob& job, std::uint32_t index) {
    const Node node = job.box.nodeAt(index);
    job.image[index] =
        static_cast<float>(job.nodes[node.j * job.columns + node.i] * job.sharePerParticle);
}

DRIFTMAP_KERNEL void apply(const CopyJob& job, std::uint32_t index) {
    const Node node = job.box.nodeAt(index);
    const float value = job.fromBox.contains(node) ? job.from[job.fromBox.offset(node)] : NAN;
    job.image[index] = std::isnan(value) ? job.blank : value;
}

/// Keeps the largest of four, where a mean would fade a plume that is one cell wide.
DRIFTMAP_KERNEL void apply(const HalveJob& job, std::uint32_t index) {
    const int column = static_cast<int>(index % job.width);
    const int row = static_cast<int>(index / job.width);
    const int right = job.fromWidth > job.width ? 1 : 0;
    const int up = job.fromHeight > job.height ? job.fromWidth : 0;
    const int first = 2 * (row * job.fromWidth + column);
    job.image[index] = greater(greater(job.from[first], job.from[first + right]),
                               greater(job.from[first + up], job.from[first + up + right]));
}

DRIFTMAP_KERNEL void apply(const VertexJob& job, std::uint32_t index) {
    const BatchView& batch = job.batch;
    const bool isSorted = batch.numbers != nullptr;
    const std::uint32_t vertex =
        isSorted ? batch.numbers[index] * batch.groupCount + index / batch.perGroup : index;
    if (vertex >= job.count)
        return;
    const std::uint32_t at =
        isSorted ? index : index % batch.groupCount * batch.perGroup + index / batch.groupCount;
    const Particle particle = job.particles[at];
    const GridPoint point = indicesOf(job.grid, particle.place());
    const bool isDrawn = particle.is(Status::Afloat) || particle.is(Status::Beached);
    job.vertices[vertex] = {isDrawn ? static_cast<float>(point.i) : -1, static_cast<float>(point.j),
                            batch.isDeep ? batch.depthsOf(job.particles)[at].value : job.depth,
                            static_cast<float>(particle.steps())};
}

} // namespace driftmap
