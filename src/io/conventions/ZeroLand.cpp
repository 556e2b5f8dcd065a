#include "io/conventions/ZeroLand.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

bool isZero(const Velocity& node) {
    return (node.u == 0) & (node.v == 0);
}

bool isMoving(const Velocity& node) {
    return std::abs(node.u) + std::abs(node.v) > 0;
}

} // namespace

bool ZeroLand::anythingMoves(FieldIndex index) const {
    const auto [known, isNew] = m_moves.try_emplace({index.member, index.level}, false);
    const Box whole = m_catalog.grid.whole();
    constexpr int rows = 64;
    for (int j = 0; isNew && !known->second && j < whole.rows; j += rows) {
        for (const int time : {0, m_catalog.time.size() - 1}) {
            const Box band = Box{0, j, whole.columns, rows}.within(whole);
            std::vector<Velocity> field(band.area());
            m_read({index.member, time, index.level}, band, field);
            known->second = known->second || std::ranges::any_of(field, isMoving);
        }
    }
    return known->second;
}

std::vector<bool> ZeroLand::findLand(FieldIndex index, Box box) const {
    std::vector<bool> zero(box.area(), true);
    std::vector<Velocity> field(box.area());
    for (const int time : {0, m_catalog.time.size() - 1}) {
        m_read({index.member, time, index.level}, box, field);
        for (std::size_t node = 0; node < field.size(); ++node)
            zero[node] = zero[node] && isZero(field[node]);
        if (std::ranges::any_of(field, isMoving))
            m_moves[{index.member, index.level}] = true;
    }
    std::vector<bool> land(box.area(), false);
    if (m_catalog.grid.staggered)
        return std::ranges::count(zero, true) > 0 && anythingMoves(index) ? zero : land;
    const std::size_t up = box.columns;
    for (std::size_t node = 0; node + up + 1 < zero.size(); ++node) {
        if ((node + 1) % up != 0 && zero[node] && zero[node + 1] && zero[node + up] &&
            zero[node + up + 1] && anythingMoves(index))
            land[node] = land[node + 1] = land[node + up] = land[node + up + 1] = true;
    }
    return land;
}

void ZeroLand::apply(FieldIndex index, Box box, std::span<Velocity> field) const {
    // Each row of a patch has two zeros, unless the patch lies across the box's side.
    bool mayHoldPatch = false;
    for (int row = 0; row < box.rows && !mayHoldPatch; ++row) {
        const auto nodes = field.subspan(static_cast<std::size_t>(row) * box.columns, box.columns);
        int zeros = 0;
        for (const Velocity& node : nodes)
            zeros += std::abs(node.u) + std::abs(node.v) == 0 ? 1 : 0; // in a form that vectorises
        mayHoldPatch = zeros > (m_catalog.grid.staggered ? 0 : 1) ||
                       (zeros == 1 && (isZero(nodes.front()) || isZero(nodes.back())));
    }
    if (!mayHoldPatch)
        return;
    const Box around = m_catalog.grid.staggered ? box : box.grown(1).within(m_catalog.grid.whole());
    std::unique_lock lock(m_mutex);
    auto& land = m_land[{index.member, index.level, box.i, box.j, box.columns, box.rows}];
    if (land.empty())
        land = findLand(index, around);
    lock.unlock();
    for (Node node{0, box.j}; node.j < box.j + box.rows; ++node.j) {
        for (node.i = box.i; node.i < box.i + box.columns; ++node.i) {
            if (Velocity& value = field[box.offset(node)];
                isZero(value) && land[around.offset(node)])
                value = {NAN, NAN};
        }
    }
}

} // namespace driftmap
