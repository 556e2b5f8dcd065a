// Pieces of the fields at one level, as read, in host memory.
#pragma once

#include "model/FieldSource.h"
#include "model/RecentSlots.h"

#include <functional>

namespace driftmap {

struct Tile {
    Box box;
    std::vector<Velocity> nodes;

    std::span<const Velocity> row(int j, Box part) const {
        return std::span(nodes).subspan(box.offset({part.i, j}), part.columns);
    }
};

/// Any thread may call. The tiles used longest ago go first when the budget is spent.
class TileCache {
public:
    TileCache(std::shared_ptr<const FieldSource> source, int level, std::size_t budgetBytes);

    const std::shared_ptr<const FieldSource>& source() const { return m_source; }

    /// The tiles that a box touches, row by row.
    std::vector<Box> tilesOf(Box box) const;

    /// `member` may be meanMember.
    std::shared_ptr<const Tile> tile(int member, int time, Box box);

    /// Fills one value for each node of any box.
    void copy(int member, int time, Box box, std::span<Velocity> field);

    /// Throws InputError if the member has only missing values at that time.
    void requireData(int member, int time);

    void forget(const std::function<bool(int time)>& isPast);

private:
    using Key = std::array<int, 4>; ///< time, member, and the tile's first node

    std::shared_ptr<const FieldSource> m_source;
    int m_level;
    Box m_shape;
    RecentSlots<Key, std::shared_ptr<const Tile>> m_slots;
};

} // namespace driftmap
