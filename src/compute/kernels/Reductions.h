// Integer sums and bounds. They come out the same in any order, which makes the maps repeatable.
#pragma once

#include "compute/kernels/Jobs.h"

#include <atomic>

namespace driftmap {

/// Returns the total as it was.
template <class Count>
DRIFTMAP_KERNEL Count addAtomically(Count& total, Count more) {
#ifdef __CUDA_ARCH__
    return atomicAdd(&total, more);
#else
    return std::atomic_ref(total).fetch_add(more, std::memory_order_relaxed);
#endif
}

/// Bits that are set already, as they nearly always are, cost only a load that may be stale.
DRIFTMAP_KERNEL void setAtomically(std::uint32_t& word, std::uint32_t bits) {
#ifdef __CUDA_ARCH__
    if ((word & bits) == 0)
        atomicOr(&word, bits);
#else
    if (const std::atomic_ref shared(word); (shared.load(std::memory_order_relaxed) & bits) == 0)
        shared.fetch_or(bits, std::memory_order_relaxed);
#endif
}

DRIFTMAP_KERNEL void raiseAtomically(std::uint32_t& bound, std::uint32_t to) {
#ifdef __CUDA_ARCH__
    if (to > bound)
        atomicMax(&bound, to);
#else
    const std::atomic_ref shared(bound);
    for (std::uint32_t now = shared.load(std::memory_order_relaxed);
         now < to && !shared.compare_exchange_weak(now, to);) {
    }
#endif
}

DRIFTMAP_KERNEL void raiseAtomically(Extent& extent, const Extent& other) {
    raiseAtomically(extent.invertedFirstI, other.invertedFirstI);
    raiseAtomically(extent.invertedFirstJ, other.invertedFirstJ);
    raiseAtomically(extent.lastI, other.lastI);
    raiseAtomically(extent.lastJ, other.lastJ);
}

DRIFTMAP_KERNEL void include(Extent& extent, Node node) {
    const auto raise = [](std::uint32_t& bound, std::uint32_t to) {
        bound = to > bound ? to : bound;
    };
    raise(extent.invertedFirstI, ~static_cast<std::uint32_t>(node.i));
    raise(extent.invertedFirstJ, ~static_cast<std::uint32_t>(node.j));
    raise(extent.lastI, node.i);
    raise(extent.lastJ, node.j);
}

DRIFTMAP_KERNEL std::uint32_t keyOf(Node node) {
    return static_cast<std::uint32_t>(node.j) << 16 | static_cast<std::uint32_t>(node.i);
}

DRIFTMAP_KERNEL Node nodeOf(std::uint32_t key) {
    return {static_cast<int>(key & 0xffff), static_cast<int>(key >> 16)};
}

DRIFTMAP_KERNEL void includeAtomically(Extent& shared, Node node) {
    Extent own{};
    include(own, node);
    raiseAtomically(shared, own);
}

DRIFTMAP_KERNEL void noteWanted(Waiting& waiting, int layer) {
    raiseAtomically(waiting.invertedFirstLayer, ~static_cast<std::uint32_t>(layer));
    raiseAtomically(waiting.lastLayer, layer);
}

DRIFTMAP_KERNEL void noteWaiting(Waiting& waiting, Place place) {
    includeAtomically(waiting.extent, {place.i, place.j});
    raiseAtomically(waiting.invertedFirst, ~keyOf({place.i, place.j}));
}

} // namespace driftmap
