#include "compute/Backdrop.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// A round speed that all but the fastest hundredth of the nodes stay under.
float fullSpeedOf(const std::vector<float>& speeds) {
    std::vector<float> moving;
    for (std::size_t node = 0; node < speeds.size(); node += speeds.size() / 100'000 * 2 + 1) {
        if (speeds[node] > 0)
            moving.push_back(speeds[node]);
    }
    if (moving.empty())
        return 1;
    const auto fast = moving.begin() + std::ssize(moving) * 99 / 100;
    std::nth_element(moving.begin(), fast, moving.end());
    const float decade = std::pow(10.0F, std::floor(std::log10(*fast)));
    for (const float round : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 8.0F}) {
        if (round * decade >= *fast)
            return round * decade;
    }
    return 10 * decade;
}

/// A backdrop needs the whole grid, so on a large one it makes do with fewer members.
int membersShown(const FieldCache& cache) {
    constexpr std::size_t mostNodes = 1 << 21;
    return static_cast<int>(std::clamp<std::size_t>(mostNodes / cache.catalog().grid.nodeCount(), 1,
                                                    cache.members().size()));
}

/// Replaces the flow through each cell's first faces by the mean over its opposite faces.
void moveToCentres(std::vector<Velocity>& field, const Grid& grid) {
    const auto open = [](float face) { return std::isnan(face) ? 0 : face; };
    for (int j = 0; j < grid.y.cells(); ++j) {
        const float first = field[grid.offset({0, j})].u;
        for (int i = 0; i < grid.x.cells(); ++i) {
            Velocity& own = field[grid.offset({i, j})];
            own.u =
                (own.u + open(i + 1 == grid.x.size() ? first : field[grid.offset({i + 1, j})].u)) /
                2;
            own.v = (own.v + open(field[grid.offset({i, j + 1})].v)) / 2;
        }
    }
}

void fillTexels(Backdrop& backdrop, const Grid& grid) {
    const std::vector<float>& before = *backdrop.speedBefore;
    const std::vector<float>& after = *backdrop.speedAfter;
    const auto shade = [scale = 255 / backdrop.fullSpeed](float speed) {
        return static_cast<std::uint8_t>(std::min(speed * scale + 0.5F, 255.0F));
    };
    const auto isWater = [&](int i, int j) {
        if (grid.x.wraps())
            i = i < 0 ? grid.x.size() - 1 : (i == grid.x.size() ? 0 : i);
        return grid.owners().contains({i, j}) &&
               !std::isnan(before[grid.offset({i, j})] + after[grid.offset({i, j})]);
    };
    backdrop.texels.resize(grid.nodeCount());
    for (int j = 0; j < grid.y.size(); ++j) {
        for (int i = 0; i < grid.x.size(); ++i) {
            const std::size_t node = grid.offset({i, j});
            if (!std::isnan(before[node] + after[node]))
                backdrop.texels[node] = {shade(before[node]), shade(after[node]), 255, 0};
            else
                backdrop.texels[node].shores =
                    (isWater(i - 1, j) ? 1 : 0) + (isWater(i + 1, j) ? 2 : 0) +
                    (isWater(i, j - 1) ? 4 : 0) + (isWater(i, j + 1) ? 8 : 0);
        }
    }
}

} // namespace

std::shared_ptr<const std::vector<float>> BackdropMaker::speedAt(FieldCache& cache, int time) {
    if (m_speeds.contains(time))
        return m_speeds[time];
    const Grid& grid = cache.catalog().grid;
    constexpr std::size_t mostNodesKept = 1 << 26;
    if (m_speeds.size() > std::max<std::size_t>(2, mostNodesKept / grid.nodeCount()))
        m_speeds.erase(time - m_speeds.begin()->first > m_speeds.rbegin()->first - time
                           ? m_speeds.begin()
                           : std::prev(m_speeds.end()));

    const auto speeds = std::make_shared<std::vector<float>>(grid.nodeCount());
    const std::vector<Box> boxes = cache.tiles().tilesOf(grid.whole());
    const int members = membersShown(cache);
    std::vector<Velocity> field(grid.nodeCount());
    for (int slot = 0; slot < members; ++slot) {
        cache.inParallel(static_cast<int>(boxes.size()), [&](int index) {
            const Box box = boxes[index];
            const auto tile = cache.tiles().tile(cache.members()[slot], time, box);
            for (int j = box.j; j < box.j + box.rows; ++j)
                std::ranges::copy(tile->row(j, box), &field[grid.offset({box.i, j})]);
        });
        if (grid.staggered)
            moveToCentres(field, grid);
        std::ranges::transform(
            *speeds, field, speeds->begin(),
            [weight = 1 / static_cast<float>(members)](float sum, const Velocity& node) {
                return sum + weight * std::sqrt(node.u * node.u + node.v * node.v);
            });
    }
    return m_speeds[time] = speeds;
}

std::shared_ptr<const Backdrop> BackdropMaker::make(FieldCache& cache, const Span& span) {
    const auto before = speedAt(cache, span.before);
    const auto after = speedAt(cache, span.after);
    if (!m_backdrop || m_backdrop->speedBefore != before || m_backdrop->speedAfter != after) {
        Backdrop backdrop{before,
                          after,
                          m_backdrop ? m_backdrop->fullSpeed : fullSpeedOf(*before),
                          membersShown(cache),
                          {}};
        fillTexels(backdrop, cache.catalog().grid);
        m_backdrop = std::make_shared<const Backdrop>(std::move(backdrop));
    }
    return m_backdrop;
}

} // namespace driftmap
