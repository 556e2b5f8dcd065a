// Land that an ocean model stores as plain zeros.
#pragma once

#include "model/FieldSource.h"

#include <functional>
#include <map>
#include <mutex>

namespace driftmap {

/// Zeros are land where they fill a patch of at least 2 x 2 nodes at both the first and the last
/// time, unless the whole field is zero then. A lone zero is only still water. On a staggered grid,
/// where the values are of all the flow through a cell, one is enough.
class ZeroLand {
public:
    using Read = std::function<void(FieldIndex, Box, std::span<Velocity>)>;

    ZeroLand(const Catalog& catalog, Read readStored)
        : m_catalog(catalog), m_read(std::move(readStored)) {}

    /// Turns such zeros into NaN. Any thread may call it.
    void apply(FieldIndex index, Box box, std::span<Velocity> field) const;

private:
    bool anythingMoves(FieldIndex index) const;
    std::vector<bool> findLand(FieldIndex index, Box box) const;

    const Catalog& m_catalog;
    Read m_read;
    mutable std::mutex m_mutex;
    mutable std::map<std::array<int, 2>, bool> m_moves;             ///< by member and level
    mutable std::map<std::array<int, 6>, std::vector<bool>> m_land; ///< by member, level and box
};

} // namespace driftmap
