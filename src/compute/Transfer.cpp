#include "compute/Transfer.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace driftmap {
namespace {

/// Near the golden section and with no factor in common, which spreads a lattice evenly.
std::uint32_t strideFor(std::uint32_t samples) {
    auto stride = static_cast<std::uint32_t>(std::lround(samples / std::numbers::phi));
    while (std::gcd(stride, samples) != 1)
        ++stride;
    return stride;
}

} // namespace

Plan advectionOf(Plan plan) {
    plan.start = std::min(plan.start, plan.instant(plan.duration));
    plan.backward = false;
    plan.seeds.clear();
    return plan;
}

Transfer::Transfer(const Plan& plan, std::shared_ptr<FieldCache> cache, bool keeps, Team team)
    : m_backward(plan.backward), m_keeps(keeps), m_team(team),
      m_advection(advectionOf(plan), std::move(cache)), m_steps(m_advection.cache()) {
    const Catalog& catalog = m_advection.cache().catalog();
    requireRecords(plan, catalog);
    m_times = m_bounds = outputTimes(m_advection.plan(), catalog.time, std::nullopt);
    if (m_backward)
        std::transform(m_bounds.rbegin(), m_bounds.rend(), m_times.begin(),
                       [&](Seconds bound) { return plan.duration - bound; });
}

std::shared_ptr<const Product> Transfer::matrix(std::size_t step) {
    if (step < m_kept.size())
        return m_kept[step];
    Backend& backend = m_advection.backend();
    const std::size_t interval = intervalOf(step);
    const Seconds length = m_bounds[interval + 1] - m_bounds[interval];
    if (!isSteady() || length != m_lastLength) {
        m_last.reset();
        const int builder = isSteady() ? 0 : static_cast<int>(step % m_team.size());
        SparseMatrix built = builder == 0 ? build(interval) : receive(builder);
        const std::size_t needed = 2 * built.values.bytes() * (steps() - step);
        if (m_keeps && !isSteady() && needed > backend.freeBytes() / 4 * 3)
            throw OutOfMemory(fmt::format("The transfer matrices need {} MB more, and {} MB are "
                                          "free. Shorten the duration, or use particles.",
                                          needed >> 20, backend.freeBytes() >> 20));
        m_last = backend.prepare(std::move(built), !m_backward);
        m_lastLength = length;
    }
    if (m_keeps && step == m_kept.size())
        m_kept.push_back(m_last);
    return m_last;
}

bool Transfer::isSteady() const {
    return std::ranges::all_of(m_advection.cache().records(), &TimeAxis::isSteady);
}

void Transfer::buildForLeader() {
    for (std::size_t step = m_team.rank(); step < steps() && !isSteady(); step += m_team.size()) {
        const SparseMatrix built = build(intervalOf(step));
        m_team.send(0, built.starts.download());
        m_team.send(0, built.indices.download());
        m_team.send(0, built.values.download());
    }
}

SparseMatrix Transfer::receive(int rank) const {
    Backend& backend = m_advection.backend();
    return {static_cast<int>(states() / 2), static_cast<int>(states()),
            Buffer(backend, m_team.receive<int>(rank)), Buffer(backend, m_team.receive<int>(rank)),
            Buffer(backend, m_team.receive<float>(rank))};
}

Buffer<Particle> Transfer::advect(Box band, std::size_t interval) {
    const Plan& plan = m_advection.plan();
    const auto samples = static_cast<std::uint32_t>(plan.particles);
    const BatchView batch =
        m_advection.batch(plan.particles * band.j * band.columns,
                          plan.particles * static_cast<std::int64_t>(band.area()));
    Buffer<Particle> particles(m_advection.backend(), batch.size());
    m_advection.backend().run(SowJob{m_advection.cache().grid(), batch, band, samples, false,
                                     strideFor(samples * batch.groupCount), particles.data()});
    const int last = m_advection.spanAt(m_bounds[interval + 1] - sameTime);
    for (int span = m_advection.spanAt(m_bounds[interval] + 2 * sameTime); span <= last; ++span) {
        AdvanceJob job = m_advection.jobInPlace(batch, span, particles.data());
        job.randomSeed += 0x9E3779B9U * interval; // each interval's samples count steps from 0
        m_advection.advance(job, span);
    }
    m_steps.add(batch, particles.data());
    return particles;
}

Transfer::Rows Transfer::rowsOf(Box band, const Buffer<Particle>& particles,
                                std::vector<int>& sizes) const {
    Backend& backend = m_advection.backend();
    const Grid& grid = m_advection.cache().catalog().grid;
    const Buffer<std::uint32_t> lists(backend, 2 * particles.size());
    const Buffer<std::uint32_t> listSizes(backend, band.area());
    const Destinations destinations{m_advection.cache().grid(),
                                    static_cast<std::uint32_t>(grid.nodeCount()),
                                    band,
                                    static_cast<std::uint32_t>(particles.size() / band.area()),
                                    particles.data(),
                                    lists.data(),
                                    lists.data() + particles.size(),
                                    listSizes.data()};
    backend.run(ListDestinationsJob{destinations});
    const std::vector<std::uint32_t> found = listSizes.download();
    band.forEach(
        [&](Node node) { sizes[grid.offset(node)] = static_cast<int>(found[band.offset(node)]); });
    std::vector<int> offsets(found.size() + 1);
    std::inclusive_scan(found.begin(), found.end(), offsets.begin() + 1);
    const Buffer starts(backend, offsets);
    Rows rows{Buffer<int>(backend, offsets.back()), Buffer<float>(backend, offsets.back())};
    backend.run(FillRowsJob{destinations, starts.data(), rows.indices.data(), rows.values.data()});
    return rows;
}

SparseMatrix Transfer::build(std::size_t interval) {
    Backend& backend = m_advection.backend();
    const Plan& plan = m_advection.plan();
    const Grid& grid = m_advection.cache().catalog().grid;
    const Box owners = grid.ownersInDomain();
    const std::int64_t perRow = plan.particles * std::ssize(plan.members) * owners.columns;
    requireRoomFor(perRow, backend);
    const auto rowsAtOnce = static_cast<int>(
        std::clamp<std::int64_t>(16 * backend.usualParticles() / perRow, 1, owners.rows));

    std::vector<int> sizes(grid.nodeCount());
    std::vector<Rows> pieces;
    std::size_t entries = 0;
    for (int j = owners.j; j < owners.j + owners.rows; j += rowsAtOnce) {
        const Box band = Box{0, j, owners.columns, rowsAtOnce}.within(owners);
        entries += pieces.emplace_back(rowsOf(band, advect(band, interval), sizes)).values.size();
    }
    if (entries > INT_MAX)
        throw OutOfMemory(
            "A transfer matrix has too many entries. Use fewer particles, or a part of the grid.");
    std::vector<int> starts(sizes.size() + 1);
    std::inclusive_scan(sizes.begin(), sizes.end(), starts.begin() + 1);
    SparseMatrix matrix{static_cast<int>(sizes.size()), static_cast<int>(states()),
                        Buffer(backend, starts), Buffer<int>(backend, entries),
                        Buffer<float>(backend, entries)};
    entries = 0;
    for (const Rows& rows : pieces) {
        backend.copy(matrix.indices.data() + entries, rows.indices.data(), rows.indices.bytes());
        backend.copy(matrix.values.data() + entries, rows.values.data(), rows.values.bytes());
        entries += rows.values.size();
    }
    return matrix;
}

} // namespace driftmap
