// Pieces of the fields as read, in host memory.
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
    /// `usual` says which field is meant where only a member and a time are given.
    TileCache(std::shared_ptr<const FieldSource> source, FieldIndex usual, std::size_t budgetBytes);

    const std::shared_ptr<const FieldSource>& source() const { return m_source; }

    /// The tiles that a box touches, row by row.
    std::vector<Box> tilesOf(Box box) const;

    /// `member` may be meanMember.
    std::shared_ptr<const Tile> tile(int member, int time, Box box) {
        return tile(indexOf(member, time), box);
    }
    std::shared_ptr<const Tile> tile(FieldIndex index, Box box);

    /// Fills one value for each node of any box.
    void copy(int member, int time, Box box, std::span<Velocity> field) {
        copy(indexOf(member, time), box, field);
    }
    void copy(FieldIndex index, Box box, std::span<Velocity> field);

    /// Throws InputError if the member has only missing values at that time.
    void requireData(int member, int time);

    void forget(const std::function<bool(int time)>& isPast);

private:
    using Key = std::tuple<FieldIndex, int, int>; ///< with the tile's first node

    FieldIndex indexOf(int member, int time) const {
        return {member, time, m_usual.level, m_usual.field, m_usual.depth};
    }

    std::shared_ptr<const FieldSource> m_source;
    FieldIndex m_usual;
    Box m_shape;
    RecentSlots<Key, std::shared_ptr<const Tile>> m_slots;
};

} // namespace driftmap
