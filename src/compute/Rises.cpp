#include "compute/Rises.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

RiseBand::RiseBand(TileCache& tiles, int member, int before, int after, bool backward, Box band)
    : m_tiles(tiles), m_catalog(tiles.source()->catalog()), m_sheets(m_catalog.levels.sheets()),
      m_member(member), m_times{before, after}, m_sign(backward ? -1 : 1), m_band(band) {
    const Grid& grid = m_catalog.grid;
    const int margin = m_catalog.levels.terrain && grid.staggered ? 1 : 0;
    m_around = band.joined({band.i - margin, band.j - margin, 1, 1}).within(grid.whole());
    if (m_catalog.levels.terrain)
        measureColumns(m_catalog.time.instants[after] - m_catalog.time.instants[before]);
}

std::size_t RiseBand::offsetOf(Node node) const {
    const int i = node.i == m_catalog.grid.x.size() ? 0 : node.i;
    return m_around.offset({std::max(i, m_around.i), std::max(node.j, m_around.j)});
}

std::vector<float> RiseBand::read(int time, int level, Field field) const {
    std::vector<Velocity> pairs(m_around.area());
    m_tiles.copy({m_member, time, level, field}, m_around, pairs);
    std::vector<float> values(pairs.size());
    std::ranges::transform(pairs, values.begin(), &Velocity::u);
    return values;
}

void RiseBand::measureColumns(Seconds interval) {
    const Grid& grid = m_catalog.grid;
    const std::vector<float> before = read(m_times[0], 0, Field::Surface);
    const std::vector<float> after = read(m_times[1], 0, Field::Surface);
    const int reach = grid.staggered ? 2 : 1; // a corner lies between four cells
    m_band.forEach([&](Node node) {
        float floor = 0;
        float surface = 0;
        float count = 0;
        Box{node.i + 1 - reach, node.j + 1 - reach, reach, reach}.forEach([&](Node cell) {
            if (const float own = m_catalog.levels.terrain->floorAt(grid, cell); !std::isnan(own)) {
                floor += own;
                surface += (before[offsetOf(cell)] + after[offsetOf(cell)]) / 2;
                ++count;
            }
        });
        m_floors.push_back(floor / std::max(count, 1.0F));
        m_surfaces.push_back(surface / std::max(count, 1.0F));
        // Depths count from the surface, so water that only rises with it keeps its own.
        const float rise = after[offsetOf(node)] - before[offsetOf(node)];
        m_surfaceRises.push_back(
            m_catalog.wName.empty() || rise == 0 ? 0 : rise / static_cast<float>(interval.count()));
    });
}

void RiseBand::fill(int sheet, bool hasLand, NodeRise* rises) {
    const Levels& levels = m_catalog.levels;
    const auto sinkingAt = [&](int time) {
        return m_catalog.wName.empty() ? std::vector<float>(m_around.area())
                                       : read(time, sheet, Field::Sinking);
    };
    const std::vector<float> before = sinkingAt(m_times[0]);
    const std::vector<float> after = sinkingAt(m_times[1]);
    const bool hasSteps = hasLand && !levels.terrain;
    if (hasSteps && m_shore.empty()) {
        m_shore = read(m_times[0], levels.surface, Field::Flow);
        std::ranges::transform(m_shore, read(m_times[1], levels.surface, Field::Flow),
                               m_shore.begin(), std::plus());
    }
    m_band.forEach([&](Node node) {
        const std::size_t from = offsetOf(node);
        const std::size_t at = m_band.offset(node);
        rises[at] = {{m_sign * (before[from] + (levels.terrain ? m_surfaceRises[at] : 0)),
                      m_sign * (after[from] - before[from])},
                     levels.terrain ? static_cast<float>(levels.depthOf(
                                          m_sheets[sheet], m_floors[at], m_surfaces[at]))
                                    : 0,
                     !hasSteps || std::isnan(m_shore[from]) ? 1.0F : 0.0F};
    });
}

} // namespace driftmap
