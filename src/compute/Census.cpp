#include "compute/Census.h"

#include <algorithm>

namespace driftmap {

Census::Census(const FieldCache& cache)
    : m_cache(cache), m_nodes(cache.backend(), cache.catalog().grid.nodeCount()),
      m_extent(cache.backend(), 1), m_members(cache.backend(), cache.members().size()) {
    clear();
}

void Census::clear(Status binned) {
    Backend& backend = m_cache.backend();
    const std::size_t columns = m_cache.grid().columns;
    if (m_box)
        backend.zero(m_nodes.data() + m_box->j * columns,
                     m_box->rows * columns * sizeof(std::uint32_t));
    else
        backend.zero(m_nodes.data(), m_nodes.bytes());
    backend.zero(m_extent.data(), m_extent.bytes());
    backend.zero(m_members.data(), m_members.bytes());
    m_binned = binned;
    m_particles = 0;
    m_box = Box{};
}

void Census::add(const Cloud& cloud, int onlySlot) {
    m_box.reset();
    m_cache.backend().run(CountJob{m_cache.grid(), cloud.batch(), cloud.particles().data(),
                                   m_binned, m_nodes.data(), m_extent.data(), m_members.data(),
                                   onlySlot});
    m_particles += cloud.batch().size() / (onlySlot < 0 ? 1 : std::ssize(m_members));
}

void Census::pool(const Team& team) {
    if (team.isAlone())
        return;
    Backend& backend = m_cache.backend();
    team.pool<std::uint32_t>(backend, m_extent.data(), 1, std::ranges::max);
    std::vector boxes{m_extent.download().front().box()};
    team.share(boxes);
    m_box = boxes.front();
    const std::size_t columns = m_cache.grid().columns;
    team.pool<std::uint32_t>(backend, m_nodes.data() + m_box->j * columns, m_box->rows * columns);
    team.pool<std::uint64_t>(backend, m_members.data(), m_members.size());
    m_particles = static_cast<std::int64_t>(team.sum(m_particles));
}

Box Census::box() const {
    if (!m_box)
        m_box = m_extent.download().front().box();
    return *m_box;
}

Tally Census::tally() const {
    const std::vector<MemberCounts> members = m_members.download();
    const std::int64_t perMember = m_particles / std::ssize(members);
    const auto shareOf = [&](auto count) {
        std::vector<std::uint64_t> counts(members.size());
        std::ranges::transform(members, counts.begin(), count);
        return Share::of(counts, perMember);
    };
    Tally tally{m_particles,
                shareOf(&MemberCounts::afloat),
                shareOf(&MemberCounts::beached),
                shareOf([&](const MemberCounts& member) {
                    return perMember - member.afloat - member.beached - member.unreleased;
                }),
                shareOf(&MemberCounts::touchedCoast),
                shareOf(&MemberCounts::unreleased)};
    for (const MemberCounts& member : members)
        tally.steps += member.steps;
    return tally;
}

GridImage Census::image() const {
    GridImage image(m_cache.backend(), box());
    const double sharePerParticle = 1 / static_cast<double>(std::max<std::int64_t>(m_particles, 1));
    m_cache.backend().run(ShareJob{m_nodes.data(), m_cache.grid().columns, image.box,
                                   sharePerParticle, image.values.data()});
    return image;
}

StepCounter::StepCounter(const FieldCache& cache)
    : m_cache(cache), m_extent(Buffer<Extent>::zeroed(cache.backend(), 1)),
      m_members(Buffer<MemberCounts>::zeroed(cache.backend(), cache.members().size())) {}

void StepCounter::add(BatchView batch, const Particle* particles) {
    // None is ever left waiting, so none is binned.
    m_cache.backend().run(CountJob{m_cache.grid(), batch, particles, Status::Waiting, nullptr,
                                   m_extent.data(), m_members.data(), -1});
}

std::uint64_t StepCounter::total() const {
    std::uint64_t steps = 0;
    for (const MemberCounts& member : m_members.download())
        steps += member.steps;
    return steps;
}

Share probe(const FieldCache& cache, std::span<const Cloud> clouds, Node node) {
    const auto counts = Buffer<unsigned long long>::zeroed(cache.backend(), cache.members().size());
    std::int64_t particles = 0;
    for (const Cloud& cloud : clouds) {
        cache.backend().run(ProbeJob{cache.grid(),
                                     cloud.batch(),
                                     cloud.particles().data(),
                                     {{node.i, node.j, 1, 1}, nullptr},
                                     counts.data()});
        particles += cloud.batch().size();
    }
    const auto found = counts.download();
    return Share::of(std::vector<std::uint64_t>(found.begin(), found.end()),
                     particles / std::ssize(found));
}

} // namespace driftmap
