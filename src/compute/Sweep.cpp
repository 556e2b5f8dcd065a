#include "compute/Sweep.h"

#include "compute/Smoother.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace driftmap {
namespace {

LonLat centreOf(const CentreSums& sums, const Grid& grid) {
    const auto mean = [&](unsigned long long sum) {
        return static_cast<double>(static_cast<long long>(sum)) * CentreSums::unit /
               static_cast<double>(sums.count);
    };
    if (!grid.x.wraps())
        return grid.position({mean(sums.i), mean(sums.j)});
    const double turns = std::atan2(mean(sums.i), mean(sums.turn)) / (2 * std::numbers::pi);
    return grid.position({(turns - std::floor(turns)) * grid.x.size(), mean(sums.j)});
}

} // namespace

Gathering Gathering::of(const Questions& questions, const std::set<MapKind>& maps) {
    const bool shows = needsFootprint(questions.map);
    return {shows || std::ranges::any_of(maps, needsFootprint),
            shows || maps.contains(MapKind::Passage),
            questions.centres,
            questions.stranding,
            questions.stretchMetres,
            questions.probe};
}

Zone probeZoneOf(const Shape& probe, const Forecast& forecast) {
    const Catalog& catalog = forecast.cache().catalog();
    pointOnGrid(probe, catalog.grid, "probe", catalog.title);
    Zone zone = zoneOf(probe, 0, catalog.grid);
    const WaterMask water = forecast.waterAtStart(zone.box, 1);
    zone.box.forEach(
        [&](Node node) { zone.isInside[zone.box.offset(node)] &= water.isWetInAll(node) ? 1 : 0; });
    if (zone.cells() == 0)
        throw InputError(fmt::format("The probe {} is on land in {}, where nothing can arrive. "
                                     "Move it into the water, or draw a region around that coast.",
                                     probe.describe(), catalog.title));
    return zone;
}

Sweep::Sweep(Forecast& forecast, Gathering gathering, std::vector<std::int64_t> sizes,
             std::vector<Seconds> stops, AtStop atStop)
    : m_forecast(forecast), m_gathering(std::move(gathering)), m_sizes(std::move(sizes)),
      m_stops(std::move(stops)), m_atStop(std::move(atStop)), m_beached(forecast.cache()) {
    const Plan& plan = forecast.plan();
    FieldCache& cache = forecast.cache();
    Backend& backend = forecast.backend();
    m_beached.clear(Status::Beached);
    if (m_gathering.probe || m_gathering.centres)
        m_times = curveTimes(plan, cache.catalog().time);
    if (m_gathering.probe) {
        m_zone = probeZoneOf(*m_gathering.probe, forecast);
        m_zoneCells = Buffer(backend, m_zone.isInside);
        m_arrivals.resize(m_times.size() * plan.members.size());
        m_present = Buffer<unsigned long long>::zeroed(backend, m_arrivals.size());
    }
    if (m_gathering.footprint || m_gathering.probe)
        m_footprint.emplace(cache, plan, m_gathering.passage,
                            ZoneView{m_zone.box, m_zoneCells.data()});
    if (m_gathering.centres)
        m_centres = Buffer<CentreSums>::zeroed(backend, m_times.size() * plan.groups());
    if (m_gathering.stranding) {
        const Grid& grid = cache.catalog().grid;
        const WaterMask water = forecast.waterAtStart(grid.owners(), 1);
        const CellSize cell = grid.cellSize(grid.middle());
        m_coastline.emplace(
            grid, [&](Node node) { return water.isWetInAll(node); },
            m_gathering.stretchMetres.value_or(8 * std::sqrt(cell.eastMetres * cell.northMetres)));
    }
}

double Sweep::progress() const {
    const Plan& plan = m_forecast.plan();
    const double part = m_isUnderWay ? static_cast<double>(m_sizes[m_finished]) *
                                           (m_cloud->elapsed() / plan.duration)
                                     : 0;
    return (static_cast<double>(m_first) + part) / static_cast<double>(plan.particles);
}

bool Sweep::step() {
    if (!std::exchange(m_isUnderWay, true)) {
        m_cloud.emplace(m_forecast.team().isAlone()
                            ? Cloud(m_forecast, m_first, m_sizes[m_finished])
                            : Cloud::ownPartOf(m_forecast));
        if (m_footprint)
            m_cloud->leave(m_trail.emplace(*m_footprint, m_cloud->batch()));
        m_nextStop = m_nextTime = 0;
    }
    const Seconds end = m_forecast.plan().duration;
    const auto next = [&](const std::vector<Seconds>& times, std::size_t index) {
        return index < times.size() ? times[index] : Seconds(INFINITY);
    };
    const Seconds target = std::min({next(m_stops, m_nextStop), next(m_times, m_nextTime), end});
    if (!m_cloud->stepToward(target))
        return false;
    if (next(m_times, m_nextTime) == target)
        observe(m_nextTime++);
    if (next(m_stops, m_nextStop) == target)
        m_atStop(*m_cloud, m_nextStop++);
    if (target < end)
        return false;
    finishCloud();
    return true;
}

void Sweep::observe(std::size_t time) {
    const Plan& plan = m_forecast.plan();
    const GridView& grid = m_forecast.cache().grid();
    const Particle* particles = m_cloud->particles().data();
    if (m_gathering.probe)
        m_forecast.backend().run(ProbeJob{grid,
                                          m_cloud->batch(),
                                          particles,
                                          {m_zone.box, m_zoneCells.data()},
                                          m_present.data() + time * plan.members.size()});
    if (m_gathering.centres)
        m_forecast.backend().run(CentreJob{grid, m_cloud->batch(), particles,
                                           m_centres.data() + time * plan.groups(),
                                           static_cast<std::uint32_t>(plan.members.size())});
}

void Sweep::finishCloud() {
    m_beached.add(*m_cloud);
    if (m_gathering.probe) {
        const std::size_t slots = m_forecast.plan().members.size();
        const Slots own = m_forecast.portion().members;
        const std::vector<Seconds> entries = m_trail->entries();
        for (std::size_t index = 0; index < entries.size(); ++index) {
            if (std::isinf(entries[index].count()))
                continue;
            const std::size_t time =
                std::lower_bound(m_times.begin(), m_times.end() - 1, entries[index]) -
                m_times.begin();
            ++m_arrivals[time * slots + own.first + index / m_cloud->batch().perGroup % own.count];
        }
    }
    if (m_coastline)
        m_cloud->asWhole([&](const Cloud& whole) { countStranded(whole); });
    pool();
    m_first += m_sizes[m_finished++];
    m_isUnderWay = false;
}

void Sweep::pool() {
    const Team& team = m_forecast.team();
    m_beached.pool(team);
    if (m_footprint)
        m_footprint->pool(team);
    team.pool(m_arrivals);
    team.pool<std::uint64_t>(m_forecast.backend(), m_present.data(), m_present.size());
    team.pool<std::uint64_t>(m_forecast.backend(), m_centres.data(), m_centres.size());
}

void Sweep::countStranded(const Cloud& cloud) {
    const std::size_t slots = m_forecast.plan().members.size();
    cloud.eachPiece([&](std::span<const Cloud::Located> piece) {
        for (const Cloud::Located& particle : piece) {
            if (particle.status != Status::Beached)
                continue;
            if (const auto stretch = m_coastline->stretchAt(particle.point))
                ++m_stranded.try_emplace(*stretch, slots).first->second[particle.group % slots];
        }
    });
}

GridImage Sweep::map(MapKind kind, double leastPassage) const {
    return smoothed(kind == MapKind::Beached ? m_beached.image()
                                             : m_footprint.value().map(kind, leastPassage),
                    kind, m_forecast, Seconds(0));
}

std::vector<CentreTrack> Sweep::centres() const {
    const Plan& plan = m_forecast.plan();
    const std::vector<CentreSums> sums = m_centres.download();
    const auto slots = static_cast<int>(plan.members.size());
    std::vector<CentreTrack> tracks;
    for (int group = 0; group < plan.groups(); ++group) {
        CentreTrack track{group / slots, plan.members[group % slots], {}};
        for (std::size_t at = group; at < sums.size() && sums[at].count > 0; at += plan.groups())
            track.points.push_back(centreOf(sums[at], m_forecast.cache().catalog().grid));
        tracks.push_back(std::move(track));
    }
    return tracks;
}

std::vector<CentreTrack> Sweep::meanFieldTracks() const {
    Plan plan = m_forecast.plan();
    if (plan.members.size() == 1)
        return {};
    plan.members = {meanMember};
    plan.seeds.assign(m_forecast.release().points().begin(), m_forecast.release().points().end());
    // From the middle of a line or polygon, if that is in the water.
    const std::vector<CentreTrack> own = centres();
    const Grid& grid = m_forecast.cache().catalog().grid;
    for (std::size_t seed = 0; seed < plan.seeds.size(); ++seed) {
        const Path& track = own[seed * m_forecast.plan().members.size()].points;
        const auto middle = m_forecast.plan().seeds[seed].isPoint() || track.empty()
                                ? std::nullopt
                                : grid.locate(track.front());
        if (middle && isWet(m_forecast.cache(), m_forecast.spans().front(), grid.owner(*middle)))
            plan.seeds[seed] = track.front();
    }
    plan.particles = 1;
    plan.radiusMetres = plan.diffusivity = 0;
    plan.releaseOver = {};
    plan.mix.reset();
    Forecast forecast(plan, m_forecast.cache().companionFor(plan));
    Sweep sweep(forecast, {.centres = true}, {1});
    while (!sweep.step()) {
    }
    return sweep.centres();
}

Findings Sweep::findings() {
    const std::size_t slots = m_forecast.plan().members.size();
    const std::int64_t perMember = m_first * std::ssize(m_forecast.plan().seeds);
    Findings found{m_times, {}, {}, {}};
    if (m_gathering.probe) {
        ProbeCurves& curves =
            found.probe.emplace(ProbeCurves{*m_gathering.probe, m_zone.cells(), m_times, {}, {}});
        const auto counts = m_present.download();
        const std::vector<std::uint64_t> present(counts.begin(), counts.end());
        std::vector<std::uint64_t> arrived(slots);
        for (std::size_t time = 0; time < m_times.size(); ++time) {
            for (std::size_t slot = 0; slot < slots; ++slot)
                arrived[slot] += m_arrivals[time * slots + slot];
            curves.present.push_back(
                Share::of(std::span(present).subspan(time * slots, slots), perMember));
            curves.arrived.push_back(Share::of(arrived, perMember));
        }
    }
    if (m_gathering.centres) {
        if (!m_meanTracks)
            m_meanTracks = meanFieldTracks();
        found.centres = centres();
        found.centres.insert(found.centres.end(), m_meanTracks->begin(), m_meanTracks->end());
    }
    for (const auto& [index, counts] : m_stranded) {
        found.stranding.push_back(m_coastline->stretch(index));
        found.stranding.back().stranded = Share::of(counts, perMember);
    }
    std::ranges::stable_sort(found.stranding, std::greater(),
                             [](const Stretch& stretch) { return stretch.stranded.all; });
    return found;
}

} // namespace driftmap
