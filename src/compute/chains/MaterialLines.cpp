#include "compute/chains/MaterialLines.h"

#include "compute/Water.h"
#include "model/Errors.h"
#include "model/Paths.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

/// A ring that circles a pole encloses the smaller side.
double areaWithin(const Path& ring, const Surface& surface) {
    double area = 0;
    double turn = 0;
    const auto heightOf = [&](LonLat point) {
        return surface.isPlane ? point.lat : std::sin(point.lat * radiansPerDegree);
    };
    const double base = heightOf(ring.front());
    for (std::size_t index = 1; index < ring.size(); ++index) {
        const double east = ring[index].lon - ring[index - 1].lon;
        const double width = surface.isPlane ? east : std::remainder(east, 360) * radiansPerDegree;
        area += width * ((heightOf(ring[index]) + heightOf(ring[index - 1])) / 2 - base);
        turn += width;
    }
    if (surface.isPlane)
        return std::abs(area);
    return surface.radiusMetres * surface.radiusMetres *
           (std::abs(turn) > 1 ? std::abs(turn) - std::abs(area + turn * base) : std::abs(area));
}

} // namespace

MaterialLines::MaterialLines(Plan plan, std::shared_ptr<FieldCache> cache,
                             const ChainQuestions& asked)
    : m_forecast(std::move(plan), std::move(cache)), m_grid(m_forecast.cache().catalog().grid),
      m_mostPoints(asked.mostPoints),
      m_rounds(parts * static_cast<int>(
                           std::ceil(m_forecast.plan().duration / Seconds(4 * 3600) / parts))) {
    for (const Shape& line : asked.lines)
        m_strands.insert(m_strands.end(), m_forecast.plan().members.size(), strandOf(line));
    m_checkpoints[0] = m_strands;
}

Strand MaterialLines::strandOf(const Shape& line) {
    const Surface surface = m_grid.surface();
    const Path corners = pathOf(line, surface, "material line");
    if (2 * corners.size() > m_mostPoints)
        throw InputError(
            fmt::format("A material line has {}, and may have {} in all. Raise --line-points to "
                        "twice its corners or more.",
                        formatCount(std::ssize(corners), "corner"),
                        formatCount(static_cast<std::int64_t>(m_mostPoints), "point")));
    const CellSize cell = m_forecast.plan().cell;
    const double length = metresAlong(corners, surface);
    const double spacing =
        std::max(std::min(length / 128, std::min(cell.eastMetres, cell.northMetres) / 3),
                 2 * length / static_cast<double>(m_mostPoints));
    const std::string& title = m_forecast.cache().catalog().title;
    const WaterMask water(m_forecast.cache(), m_forecast.spans().front(),
                          m_forecast.release().box());
    Strand strand{{}, line.kind == Shape::Kind::Polygon};
    for (const GridPoint point :
         locateAll(densified(corners, surface, spacing), m_grid, "material line", title)) {
        if (!water.isWetInAll(m_grid.owner(point)))
            throw InputError(fmt::format(
                "The material line meets land at {} in {}. Draw all of it in the water.",
                surface.format(m_grid.position(point)), title));
        strand.points.push_back({point});
    }
    if (strand.isRing)
        strand.points.pop_back();
    return strand;
}

void MaterialLines::move(Strands& strands, Seconds from, Seconds to) {
    const std::size_t longest = std::ranges::max(strands, {}, [](const Strand& strand) {
                                    return strand.points.size();
                                }).points.size();
    const std::vector<Span>& spans = m_forecast.spans();
    const int first = m_forecast.spanAt(from + sameTime);
    const auto time = static_cast<float>(std::max(from - spans[first].begin, Seconds(0)).count());
    std::vector<Particle> particles(longest * strands.size(),
                                    Particle({}, 0, 0, Status::LeftDomain, false));
    for (std::size_t group = 0; group < strands.size(); ++group) {
        std::ranges::transform(
            strands[group].points, &particles[group * longest], [&](const Strand::Point& point) {
                return Particle(GridTables::placeOf(m_grid, point), time, 0,
                                point.hasLeft ? Status::LeftDomain : Status::Afloat, false);
            });
    }

    const Buffer moving(m_forecast.backend(), particles);
    for (int span = first; span <= m_forecast.spanAt(to); ++span) {
        AdvanceJob job = m_forecast.jobInPlace(
            m_forecast.batch(0, static_cast<std::int64_t>(longest)), span, moving.data());
        job.startsSpan = span > first;
        job.stop = job.end =
            std::min(job.end, static_cast<float>((to - spans[span].begin).count()));
        m_forecast.advance(job, span);
    }
    particles = moving.download();

    for (std::size_t group = 0; group < strands.size(); ++group) {
        std::vector<Strand::Point> kept;
        for (const Particle& particle :
             std::span(particles).subspan(group * longest, strands[group].points.size())) {
            // A new point may fall on an island that the line is wrapped around.
            if (!particle.is(Status::Beached))
                kept.push_back({GridTables::pointOf(m_grid, particle.place()),
                                particle.is(Status::LeftDomain)});
        }
        if (kept.size() > 2)
            strands[group].points = std::move(kept);
    }
}

std::vector<Chain> MaterialLines::measure(const Strands& strands) {
    const std::vector<int>& members = m_forecast.plan().members;
    std::vector<Chain> chains(strands.size());
    m_forecast.cache().inParallel(static_cast<int>(strands.size()), [&](int group) {
        const Strand& strand = strands[group];
        Chain& chain = chains[group];
        chain.line = group / static_cast<int>(members.size());
        chain.member = members[group % members.size()];
        for (const Strand::Point& point : strand.points)
            chain.points.push_back(m_grid.position(point));
        if (strand.isRing)
            chain.points.push_back(chain.points.front());
        chain.lengthMetres = metresAlong(chain.points, m_grid.surface());
        chain.areaMetres2 = strand.isRing ? areaWithin(chain.points, m_grid.surface()) : 0;
        chain.isWhole = std::ranges::none_of(strand.points, &Strand::Point::hasLeft);
        chain.isResolved = strand.isResolved;
    });
    return chains;
}

std::vector<Chain> MaterialLines::at(Seconds elapsed) {
    const int wanted = std::clamp(static_cast<int>(elapsed / timeOf(1) + 1e-6), 0, m_rounds);
    if (const auto saved = std::prev(m_checkpoints.upper_bound(wanted));
        wanted < m_round || saved->first > m_round)
        std::tie(m_round, m_strands) = *saved;
    while (m_round < wanted) {
        move(m_strands, timeOf(m_round), timeOf(m_round + 1));
        m_forecast.cache().inParallel(static_cast<int>(m_strands.size()), [&](int group) {
            m_strands[group].refine(m_grid, m_mostPoints);
        });
        if (++m_round % (m_rounds / 12) == 0)
            m_checkpoints[m_round] = m_strands;
    }
    if (elapsed <= timeOf(m_round) + sameTime)
        return measure(m_strands);
    Strands further = m_strands;
    move(further, timeOf(m_round), elapsed);
    return measure(further);
}

} // namespace driftmap
