#include "compute/TileCache.h"

#include "model/Errors.h"
#include "model/Scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// The start of the tile that holds a node.
int tileStart(int node, int origin, int size) {
    return node - ((node - origin) % size + size) % size;
}

} // namespace

TileCache::TileCache(std::shared_ptr<const FieldSource> source, FieldIndex usual,
                     std::size_t budgetBytes)
    : m_source(std::move(source)), m_usual(usual), m_shape(m_source->tile()) {
    m_slots.setBudget(budgetBytes);
}

std::vector<Box> TileCache::tilesOf(Box box) const {
    const Box whole = m_source->catalog().grid.whole();
    box = box.within(whole);
    std::vector<Box> tiles;
    for (int j = tileStart(box.j, m_shape.j, m_shape.rows); j < box.j + box.rows;
         j += m_shape.rows) {
        for (int i = tileStart(box.i, m_shape.i, m_shape.columns); i < box.i + box.columns;
             i += m_shape.columns)
            tiles.push_back(Box{i, j, m_shape.columns, m_shape.rows}.within(whole));
    }
    return tiles;
}

std::shared_ptr<const Tile> TileCache::tile(FieldIndex index, Box box) {
    if (m_source->catalog().members == 1)
        index.member = std::min(index.member, 0); // the other members are those of a forcing
    const auto slot = m_slots.slotFor({index, box.i, box.j}, box.area() * sizeof(Velocity));
    const std::scoped_lock lock(slot->loading);
    if (!slot->value) {
        Tile tile{box, std::vector<Velocity>(box.area())};
        readMember(*m_source, index, box, tile.nodes);
        slot->value = std::make_shared<const Tile>(std::move(tile));
    }
    return slot->value;
}

void TileCache::copy(FieldIndex index, Box box, std::span<Velocity> field) {
    for (const Box whole : tilesOf(box)) {
        const auto found = tile(index, whole);
        const Box part = whole.within(box);
        for (int j = part.j; j < part.j + part.rows; ++j)
            std::ranges::copy(found->row(j, part), &field[box.offset({part.i, j})]);
    }
}

void TileCache::requireData(int member, int time) {
    const Catalog& catalog = m_source->catalog();
    for (const Box box : tilesOf(catalog.grid.whole())) {
        const auto found = tile(member, time, box);
        if (std::ranges::any_of(found->nodes, [](Velocity node) { return !std::isnan(node.u); }))
            return;
    }
    throw InputError(
        fmt::format("{} of {} has only missing values at {}. Choose other members, other times or "
                    "another level.",
                    member == meanMember ? "A member" : fmt::format("Member {}", member),
                    catalog.title, catalog.time.calendar.format(catalog.time.instants[time])));
}

void TileCache::forget(const std::function<bool(int time)>& isPast) {
    m_slots.forget([&](const Key& key) { return isPast(std::get<FieldIndex>(key).time); });
}

} // namespace driftmap
