// What a particle's entry into a cell adds to the footprint. Doing it twice changes nothing.
#pragma once

#include "compute/kernels/Reductions.h"

namespace driftmap {

struct Visitor {
    static constexpr std::uint32_t notFollowed = ~0U;

    std::uint32_t slot;     ///< of the member that it started in
    std::uint32_t particle; ///< its place in the batch before any sorting
    std::uint32_t table;
};

/// Says whether the node is new to the table, which must have room.
DRIFTMAP_KERNEL bool remember(VisitedTile* table, std::uint32_t size, std::uint32_t key,
                              std::uint32_t nodes) {
    std::uint32_t place = (key * 0x9E3779B9U) >> 8;
    for (std::uint32_t tries = 0; tries < size; ++tries, ++place) {
        if ((place & (size - 1)) == 0)
            continue;
        VisitedTile& entry = table[place & (size - 1)];
        const VisitedTile found = entry;
        if (found.key != key && found.key != 0)
            continue;
        if ((found.nodes & nodes) != 0)
            return false;
        if (found.key == 0)
            ++table[0].nodes;
        entry = {key, found.nodes | nodes};
        break;
    }
    return true;
}

DRIFTMAP_KERNEL VisitedTile* tableOf(const FootprintView& footprint, const Visitor& visitor) {
    return footprint.visited + std::size_t{visitor.table} * footprint.tableSize;
}

DRIFTMAP_KERNEL bool isCrowded(const FootprintView& footprint, const Visitor& visitor) {
    return visitor.table != Visitor::notFollowed &&
           tableOf(footprint, visitor)[0].nodes > footprint.tableSize / 8 * 5;
}

/// `offset` is the node's in the maps, and `tick` counts from the start of the span.
DRIFTMAP_KERNEL void visit(const FootprintView& footprint, const Visitor& visitor, Node node,
                           std::uint32_t offset, std::uint32_t tick) {
    const std::uint32_t inverted = ~(footprint.firstTick + tick);
    raiseAtomically(footprint.invertedArrival[offset], inverted);
    setAtomically(footprint.members[std::size_t{visitor.slot / 32} * footprint.nodeCount + offset],
                  1U << visitor.slot % 32);
    if (footprint.invertedEntry != nullptr && footprint.zone.holds(node) &&
        footprint.invertedEntry[visitor.particle] == 0)
        footprint.invertedEntry[visitor.particle] = inverted;
    if (visitor.table != Visitor::notFollowed &&
        remember(tableOf(footprint, visitor), footprint.tableSize,
                 keyOf({node.i >> 3, node.j >> 2}) + 1, 1U << ((node.j & 3) * 8 + (node.i & 7))))
        addAtomically(footprint.passes[offset], 1U);
}

} // namespace driftmap
