// A counting sort of each group's particles by where they are, so that neighbours in memory read
// the same part of the field. No result depends on the order, so that within a bin is left to
// chance.
#pragma once

#include "compute/kernels/Reductions.h"

namespace driftmap {

DRIFTMAP_KERNEL std::uint32_t& binOf(const Sorting& sorting, std::uint32_t index) {
    constexpr int side = Sorting::binsPerSide;
    const Place place = sorting.from[index].place();
    const auto along = [](int offset, int size) {
        return offset < 0 ? 0 : (offset >= size ? side - 1 : offset * side / size);
    };
    const int row = along(place.j - sorting.box.j, sorting.box.rows);
    const int column = along(place.i - sorting.box.i, sorting.box.columns);
    return sorting.bins[(index / sorting.batch.perGroup * side + row) * side + column];
}

DRIFTMAP_KERNEL void apply(const SortCountJob& job, std::uint32_t index) {
    addAtomically(binOf(job, index), 1U);
}

DRIFTMAP_KERNEL void apply(const SortOffsetJob& job, std::uint32_t group) {
    constexpr std::uint32_t bins = Sorting::binsPerSide * Sorting::binsPerSide;
    std::uint32_t offset = group * job.batch.perGroup;
    for (std::uint32_t bin = group * bins; bin < (group + 1) * bins; ++bin) {
        const std::uint32_t count = job.bins[bin];
        job.bins[bin] = offset;
        offset += count;
    }
}

DRIFTMAP_KERNEL void apply(const SortMoveJob& job, std::uint32_t index) {
    const std::uint32_t place = addAtomically(binOf(job, index), 1U);
    job.to[place] = job.from[index];
    job.batch.copyDepth(job.from, index, job.to, place);
    job.numbersTo[place] = job.batch.numberAt(index);
}

} // namespace driftmap
