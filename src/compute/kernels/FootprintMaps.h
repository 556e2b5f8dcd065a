// From a footprint to its maps, and from particles to the centres of their groups.
#pragma once

#include "compute/kernels/AnalysisJobs.h"
#include "compute/kernels/Maps.h"
#include "compute/kernels/Visits.h"

namespace driftmap {

DRIFTMAP_KERNEL void apply(const FootprintExtentJob& job, std::uint32_t index) {
    if (job.footprint.invertedArrival[index] != 0)
        includeAtomically(*job.extent, job.grid.nodeAt(index));
}

DRIFTMAP_KERNEL double valueOf(const FootprintMapJob& job, std::size_t node) {
    const FootprintView& footprint = job.footprint;
    const double ticksPerHour = 3600.0 * footprint.ticksPerSecond;
    const double passage = job.followed > 0 ? footprint.passes[node] / job.followed : 0;
    const bool isShown = footprint.invertedArrival[node] != 0 && passage >= job.leastPassage;
    if (job.kind == MapKind::Passage)
        return passage;
    if (job.kind == MapKind::ArrivalTime)
        return isShown ? ~footprint.invertedArrival[node] / ticksPerHour : NAN;
    unsigned long long sum = 0;
    if (job.kind == MapKind::Exposure) {
        for (std::size_t copy = 0; copy < footprint.copies; ++copy)
            sum += footprint.residence[copy * footprint.nodeCount + node];
        return static_cast<double>(sum) / ticksPerHour / job.particles;
    }
    for (std::size_t word = 0; word * 32 < job.slotCount && isShown; ++word) {
        for (auto bits = footprint.members[word * footprint.nodeCount + node]; bits != 0;
             bits &= bits - 1)
            ++sum;
    }
    return static_cast<double>(sum) / job.slotCount;
}

DRIFTMAP_KERNEL void apply(const FootprintMapJob& job, std::uint32_t index) {
    job.image[index] = static_cast<float>(valueOf(job, job.grid.offset(job.box.nodeAt(index))));
}

DRIFTMAP_KERNEL void apply(const RehashJob& job, std::uint32_t index) {
    const VisitedTile* table = job.from + std::size_t{index} * job.fromSize;
    for (std::uint32_t entry = 1; entry < job.fromSize; ++entry) {
        if (table[entry].key != 0)
            remember(job.to + std::size_t{index} * job.toSize, job.toSize, table[entry].key,
                     table[entry].nodes);
    }
}

DRIFTMAP_KERNEL void apply(const CentreJob& job, std::uint32_t index) {
    const std::uint32_t group = index / job.tasksPerGroup();
    const std::uint32_t first = index % job.tasksPerGroup() * CentreJob::atOnce;
    const auto fixed = [](double value, double unit) {
        return static_cast<unsigned long long>(static_cast<long long>(value / unit));
    };
    CentreSums sums{};
    for (std::uint32_t number = first;
         number < first + CentreJob::atOnce && number < job.batch.perGroup; ++number) {
        const Particle particle = job.particles[group * job.batch.perGroup + number];
        if (!particle.is(Status::Afloat))
            continue;
        const GridPoint point = indicesOf(job.grid, particle.place());
        ++sums.count;
        sums.j += fixed(point.j, CentreSums::unit);
        if (job.grid.x.wraps) {
            const double angle = 2 * std::numbers::pi * point.i / job.grid.columns;
            sums.i += fixed(sin(angle), CentreSums::angleUnit);
            sums.turn += fixed(cos(angle), CentreSums::angleUnit);
        } else {
            sums.i += fixed(point.i, CentreSums::unit);
        }
    }
    const Group own = job.batch.groups[group];
    CentreSums& total = job.sums[own.seed * job.slotCount + own.slot];
    addAtomically(total.count, sums.count);
    addAtomically(total.i, sums.i);
    addAtomically(total.j, sums.j);
    addAtomically(total.turn, sums.turn);
}

} // namespace driftmap
