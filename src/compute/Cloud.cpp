#include "compute/Cloud.h"

#include "compute/kernels/Maps.h"

namespace driftmap {

Cloud::Cloud(Forecast& forecast, std::int64_t first, std::int64_t perGroup, int checkpoints)
    : m_forecast(forecast), m_batch(forecast.batch(first, perGroup)),
      m_spansPerCheckpoint(static_cast<int>(forecast.spans().size()) / (checkpoints + 1) + 1) {}

int Cloud::checkpointBefore(Seconds elapsed) const {
    const auto after = m_checkpoints.upper_bound(m_forecast.spanAt(elapsed));
    return after == m_checkpoints.begin() ? 0 : std::prev(after)->first;
}

bool Cloud::canContinueTo(Seconds elapsed) const {
    return m_state && m_elapsed <= elapsed && checkpointBefore(elapsed) <= m_span;
}

void Cloud::restart(Seconds elapsed) {
    const int span = checkpointBefore(elapsed);
    if (span > 0) {
        m_state = m_checkpoints.at(span);
    } else {
        m_state = std::make_shared<Buffer<Particle>>(m_forecast.backend(), m_batch.size());
        m_forecast.release(m_batch, m_state->data());
    }
    m_span = span;
    m_spanBegun = false;
    m_showsCopy = false;
    m_elapsed = m_forecast.spans()[span].begin;
}

void Cloud::advanceState(AdvanceJob job) {
    const State from = m_state;
    if (const auto saved = m_checkpoints.find(m_span);
        saved != m_checkpoints.end() && saved->second == m_state)
        m_state = std::make_shared<Buffer<Particle>>(m_forecast.backend(), m_batch.size());
    job.from = from->data();
    job.to = m_state->data();
    job.startsSpan = !m_spanBegun;
    m_forecast.advance(job, m_span);
    m_spanBegun = true;
}

bool Cloud::stepToward(Seconds elapsed) {
    elapsed = std::min(elapsed, m_forecast.spans().back().end);
    if (!canContinueTo(elapsed))
        restart(elapsed);
    if (m_elapsed == elapsed)
        return true;

    const Span& span = m_forecast.spans()[m_span];
    AdvanceJob job = m_forecast.jobFor(m_batch, m_span);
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
        m_copy = Buffer<Particle>(m_forecast.backend(), m_batch.size());
    job.stop = static_cast<float>((elapsed - span.begin).count());
    advanceState(job);
    job.from = m_state->data();
    job.to = m_copy.data();
    job.startsSpan = false;
    job.end = job.stop;
    m_forecast.advance(job, m_span);
    m_elapsed = elapsed;
    m_showsCopy = true;
    return true;
}

void Cloud::moveTo(Seconds elapsed) {
    while (!stepToward(elapsed)) {
    }
}

std::vector<Position> Cloud::positions(std::size_t first, std::size_t count) const {
    const Grid& grid = m_forecast.cache().catalog().grid;
    const std::vector<int>& members = m_forecast.plan().members;
    std::vector<Position> positions;
    positions.reserve(count);
    for (const Particle& particle : particles().download(first, count)) {
        const std::size_t group = (first + positions.size()) / m_batch.perGroup;
        const GridPoint point =
            indicesOf(particle.place(), GridTables::width(grid.lon, particle.place().i),
                      GridTables::width(grid.lat, particle.place().j));
        positions.push_back({static_cast<int>(group / members.size()),
                             std::max(0, members[group % members.size()]), grid.position(point),
                             particle.status()});
    }
    return positions;
}

} // namespace driftmap
