#include "compute/Forecast.h"

#include "compute/Water.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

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
        const LonLat at = grid.position(point);
        const Surface surface = grid.surface();
        const Ray centre = surface.toRay(at);
        const Ray east = surface.isPlane ? Ray{1, 0, 0} : surface.toRay({at.lon + 90, 0});
        discs.push_back({point, grid.x.coordinate(point.i), centre, east,
                         surface.isPlane ? Ray{0, 1, 0} : cross(centre, east)});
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

/// A part of `pending` of about this many nodes, with at least `margin` of them around `first`.
Box pieceOf(Box pending, Node first, std::size_t nodes, int margin) {
    const auto side = static_cast<int>(std::sqrt(nodes));
    const int columns = pending.columns <= 4 * side ? pending.columns : side;
    const auto rows =
        static_cast<int>(std::min<std::size_t>(nodes / std::max(columns, 1), pending.rows));
    const Box piece{columns == pending.columns ? pending.i : first.i - columns / 4,
                    first.j - rows / 5, columns, rows};
    return piece.within(pending).joined(Box{first.i, first.j, 2, 2}.grown(margin));
}

} // namespace

Forecast::Forecast(Plan plan, std::shared_ptr<FieldCache> cache)
    : m_plan(std::move(plan)), m_cache(std::move(cache)),
      m_spans(makeSchedule(m_plan, m_cache->catalog().time)), m_reach(m_spans.size()),
      m_waiting(backend(), 1) {
    if (m_plan.seeds.empty())
        return;
    refuseTooManyParticles(m_plan, backend());
    const Grid& grid = m_cache->catalog().grid;
    for (const LonLat seed : m_plan.seeds)
        m_discBox = m_discBox.joined(grid.boxAround(seed, m_plan.radiusMetres));
    const WaterMask water(*m_cache, m_spans.front(), m_discBox);
    for (const LonLat seed : m_plan.seeds) {
        if (!water.isWetInAll(grid.owner(grid.locate(seed).value())))
            refuseSeedOnLand(seed, *m_cache, m_spans.front());
    }
    m_water = Buffer<std::uint32_t>(backend(), water.words());
    m_groups = Buffer<Group>(backend(), groupsOf(m_plan));
    m_discs = Buffer<Disc>(backend(), discsOf(m_plan, grid));

    // A seed that may be dragged anywhere is best served by loading everything once, if that is
    // quick.
    const std::size_t everything = m_cache->domain().area() * m_plan.members.size();
    const bool loadsAll =
        everything < (1 << 16) ||
        (staysLoaded() && everything < (backend().usesDeviceMemory() ? 1 << 24 : 1 << 21));
    m_reach.front() =
        loadsAll ? m_cache->domain() : m_cache->convenient(m_cache->withRoom(m_discBox));
}

bool Forecast::staysLoaded() const {
    const int intervals = std::max(1, std::abs(m_spans.back().after - m_spans.front().before));
    return m_cache->canKeep(1.0 * intervals *
                            static_cast<double>(m_cache->domain().area() * m_plan.members.size()));
}

int Forecast::spanAt(Seconds elapsed) const {
    const auto span = std::ranges::lower_bound(m_spans, elapsed, {}, &Span::end);
    return static_cast<int>(std::min(span, m_spans.end() - 1) - m_spans.begin());
}

Box Forecast::widelySpreadOver() const {
    constexpr std::size_t nodesThatStayInCache = std::size_t{128} * 128;
    return m_discBox.area() > nodesThatStayInCache ? m_discBox : Box{};
}

BatchView Forecast::batch(std::int64_t first, std::int64_t perGroup) const {
    return {m_groups.data(), static_cast<std::uint32_t>(m_groups.size()),
            static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(perGroup), nullptr};
}

void Forecast::release(BatchView batch, Particle* particles) const {
    const Surface surface = m_cache->catalog().grid.surface();
    const double angle = std::min(m_plan.radiusMetres / surface.radiusMetres, std::numbers::pi);
    const double chord = surface.isPlane ? m_plan.radiusMetres : 2 * std::sin(angle / 2);
    backend().run(ReleaseJob{.grid = m_cache->grid(),
                             .water = {m_water.data(), m_discBox},
                             .batch = batch,
                             .discs = m_discs.data(),
                             .versine = chord * chord / 2,
                             .randomSeed = m_plan.randomSeed,
                             .particles = particles});
}

AdvanceJob Forecast::jobFor(BatchView batch, int span) const {
    const Span& now = m_spans[span];
    const double length = now.length().count();
    const StepLimits stepLimits = m_plan.askedStep ? forSafety : forAccuracy;
    return {.grid = m_cache->grid(),
            .field = {},
            .batch = batch,
            .from = nullptr,
            .to = nullptr,
            .waiting = m_waiting.data(),
            .startsSpan = true,
            .moving = Status::Afloat,
            .end = static_cast<float>(length),
            .stop = static_cast<float>(length),
            .longestStep = static_cast<float>(m_plan.longestStep.count()),
            .shortestStep = static_cast<float>(length * 0x1p-18),
            .choosesStep = !m_plan.askedStep,
            .cellsPerStep = stepLimits.length,
            .mostDoubt = stepLimits.doubt,
            .weightAt = static_cast<float>(now.weightAtBegin),
            .weightSlope = static_cast<float>((now.weightAtEnd - now.weightAtBegin) / length),
            .spread = static_cast<float>(std::sqrt(2 * m_plan.diffusivity)),
            .beaches = m_plan.coast == Coast::Beach,
            .randomSeed = m_plan.randomSeed};
}

Region Forecast::regionOf(int span, Box box, int firstSlot) const {
    const std::size_t slotCount = std::clamp<std::size_t>(m_cache->mostNodes() / box.area(), 1,
                                                          m_plan.members.size() - firstSlot);
    if (box.area() > m_cache->mostNodes())
        box = m_cache->convenient(pieceOf(box, {box.i, box.j}, m_cache->mostNodes(), 0));
    return {m_spans[span].before, m_spans[span].after, box, firstSlot, static_cast<int>(slotCount)};
}

void Forecast::prefetchAfter(int span, const Region& region) {
    if (const int slot = region.firstSlot + region.slotCount; slot < std::ssize(m_plan.members))
        return m_cache->prefetch(regionOf(span, m_reach[span], slot));
    const auto next =
        std::partition_point(m_spans.begin() + span, m_spans.end(),
                             [&](const Span& later) { return later.after == region.after; });
    if (const auto index = static_cast<int>(next - m_spans.begin()); next != m_spans.end())
        m_cache->prefetch(regionOf(index, m_reach[index].joined(m_reach[span]), 0));
}

void Forecast::advance(AdvanceJob job, int span) {
    if (span > 0)
        m_reach[span] = m_reach[span].joined(m_reach[span - 1]);
    for (int slot = 0; slot < std::ssize(m_plan.members);) {
        const Region region = regionOf(span, m_reach[span], slot);
        advanceMembers(job, span, region);
        slot += region.slotCount;
    }
}

void Forecast::advanceMembers(AdvanceJob& job, int span, Region region) {
    int margin = 4;
    for (std::uint32_t lastFirst = 0;;) {
        const auto loaded = m_cache->load(region);
        if (m_reach[span].area() * region.slotCount <= m_cache->mostNodes()) {
            m_reach[span] = m_reach[span].joined(loaded->region.box);
            prefetchAfter(span, region);
        }
        job.field = m_cache->viewOf(*loaded);
        const bool mayWait = job.field.box != m_cache->domain();
        if (mayWait)
            backend().zero(m_waiting.data(), m_waiting.bytes());
        backend().run(job);
        job.from = job.to;
        job.startsSpan = false;
        job.moving = Status::Waiting;
        const Waiting waiting = mayWait ? m_waiting.download().front() : Waiting{};
        if (waiting.invertedFirst == 0)
            return;

        // A particle that waits in the same place again needs cells farther off than was thought.
        margin *= std::exchange(lastFirst, waiting.invertedFirst) == waiting.invertedFirst ? 2 : 1;
        const Box pending = m_cache->withRoom(waiting.extent.box()).grown(margin);
        m_reach[span] = m_cache->convenient(m_reach[span].joined(pending));
        const std::size_t room = m_cache->mostNodes() / region.slotCount;
        const Node first{static_cast<int>(~waiting.invertedFirst & 0xffff),
                         static_cast<int>(~waiting.invertedFirst >> 16)};
        region.box = m_reach[span].area() <= room
                         ? m_reach[span]
                         : m_cache->convenient(
                               pieceOf(pending.within(m_cache->domain()), first, room, margin));
    }
}

} // namespace driftmap
