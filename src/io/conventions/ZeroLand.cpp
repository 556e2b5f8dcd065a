#include "io/conventions/ZeroLand.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

bool isZero(const Velocity& node) {
    return (node.u == 0) & (node.v == 0);
}

} // namespace

std::vector<bool> ZeroLand::findLand(FieldIndex index, Box box) const {
    std::vector<bool> zero(box.area(), true);
    bool anythingMoves = false;
    std::vector<Velocity> field(box.area());
    for (const int time : {0, m_catalog.time.size() - 1}) {
        m_read({index.member, time, index.level}, box, field);
        for (std::size_t node = 0; node < field.size(); ++node) {
            zero[node] = zero[node] && isZero(field[node]);
            anythingMoves = anythingMoves || std::abs(field[node].u) + std::abs(field[node].v) > 0;
        }
    }
    std::vector<bool> land(box.area(), false);
    const std::size_t up = box.columns;
    for (std::size_t node = 0; anythingMoves && node + up + 1 < zero.size(); ++node) {
        if ((node + 1) % up != 0 && zero[node] && zero[node + 1] && zero[node + up] &&
            zero[node + up + 1])
            land[node] = land[node + 1] = land[node + up] = land[node + up + 1] = true;
    }
    return land;
}

void ZeroLand::apply(FieldIndex index, Box box, std::span<Velocity> field) const {
    if (std::ranges::count_if(field, isZero) < 4)
        return;
    const std::scoped_lock lock(m_mutex);
    auto& land = m_land[{index.member, index.level, box.i, box.j, box.columns, box.rows}];
    if (land.empty())
        land = findLand(index, box);
    for (std::size_t node = 0; node < field.size(); ++node) {
        if (isZero(field[node]) && land[node])
            field[node] = {NAN, NAN};
    }
}

} // namespace driftmap
