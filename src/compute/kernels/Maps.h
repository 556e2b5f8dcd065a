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

DRIFTMAP_KERNEL void include(MemberCounts& counts, const Particle& particle) {
    counts.afloat += particle.is(Status::Afloat) ? 1 : 0;
    counts.beached += particle.is(Status::Beached) ? 1 : 0;
    counts.touchedCoast += particle.touchedCoast() ? 1 : 0;
    counts.steps += particle.steps();
}

DRIFTMAP_KERNEL void addAtomically(MemberCounts& total, const MemberCounts& more) {
    addAtomically(total.afloat, more.afloat);
    addAtomically(total.beached, more.beached);
    addAtomically(total.touchedCoast, more.touchedCoast);
    addAtomically(total.steps, more.steps);
}

DRIFTMAP_KERNEL void apply(const ProbeJob& job, std::uint32_t index) {
    const Particle particle = job.particles[index];
    const Node owner = ownerOf(job.grid, particle);
    if (particle.is(Status::Afloat) && owner.i == job.node.i && owner.j == job.node.j)
        addAtomically(job.members[job.batch.groups[index / job.batch.perGroup].slot], 1ULL);
}

DRIFTMAP_KERNEL void apply(const ShareJob& job, std::uint32_t index) {
    const int column = static_cast<int>(index % job.width);
    const int row = static_cast<int>(index / job.width);
    const bool inBox = column < job.box.columns && row < job.box.rows;
    const std::uint32_t count =
        inBox ? job.nodes[(job.box.j + row) * job.columns + job.box.i + column] : 0;
    job.image[index] = static_cast<float>(count * job.sharePerParticle);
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
    const Particle particle = job.particles[isSorted ? index
                                                     : index % batch.groupCount * batch.perGroup +
                                                           index / batch.groupCount];
    const GridPoint point = indicesOf(particle.place(), job.grid.x.widths[particle.place().i],
                                      job.grid.y.widths[particle.place().j]);
    job.vertices[vertex] = {particle.is(Status::LeftDomain) ? -1 : static_cast<float>(point.i),
                            static_cast<float>(point.j)};
}

} // namespace driftmap
