#include "compute/Forecast.h"

#include "compute/SeedCheck.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// In cells; see AdvanceJob. docs/method.md has the errors that result.
struct StepLimits {
    float length;
    float doubt;
};
constexpr StepLimits forAccuracy{0.4F, 0.01F};
/// A step that the user chose is shortened only where it would make nonsense of the flow.
constexpr StepLimits forSafety{1.5F, 0.3F};

std::vector<Group> groupsOf(const Plan& plan) {
    std::vector<Group> groups;
    for (std::uint32_t seed = 0; seed < plan.seeds.size(); ++seed) {
        for (std::uint32_t slot = 0; slot < plan.members.size(); ++slot)
            groups.push_back(
                {slot, seed, seed << 16 | static_cast<std::uint16_t>(plan.members[slot])});
    }
    return groups;
}

std::vector<Disc> discsOf(const Plan& plan, const Grid& grid) {
    std::vector<Disc> discs;
    for (const LonLat seed : plan.seeds) {
        const GridPoint point = grid.locate(seed).value();
        const double lat = grid.lat.coordinate(point.j);
        discs.push_back({grid.lon.coordinate(point.i), lat, std::sin(lat * radiansPerDegree),
                         std::cos(lat * radiansPerDegree)});
    }
    return discs;
}

void refuseTooManyParticles(const Plan& plan, const Backend& backend) {
    // Twice over: one copy moves on while the other is carried to an output time.
    const std::size_t needed = 2 * plan.totalParticles() * sizeof(Particle);
    constexpr std::size_t neverTooMuch = 100 << 20; // asking the GPU takes longer than a frame
    if (needed > neverTooMuch && needed > backend.freeBytes())
        throw OutOfMemory(fmt::format("{} need {} MB, and {} MB are free. Use fewer.",
                                      formatCount(plan.totalParticles(), "particle"), needed >> 20,
                                      backend.freeBytes() >> 20));
}

} // namespace

Forecast::Forecast(Plan plan, std::shared_ptr<FieldCache> cache)
    : m_plan(std::move(plan)), m_cache(std::move(cache)),
      m_spans(makeSchedule(m_plan, m_cache->catalog().time)) {
    refuseTooManyParticles(m_plan, backend());
    m_groups = Buffer<Group>(backend(), groupsOf(m_plan));
    m_discs = Buffer<Disc>(backend(), discsOf(m_plan, m_cache->catalog().grid));
    m_cache->prefetch(m_spans.front().before);
    m_cache->prefetch(m_spans.front().after);
    for (const LonLat seed : m_plan.seeds)
        requireWater(seed, m_cache->catalog(), *m_cache->slice(m_spans.front().before)->meanSpeed,
                     *m_cache->slice(m_spans.front().after)->meanSpeed);
}

int Forecast::spanAt(Seconds elapsed) const {
    const auto span = std::ranges::lower_bound(m_spans, elapsed, {}, &Span::end);
    return static_cast<int>(std::min(span, m_spans.end() - 1) - m_spans.begin());
}

BatchView Forecast::batch(std::int64_t first, std::int64_t perGroup) const {
    return {m_groups.data(), static_cast<std::uint32_t>(m_groups.size()),
            static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(perGroup)};
}

FieldView Forecast::fieldOf(int span) const {
    const Span& now = m_spans[span];
    m_cache->prefetch(now.before);
    m_cache->prefetch(now.after);
    const FieldView field{m_cache->slice(now.before)->field.data(),
                          m_cache->slice(now.after)->field.data(), m_cache->memberStride()};
    if (now.after != m_spans.back().after)
        m_cache->prefetch(2 * now.after - now.before);
    return field;
}

ReleaseJob Forecast::releaseJob(BatchView batch) const {
    const double angle = std::min(m_plan.radiusMetres / earthRadiusMetres, std::numbers::pi);
    return {.grid = m_cache->grid(),
            .field = fieldOf(0),
            .batch = batch,
            .discs = m_discs.data(),
            .versine = 2 * std::pow(std::sin(angle / 2), 2),
            .randomSeed = m_plan.randomSeed,
            .particles = nullptr};
}

AdvanceJob Forecast::advanceJob(BatchView batch, int span) const {
    const Span& now = m_spans[span];
    const double length = now.length().count();
    const double northMetres = m_cache->catalog().grid.lat.meanStep() * metresPerDegree;
    const StepLimits stepLimits = m_plan.askedStep ? forSafety : forAccuracy;
    const double scale = (m_plan.backward ? -1 : 1) / northMetres;
    const auto slope = static_cast<float>(scale * (now.weightAtEnd - now.weightAtBegin) / length);
    return {.grid = m_cache->grid(),
            .field = fieldOf(span),
            .batch = batch,
            .from = nullptr,
            .to = nullptr,
            .startsSpan = true,
            .end = static_cast<float>(length),
            .stop = static_cast<float>(length),
            .longestStep = static_cast<float>(m_plan.longestStep.count()),
            .shortestStep = static_cast<float>(length * 0x1p-18),
            .cellsPerStep = stepLimits.length,
            .mostDoubt = stepLimits.doubt,
            .before = {static_cast<float>(scale * (1 - now.weightAtBegin)), -slope},
            .after = {static_cast<float>(scale * now.weightAtBegin), slope},
            .spread = static_cast<float>(std::sqrt(2 * m_plan.diffusivity) / northMetres),
            .beaches = m_plan.coast == Coast::Beach,
            .randomSeed = m_plan.randomSeed};
}

} // namespace driftmap
