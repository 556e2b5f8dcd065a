#include "compute/Cloud.h"

#include "compute/kernels/Maps.h"

#include <algorithm>

namespace driftmap {

Cloud::Cloud(Forecast& forecast, std::int64_t first, std::int64_t perGroup, int checkpoints)
    : m_forecast(forecast),
      m_batch(forecast.batch(first, perGroup)), m_slots{0, static_cast<int>(
                                                               forecast.plan().members.size())},
      m_spansPerCheckpoint(static_cast<int>(forecast.spans().size()) / (checkpoints + 1) + 1) {}

Cloud Cloud::ownPartOf(Forecast& forecast) {
    Cloud cloud(forecast, 0, 0);
    cloud.m_batch = forecast.ownBatch();
    cloud.m_slots = forecast.portion().members;
    cloud.m_isPart = !forecast.team().isAlone();
    return cloud;
}

BatchView Cloud::batch() const {
    BatchView view = m_batch;
    view.numbers = m_state.numbers ? m_state.numbers->data() : nullptr;
    return view;
}

int Cloud::checkpointBefore(Seconds elapsed) const {
    const auto after = m_checkpoints.upper_bound(m_forecast.spanAt(elapsed));
    return after == m_checkpoints.begin() ? 0 : std::prev(after)->first;
}

bool Cloud::canContinueTo(Seconds elapsed) const {
    return m_state.particles && m_elapsed <= elapsed && checkpointBefore(elapsed) <= m_span;
}

void Cloud::restart(Seconds elapsed) {
    const int span = checkpointBefore(elapsed);
    if (span > 0) {
        m_state = m_checkpoints.at(span);
    } else {
        m_state = {std::make_shared<Buffer<Particle>>(m_forecast.backend(), m_batch.storage()),
                   nullptr};
        m_forecast.release().scatter(m_batch, m_state.particles->data());
    }
    m_span = span;
    m_spanBegun = false;
    m_showsCopy = false;
    m_elapsed = m_forecast.spans()[span].begin;
}

void Cloud::sort() {
    constexpr std::uint32_t bins = Sorting::binsPerSide * Sorting::binsPerSide;
    if (m_forecast.widelySpreadOver().area() == 0 || m_batch.perGroup < 8 * bins)
        return;
    Backend& backend = m_forecast.backend();
    const auto counts =
        Buffer<std::uint32_t>::zeroed(backend, std::size_t{bins} * m_batch.groupCount);
    const State sorted{std::make_shared<Buffer<Particle>>(backend, m_batch.storage()),
                       std::make_shared<Buffer<std::uint32_t>>(backend, m_batch.size())};
    const Sorting sorting{batch(),
                          m_forecast.widelySpreadOver(),
                          counts.data(),
                          m_state.particles->data(),
                          sorted.particles->data(),
                          sorted.numbers->data()};
    backend.run(SortCountJob{sorting});
    backend.run(SortOffsetJob{sorting});
    backend.run(SortMoveJob{sorting});
    m_state = sorted;
}

void Cloud::advanceState(AdvanceJob job) {
    const State from = m_state;
    if (const auto saved = m_checkpoints.find(m_span);
        saved != m_checkpoints.end() && saved->second.particles == from.particles)
        m_state.particles =
            std::make_shared<Buffer<Particle>>(m_forecast.backend(), m_batch.storage());
    job.from = from.particles->data();
    job.to = m_state.particles->data();
    job.startsSpan = !m_spanBegun;
    m_forecast.advance(job, m_span, m_trail, m_slots);
    m_spanBegun = true;
}

bool Cloud::stepToward(Seconds elapsed) {
    elapsed = std::min(elapsed, m_forecast.spans().back().end);
    if (!canContinueTo(elapsed))
        restart(elapsed);
    if (m_elapsed == elapsed)
        return true;

    const Span& span = m_forecast.spans()[m_span];
    constexpr int spansBetweenSorts = 60; // eddies take weeks to mix a bin with its neighbours
    if (!m_spanBegun && m_span % spansBetweenSorts == 0)
        sort();
    AdvanceJob job = m_forecast.jobFor(batch(), m_span);
    if (elapsed >= span.end) {
        advanceState(job);
        m_elapsed = span.end;
        m_spanBegun = false;
        m_showsCopy = false;
        if (++m_span % m_spansPerCheckpoint == 0)
            m_checkpoints[m_span] = m_state;
        return m_elapsed == elapsed;
    }

    if (m_copy.size() == 0)
        m_copy = Buffer<Particle>(m_forecast.backend(), m_batch.storage());
    job.stop = static_cast<float>((elapsed - span.begin).count());
    advanceState(job);
    job.from = m_state.particles->data();
    job.to = m_copy.data();
    job.startsSpan = false;
    job.end = job.stop;
    // Only at the very end is the part step one that the particles really take.
    m_forecast.advance(job, m_span, elapsed >= m_forecast.plan().duration ? m_trail : nullptr,
                       m_slots);
    m_elapsed = elapsed;
    m_showsCopy = true;
    return true;
}

void Cloud::moveTo(Seconds elapsed) {
    while (!stepToward(elapsed)) {
    }
}

Cloud::Stored Cloud::stored(std::size_t first, std::size_t count) const {
    Stored found{particles().download(first, count),
                 std::vector<Depth>(m_batch.isDeep ? count : 0)};
    if (m_batch.isDeep)
        m_forecast.backend().download(found.depths.data(),
                                      m_batch.depthsOf(particles().data()) + first,
                                      count * sizeof(Depth));
    if (!m_state.numbers)
        return found;
    const std::vector<std::uint32_t> numbers = m_state.numbers->download(first, count);
    const auto unsort = [&](auto& values) {
        const auto sorted = values;
        for (std::size_t index = 0; index < sorted.size(); ++index)
            values[index - index % m_batch.perGroup + numbers[index]] = sorted[index];
    };
    unsort(found.particles);
    unsort(found.depths);
    return found;
}

std::uint32_t Cloud::groupAt(std::size_t place, Slots some) const {
    return place / some.count * m_forecast.plan().members.size() + some.first + place % some.count;
}

void Cloud::asWhole(const std::function<void(const Cloud&)>& take) const {
    if (!m_isPart)
        return take(*this);
    const Team& team = m_forecast.team();
    Stored part = stored(0, m_batch.size());
    if (!team.leads()) {
        team.send(0, part.particles);
        return team.send(0, part.depths);
    }
    const Plan& plan = m_forecast.plan();
    Backend& backend = m_forecast.backend();
    Cloud whole(m_forecast, 0, plan.particles);
    whole.m_elapsed = m_elapsed;
    whole.m_state.particles = std::make_shared<Buffer<Particle>>(backend, whole.m_batch.storage());
    Particle* all = whole.m_state.particles->data();
    for (int rank = 0; rank < team.size(); ++rank) {
        if (rank > 0)
            part = {team.receive<Particle>(rank), team.receive<Depth>(rank)};
        const Portion portion = team.portionOf(rank, plan, plan.particles);
        const auto place = [&]<class T>(const std::vector<T>& values, T* into) {
            for (std::size_t group = 0; group * portion.count < values.size(); ++group)
                backend.upload(into + groupAt(group, portion.members) * plan.particles +
                                   portion.first,
                               &values[group * portion.count], portion.count * sizeof(T));
        };
        place(part.particles, all);
        place(part.depths, whole.m_batch.depthsOf(all));
    }
    take(whole);
}

void Cloud::eachPiece(const std::function<void(std::span<const Located>)>& take) const {
    const Grid& grid = m_forecast.cache().catalog().grid;
    const std::size_t perGroup = m_batch.perGroup;
    const std::size_t atOnce = ((1 << 16) / perGroup + 1) * perGroup; // whole groups
    for (std::size_t first = 0; first < m_batch.size(); first += atOnce) {
        const Stored some = stored(first, std::min(atOnce, m_batch.size() - first));
        std::vector<Located> piece(some.particles.size());
        for (std::size_t index = 0; index < piece.size(); ++index)
            piece[index] = {GridTables::pointOf(grid, some.particles[index].place()),
                            groupAt((first + index) / perGroup, m_slots),
                            some.particles[index].status(),
                            m_batch.isDeep ? some.depths[index].value : 0};
        take(piece);
    }
}

void Cloud::positions(const std::function<void(std::span<const Position>)>& take) const {
    const Grid& grid = m_forecast.cache().catalog().grid;
    const std::vector<int>& members = m_forecast.plan().members;
    eachPiece([&](std::span<const Located> piece) {
        std::vector<Position> positions(piece.size());
        std::ranges::transform(piece, positions.begin(), [&](const Located& particle) {
            return Position{static_cast<int>(particle.group / members.size()),
                            std::max(0, members[particle.group % members.size()]),
                            grid.position(particle.point), particle.status, particle.depth};
        });
        take(positions);
    });
}

} // namespace driftmap
