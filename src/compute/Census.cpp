#include "compute/Census.h"

#include <algorithm>
#include <bit>

namespace driftmap {

std::vector<SharePyramid::Level> SharePyramid::levels() const {
    std::vector<Level> all{{width, height, 0}};
    for (Level last = all.back(); last.width > 1 || last.height > 1; last = all.back())
        all.push_back({std::max(1, last.width / 2), std::max(1, last.height / 2),
                       last.offset + static_cast<std::size_t>(last.width) * last.height});
    return all;
}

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

void Census::add(const Cloud& cloud) {
    m_box.reset();
    m_cache.backend().run(CountJob{m_cache.grid(), cloud.batch(), cloud.particles().data(),
                                   m_binned, m_nodes.data(), m_extent.data(), m_members.data()});
    m_particles += cloud.batch().size();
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
    Tally tally{m_particles, shareOf(&MemberCounts::afloat), shareOf(&MemberCounts::beached),
                shareOf([&](const MemberCounts& member) {
                    return perMember - member.afloat - member.beached;
                }),
                shareOf(&MemberCounts::touchedCoast)};
    for (const MemberCounts& member : members)
        tally.steps += member.steps;
    return tally;
}

ShareJob Census::shareJob(int width, int height, float* image) const {
    const double sharePerParticle = 1 / static_cast<double>(std::max<std::int64_t>(m_particles, 1));
    return {m_nodes.data(), m_cache.grid().columns, box(), sharePerParticle, image, width, height};
}

ShareMap Census::map() const {
    const Box used = box();
    const Buffer<float> shares(m_cache.backend(), used.area());
    m_cache.backend().run(shareJob(used.columns, used.rows, shares.data()));
    return {used, shares.download()};
}

SharePyramid Census::pyramid() const {
    // A floor on the size keeps the texture from being made anew as a young cloud grows.
    const auto side = [](int nodes) {
        return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(nodes, 128))));
    };
    Backend& backend = m_cache.backend();
    SharePyramid pyramid{box(), side(box().columns), side(box().rows), {}};
    const auto levels = pyramid.levels();
    pyramid.texels = Buffer<float>(backend, levels.back().offset + 1);
    float* texels = pyramid.texels.data();
    backend.run(shareJob(pyramid.width, pyramid.height, texels));
    for (std::size_t level = 1; level < levels.size(); ++level) {
        const auto& from = levels[level - 1];
        const auto& to = levels[level];
        backend.run(HalveJob{texels + from.offset, from.width, from.height, texels + to.offset,
                             to.width, to.height});
    }
    return pyramid;
}

Share probe(const FieldCache& cache, std::span<const Cloud> clouds, Node node) {
    const Buffer<unsigned long long> counts(cache.backend(), cache.members().size());
    cache.backend().zero(counts.data(), counts.bytes());
    std::int64_t particles = 0;
    for (const Cloud& cloud : clouds) {
        cache.backend().run(
            ProbeJob{cache.grid(), cloud.batch(), cloud.particles().data(), node, counts.data()});
        particles += cloud.batch().size();
    }
    const auto found = counts.download();
    return Share::of(std::vector<std::uint64_t>(found.begin(), found.end()),
                     particles / std::ssize(found));
}

} // namespace driftmap
