#include "compute/Water.h"

#include "model/DepthPlan.h"

#include <fmt/format.h>

#include <cmath>

namespace driftmap {
namespace {

struct Nearest {
    LonLat point;
    double metres = INFINITY;
};

Nearest nearestWaterIn(Box box, LonLat seed, FieldCache& cache, FieldIndex slice,
                       const Span& span) {
    const Grid& grid = cache.catalog().grid;
    const WaterMask water(cache, slice, span, box);
    Nearest nearest;
    for (int j = box.j; j < box.j + box.rows; ++j) {
        for (int i = box.i; i < box.i + box.columns; ++i) {
            if (!water.isWetInAll({i, j}))
                continue;
            const LonLat point = grid.position(grid.centreOf({i, j}));
            if (const double metres = grid.surface().metresBetween(seed, point);
                metres < nearest.metres)
                nearest = {
                    {grid.surface().isPlane ? point.lon : wrapLongitude(point.lon, seed.lon - 180),
                     point.lat},
                    metres};
        }
    }
    return nearest;
}

} // namespace

WaterMask::WaterMask(FieldCache& cache, FieldIndex slice, const Span& span, Box box,
                     std::size_t members, const Readers& readers)
    : m_box(box), m_members(std::min(members, cache.members().size())),
      m_words(view().wordOf(m_members, {box.i, box.j})) {
    cache.inParallel(static_cast<int>(m_members), [&](int slot) {
        if (!readers.members.holds(slot))
            return;
        const auto tileAt = [&](int time, Box tile) {
            return cache.tiles().tile(
                {cache.members()[slot], time, slice.level, slice.field, slice.depth}, tile);
        };
        for (const Box tile : cache.tiles().tilesOf(box)) {
            const auto before = tileAt(span.before, tile);
            const auto after = tileAt(span.after, tile);
            const Box part = tile.within(box);
            for (Node node{0, part.j}; node.j < part.j + part.rows; ++node.j) {
                for (node.i = part.i; node.i < part.i + part.columns; ++node.i) {
                    if (!std::isnan(before->nodes[tile.offset(node)].u +
                                    after->nodes[tile.offset(node)].u))
                        m_words[view().wordOf(slot, node)] |= view().bitOf(node);
                }
            }
        }
    });
    readers.team.pool(m_words, std::bit_or());
    readers.team.share(m_words);
}

bool WaterMask::isWetInAll(Node node) const {
    for (std::size_t slot = 0; slot < m_members; ++slot) {
        if (!view().isWet(slot, node))
            return false;
    }
    return true;
}

bool isWet(FieldCache& cache, const Span& span, Node node) {
    return WaterMask(cache, span, {node.i, node.j, 1, 1}).isWetInAll(node);
}

std::string describeSeedOnLand(const Shape& shape, FieldCache& cache, FieldIndex slice,
                               const Span& span) {
    const LonLat seed = shape.first();
    const Catalog& catalog = cache.catalog();
    const Grid& grid = catalog.grid;
    const Box domain = grid.ownersInDomain();
    // Ever wider discs, until the nearest water in one's box is also inside the disc.
    const CellSize cell = grid.cellSize(grid.locate(seed).value());
    Nearest nearest;
    for (double reach = 8 * cell.northMetres;; reach *= 3) {
        const Box box = grid.boxAround(seed, reach).within(domain);
        nearest = nearestWaterIn(box, seed, cache, slice, span);
        if (nearest.metres <= reach || box == domain)
            break;
    }
    const bool ocean = catalog.medium == Medium::Ocean;
    const Node owner = grid.owner(grid.locate(seed).value());
    const bool isTooDeep =
        ocean && WaterMask(cache, {0, 0, catalog.levels.surface}, span, {owner.i, owner.j, 1, 1})
                     .isWetInAll(owner);
    if (isTooDeep)
        return fmt::format(
            "The seed {} is below the sea floor in {}{}. Choose a shallower level{}.",
            shape.describe(), catalog.title,
            catalog.levels.terrain
                ? ", which is " + catalog.levels.formatDepth(floorUnder(seed, catalog)) +
                      " deep there"
                : "",
            std::isinf(nearest.metres)
                ? ""
                : fmt::format(", or move the seed {} to {:.7g},{:.7g}",
                              formatMetres(nearest.metres), nearest.point.lon, nearest.point.lat));
    const std::string fault =
        fmt::format("The seed {} is {} in {}.", shape.describe(),
                    ocean ? "on land" : "among missing values", catalog.title);
    if (!std::isinf(nearest.metres))
        return fmt::format("{} The nearest {} is {} away: move the seed to {:.7g},{:.7g}.", fault,
                           ocean ? "water" : "point with data", formatMetres(nearest.metres),
                           nearest.point.lon, nearest.point.lat);
    for (const int member : cache.members()) {
        cache.tiles().requireData(member, span.before);
        cache.tiles().requireData(member, span.after);
    }
    return fault + " No point has data in every member: choose other members.";
}

} // namespace driftmap
