#include "compute/Spread.h"

#include "compute/Smoother.h"
#include "compute/Sweep.h"

#include <numeric>

namespace driftmap {
namespace {

/// The particles only show what share of the release each cell has.
Plan releaseOf(const Plan& plan) {
    Plan release = advectionOf(plan);
    release.seeds = plan.seeds;
    release.particles = 1 + 16'384 / release.groups();
    return release;
}

std::vector<float> cellsOfSeeds(const Plan& plan, const Grid& grid) {
    std::vector<float> cells(grid.nodeCount());
    for (const Shape& seed : plan.seeds) {
        const Zone zone = zoneOf(seed, plan.radiusMetres, grid);
        zone.box.forEach([&](Node node) {
            if (zone.isInside[zone.box.offset(node)] != 0)
                cells[grid.offset(node)] = 1;
        });
    }
    return cells;
}

} // namespace

Spread::Spread(const Plan& plan, Transfer& transfer, const std::shared_ptr<FieldCache>& cache)
    : m_transfer(transfer), m_forecast(releaseOf(plan), cache),
      m_nodes(cache->catalog().grid.nodeCount()),
      m_now(Buffer<float>::zeroed(cache->backend(), transfer.states())),
      m_next(Buffer<float>::zeroed(cache->backend(), transfer.states())),
      m_totals(Buffer<float>::zeroed(cache->backend(), transfer.states())) {
    const Grid& grid = cache->catalog().grid;
    if (transfer.isBackward()) {
        m_start = Buffer(cache->backend(), cellsOfSeeds(plan, grid));
    } else {
        Cloud cloud(m_forecast, 0, m_forecast.plan().particles);
        cloud.moveTo({});
        Census census(*cache);
        census.add(cloud);
        m_start = census.image().within(grid.whole(), 0).values;
    }
    cache->backend().copy(m_now.data(), m_start.data(), m_start.bytes());
}

void Spread::moveTo(std::size_t step) {
    Backend& backend = m_forecast.backend();
    if (step < m_step) {
        backend.copy(m_now.data(), m_start.data(), m_start.bytes());
        backend.zero(m_totals.data(), m_totals.bytes());
        m_step = 0;
    }
    for (; m_step < step; ++m_step) {
        m_transfer.matrix(m_step)->apply(m_now.data(), m_next.data());
        const Seconds length = m_transfer.times()[m_step + 1] - m_transfer.times()[m_step];
        if (!m_transfer.isBackward())
            backend.run(
                TransferTotalsJob{m_now.data(), m_next.data(), static_cast<std::uint32_t>(m_nodes),
                                  static_cast<float>(length.count() / 7200), m_totals.data()});
        std::swap(m_now, m_next);
    }
}

GridImage Spread::map(MapKind kind) const {
    Backend& backend = m_forecast.backend();
    const float* values = kind == MapKind::Beached    ? m_totals.data() + m_nodes
                          : kind == MapKind::Exposure ? m_totals.data()
                                                      : m_now.data();
    const Box whole = m_forecast.cache().catalog().grid.whole();
    const auto extent = Buffer<Extent>::zeroed(backend, 1);
    GridImage all(backend, whole);
    backend.run(TrimJob{values, whole, all.values.data(), extent.data()});
    return smoothed(all.within(extent.download().front().box(), 0), kind, m_forecast,
                    m_transfer.times()[m_step]);
}

Tally Spread::tally() const {
    const std::vector<float> lost = m_totals.download(m_nodes, m_nodes + 1);
    const double beached = std::min(1.0, std::accumulate(lost.begin(), lost.end() - 1, 0.0));
    const double left = std::min<double>(lost.back(), 1 - beached);
    Tally tally;
    tally.afloat = Share::exactly(1 - beached - left);
    tally.beached = Share::exactly(beached);
    tally.leftDomain = Share::exactly(left);
    return tally;
}

double Spread::shareIn(const Zone& zone) const {
    const Grid& grid = m_forecast.cache().catalog().grid;
    const std::size_t first = grid.offset({0, zone.box.j});
    const std::vector<float> rows =
        m_now.download(first, std::size_t{1} * zone.box.rows * grid.x.size());
    double sum = 0;
    zone.box.forEach([&](Node node) {
        const float value = rows[grid.offset(node) - first];
        sum += zone.isInside[zone.box.offset(node)] != 0 && value >= negligibleShare ? value : 0;
    });
    return m_transfer.isBackward() ? sum / static_cast<double>(zone.cells()) : sum;
}

std::optional<ProbeCurves> Spread::run(const std::optional<Shape>& probe,
                                       const std::function<void(std::size_t)>& atEach) {
    const Zone zone = probe ? probeZoneOf(*probe, m_forecast) : Zone();
    std::vector<Share> present;
    for (std::size_t step = 0; step <= m_transfer.steps(); ++step) {
        moveTo(step);
        if (probe)
            present.push_back(Share::exactly(shareIn(zone)));
        if (atEach)
            atEach(step);
    }
    return probe ? std::optional(ProbeCurves{*probe, zone.cells(), m_transfer.times(), present, {}})
                 : std::nullopt;
}

} // namespace driftmap
