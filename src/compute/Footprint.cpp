#include "compute/Footprint.h"

#include <algorithm>
#include <bit>

namespace driftmap {

Footprint::Footprint(const FieldCache& cache, const Plan& plan, bool countsPassage, ZoneView zone)
    : m_cache(cache), m_followedPerGroup(countsPassage ? plan.followed() : 0) {
    Backend& backend = cache.backend();
    const std::size_t nodes = cache.catalog().grid.nodeCount();
    constexpr std::size_t mostResidences = 1 << 23;
    const std::size_t copies = std::min(std::bit_ceil<std::size_t>(backend.contenders()),
                                        std::bit_floor(mostResidences / nodes | 1));
    m_residence = Buffer<unsigned long long>::zeroed(backend, copies * nodes);
    m_words = Buffer<std::uint32_t>::zeroed(backend, nodes * (2 + (plan.members.size() + 31) / 32));
    m_view.residence = m_residence.data();
    m_view.copies = static_cast<std::uint32_t>(copies);
    m_view.nodeCount = static_cast<std::uint32_t>(nodes);
    m_view.invertedArrival = m_words.data();
    m_view.passes = m_words.data() + nodes;
    m_view.members = m_words.data() + 2 * nodes;
    m_view.zone = zone;
    m_view.ticksPerSecond = std::ldexp(1.0F, 29 - std::ilogb(plan.duration.count()));
}

void Footprint::pool(const Team& team) {
    if (team.isAlone())
        return;
    Backend& backend = m_cache.backend();
    const std::size_t nodes = m_view.nodeCount;
    auto residence = m_residence.download(0, nodes);
    for (; m_view.copies > 1; --m_view.copies)
        std::ranges::transform(residence, m_residence.download((m_view.copies - 1) * nodes, nodes),
                               residence.begin(), std::plus());
    team.pool(residence);
    backend.upload(m_residence.data(), residence.data(), nodes * sizeof(residence.front()));
    team.pool<std::uint32_t>(backend, m_view.invertedArrival, nodes, std::ranges::max);
    team.pool<std::uint32_t>(backend, m_view.passes, nodes);
    team.pool<std::uint32_t>(backend, m_view.members, m_words.size() - 2 * nodes, std::bit_or());
    m_particles = team.sum(m_particles);
    m_followed = team.sum(m_followed);
}

GridImage Footprint::map(MapKind kind, double leastPassage) const {
    Backend& backend = m_cache.backend();
    const Box whole = m_cache.catalog().grid.whole();
    const auto extent = Buffer<Extent>::zeroed(backend, 1);
    backend.run(FootprintExtentJob{m_view, whole, extent.data()});
    GridImage image(backend, extent.download().front().box());
    backend.run(FootprintMapJob{m_view, whole, kind,
                                static_cast<std::uint32_t>(m_cache.members().size()),
                                static_cast<double>(m_particles), static_cast<double>(m_followed),
                                leastPassage, image.box, image.values.data()});
    return image;
}

Trail::Trail(Footprint& footprint, BatchView batch)
    : m_backend(footprint.m_cache.backend()), m_view(footprint.m_view) {
    m_view.followed =
        std::clamp<std::int64_t>(footprint.m_followedPerGroup - batch.first, 0, batch.perGroup);
    m_tables = m_view.followed * batch.groupCount;
    m_view.tableSize = 32;
    m_visited = Buffer<VisitedTile>::zeroed(m_backend, std::size_t{m_tables} * m_view.tableSize);
    m_view.visited = m_visited.data();
    if (m_view.zone.box.area() > 0) {
        m_entries = Buffer<std::uint32_t>::zeroed(m_backend, batch.size());
        m_view.invertedEntry = m_entries.data();
    }
    footprint.m_particles += batch.size();
    footprint.m_followed += m_tables;
}

FootprintView Trail::viewFor(const Span& span) const {
    FootprintView view = m_view;
    view.firstTick = static_cast<std::uint32_t>(span.begin.count() * view.ticksPerSecond);
    return view;
}

void Trail::makeRoom() {
    const std::uint32_t size = 2 * m_view.tableSize;
    auto larger = Buffer<VisitedTile>::zeroed(m_backend, std::size_t{m_tables} * size);
    m_backend.run(RehashJob{m_visited.data(), m_view.tableSize, larger.data(), size, m_tables});
    m_visited = std::move(larger);
    m_view.visited = m_visited.data();
    m_view.tableSize = size;
}

std::vector<Seconds> Trail::entries() const {
    std::vector<Seconds> times(m_entries.size());
    std::ranges::transform(m_entries.download(), times.begin(), [&](std::uint32_t inverted) {
        return Seconds(inverted == 0 ? HUGE_VAL : 1.0 * ~inverted / m_view.ticksPerSecond);
    });
    return times;
}

} // namespace driftmap
