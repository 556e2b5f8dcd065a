// Particles into the bins of a vertical section.
#pragma once

#include "compute/kernels/ChainJobs.h"
#include "compute/kernels/Maps.h"

namespace driftmap {

DRIFTMAP_KERNEL void apply(const SectionJob& job, std::uint32_t index) {
    const Particle particle = job.particles[index];
    const float depth =
        job.batch.isDeep ? job.batch.depthsOf(job.particles)[index].value : job.depth;
    if (!particle.is(Status::Afloat) || depth < job.top || depth > job.bottom)
        return;
    const Ray ray = rayOf(job.grid, particle.place());
    double nearest = job.reach * job.reach;
    double share = -1;
    for (int piece = 0; piece + 1 < job.cornerCount; ++piece) {
        const Ray way = job.corners[piece + 1] - job.corners[piece];
        const double along = dot(ray - job.corners[piece], way) / dot(way, way);
        const double inside = along < 0 ? 0 : (along > 1 ? 1 : along);
        const Ray apart = ray - job.corners[piece] - inside * way;
        if (!(dot(apart, apart) <= nearest))
            continue;
        nearest = dot(apart, apart);
        const bool isPastEnd =
            (piece == 0 && along < 0) || (piece + 2 == job.cornerCount && along > 1);
        share = isPastEnd
                    ? -1
                    : job.shares[piece] + inside * (job.shares[piece + 1] - job.shares[piece]);
    }
    const auto binOf = [](double part, int count) {
        return part < 1 ? static_cast<int>(part * count) : count - 1;
    };
    if (share >= 0)
        addAtomically(
            job.counts[binOf((depth - job.top) / (job.bottom - job.top), job.rows) * job.columns +
                       binOf(share, job.columns)],
            1U);
}

} // namespace driftmap
