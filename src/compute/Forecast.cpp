#include "compute/Forecast.h"

#include "compute/kernels/Reductions.h"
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

std::vector<Group> groupsOf(const Plan& plan, Slots slots = {}) {
    std::vector<Group> groups;
    for (std::uint32_t seed = 0; seed < std::max<std::size_t>(plan.seeds.size(), 1); ++seed) {
        for (std::uint32_t slot = slots.first;
             slot < plan.members.size() && slots.holds(static_cast<int>(slot)); ++slot)
            groups.push_back(
                {slot, seed, seed << 16 | static_cast<std::uint16_t>(plan.members[slot])});
    }
    return groups;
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

AdvanceJob steppingFor(Seconds length, Seconds longestStep, bool choosesStep) {
    const StepLimits stepLimits = choosesStep ? forAccuracy : forSafety;
    AdvanceJob job{};
    job.startsSpan = true;
    job.moving = Status::Afloat;
    job.end = job.stop = static_cast<float>(length.count());
    job.longestStep = static_cast<float>(longestStep.count());
    job.shortestStep = static_cast<float>(length.count() * 0x1p-18);
    job.choosesStep = choosesStep;
    job.cellsPerStep = stepLimits.length;
    job.mostDoubt = stepLimits.doubt;
    return job;
}

void requireRoomFor(std::int64_t particles, const Backend& backend) {
    // Twice over: one copy moves on while the other is carried to an output time.
    const std::size_t needed = 2 * particles * sizeof(Particle);
    constexpr std::size_t neverTooMuch = 100 << 20; // asking the GPU takes longer than a frame
    if (needed > neverTooMuch && (needed > backend.freeBytes() || particles > INT_MAX))
        throw OutOfMemory(fmt::format("{} need {} MB, and {} MB are free. Use fewer.",
                                      formatCount(particles, "particle"), needed >> 20,
                                      backend.freeBytes() >> 20));
}

Forecast::Forecast(Plan plan, std::shared_ptr<FieldCache> cache, Team team)
    : m_plan(std::move(plan)), m_cache(std::move(cache)), m_team(team),
      m_portion(team.portionOf(team.rank(), m_plan, m_plan.particles)),
      m_spans(makeSchedule(m_plan, m_cache->records())),
      m_reach(m_spans.size(), m_plan.seeds.empty() ? m_cache->domain() : Box{}),
      m_sheets(m_spans.size()), m_groups(backend(), groupsOf(m_plan)), m_waiting(backend(), 1) {
    if (m_plan.seeds.empty())
        return;
    if (!team.isAlone())
        m_ownGroups = Buffer(backend(), groupsOf(m_plan, m_portion.members));
    requireRoomFor(m_portion.count * m_portion.members.count * std::ssize(m_plan.seeds), backend());
    m_release.emplace(m_plan, *m_cache, m_spans.front(), Readers{team, m_portion.members});
    std::ranges::fill(m_sheets, m_release->sheets());

    // A seed that may be dragged anywhere is best served by loading everything once, if that is
    // quick.
    const std::size_t everything =
        m_cache->domain().area() * m_plan.members.size() * m_cache->usualWeight();
    const bool loadsAll =
        everything < (1 << 16) ||
        (staysLoaded() && everything < (backend().usesDeviceMemory() ? 1 << 24 : 1 << 21));
    m_reach.front() =
        loadsAll ? m_cache->domain() : m_cache->convenient(m_cache->withRoom(m_release->box()));
}

bool Forecast::staysLoaded() const {
    return m_cache->canKeep(m_cache->domain().area(), m_spans.front(), m_spans.back());
}

int Forecast::spanAt(Seconds elapsed) const {
    const auto span = std::ranges::lower_bound(m_spans, elapsed, {}, &Span::end);
    return static_cast<int>(std::min(span, m_spans.end() - 1) - m_spans.begin());
}

Box Forecast::widelySpreadOver() const {
    constexpr std::size_t nodesThatStayInCache = std::size_t{128} * 128;
    return release().box().area() * m_cache->usualWeight() > nodesThatStayInCache ? release().box()
                                                                                  : Box{};
}

BatchView Forecast::batch(std::int64_t first, std::int64_t perGroup) const {
    const Range depths = m_plan.depths.value_or(Range{-1e30, 1e30});
    return {m_groups.data(),
            static_cast<std::uint32_t>(m_groups.size()),
            static_cast<std::uint32_t>(first),
            static_cast<std::uint32_t>(perGroup),
            nullptr,
            m_plan.isDeep,
            static_cast<float>(depths.least),
            static_cast<float>(depths.most)};
}

BatchView Forecast::ownBatch() const {
    BatchView view = batch(m_portion.first, m_portion.count);
    if (m_ownGroups.size() > 0) {
        view.groups = m_ownGroups.data();
        view.groupCount = static_cast<std::uint32_t>(m_ownGroups.size());
    }
    return view;
}

WaterMask Forecast::waterAtStart(Box box, std::size_t members) const {
    return {*m_cache, m_cache->drive().slice(),   m_spans.front(), box,
            members,  {m_team, m_portion.members}};
}

AdvanceJob Forecast::jobFor(BatchView batch, int span) const {
    const Span& now = m_spans[span];
    AdvanceJob job = steppingFor(now.length(), m_plan.longestStep, !m_plan.askedStep);
    job.grid = m_cache->grid();
    job.batch = batch;
    job.waiting = m_waiting.data();
    job.weightAt = static_cast<float>(now.weightAtBegin);
    job.weightSlope =
        static_cast<float>((now.weightAtEnd - now.weightAtBegin) / now.length().count());
    job.spread = static_cast<float>(std::sqrt(2 * m_plan.diffusivity));
    job.verticalSpread = static_cast<float>(std::sqrt(2 * m_plan.verticalDiffusivity));
    const bool countsUpward = m_cache->catalog().levels.kind == Levels::Kind::Height;
    job.sinking =
        static_cast<float>(countsUpward == m_plan.backward ? -m_plan.riseSpeed : m_plan.riseSpeed);
    job.beaches = m_plan.coast == Coast::Beach;
    job.randomSeed = m_plan.randomSeed;
    job.mixings = now.mixings;
    job.slotCount = static_cast<std::uint32_t>(m_plan.members.size());
    job.forcing = {static_cast<int>(m_plan.forcings.size()), m_cache->split(), true, {}};
    return job;
}

AdvanceJob Forecast::jobInPlace(BatchView batch, int span, Particle* particles) const {
    AdvanceJob job = jobFor(batch, span);
    job.from = job.to = particles;
    job.stop = job.end =
        std::min(job.end, static_cast<float>((m_plan.duration - m_spans[span].begin).count()));
    return job;
}

Region Forecast::regionOf(int span, Box box, SheetRange sheets, int firstSlot) const {
    const std::size_t most = m_cache->mostNodes(sheets);
    const std::size_t slotCount =
        std::clamp<std::size_t>(most / box.area(), 1, m_slots.first + m_slots.count - firstSlot);
    if (box.area() > most)
        box = m_cache->convenient(pieceOf(box, {box.i, box.j}, most, 0));
    return {m_spans[span].before,
            m_spans[span].after,
            box,
            firstSlot,
            static_cast<int>(slotCount),
            0,
            sheets};
}

void Forecast::prefetchAfter(int span, const Region& region) {
    if (const int slot = region.firstSlot + region.slotCount; slot < m_slots.first + m_slots.count)
        return m_cache->prefetch(regionOf(span, m_reach[span], m_sheets[span], slot));
    for (int source = 0; source <= std::ssize(m_plan.forcings); ++source) {
        const auto next =
            std::partition_point(m_spans.begin() + span, m_spans.end(), [&](const Span& later) {
                return later.in(source).after == m_spans[span].in(source).after;
            });
        if (next == m_spans.end())
            continue;
        const auto index = static_cast<int>(next - m_spans.begin());
        const Region current = regionOf(index, m_reach[index].joined(m_reach[span]),
                                        m_sheets[index].joined(m_sheets[span]), m_slots.first);
        m_cache->prefetch(source == 0 ? current
                                      : m_cache->forcingFor(current, source, next->in(source)));
    }
}

void Forecast::advance(AdvanceJob job, int span, Trail* trail, Slots some) {
    m_slots = {some.first,
               std::min(some.count, static_cast<int>(m_plan.members.size()) - some.first)};
    if (span > 0) {
        m_reach[span] = m_reach[span].joined(m_reach[span - 1]);
        m_sheets[span] = m_sheets[span].joined(m_sheets[span - 1]);
    }
    if (m_release && m_release->reachesInto(m_spans[span]))
        m_release->launch(job, m_spans[span]);
    for (int slot = m_slots.first; slot < m_slots.first + m_slots.count;) {
        const Region region = regionOf(span, m_reach[span], m_sheets[span], slot);
        advanceMembers(job, span, region, trail);
        slot += region.slotCount;
    }
}

Forecast::Loaded Forecast::load(AdvanceJob& job, int span, const Region& region) {
    Loaded loaded{m_cache->load(region)};
    job.field = m_cache->viewOf(*loaded.front());
    const Span& now = m_spans[span];
    for (int source = 1; source <= job.forcing.count; ++source) {
        loaded.push_back(
            m_cache->load(m_cache->forcingFor(loaded.front()->region, source, now.in(source))));
        job.forcing.flows[source - 1] = m_cache->addedFlowOf(*loaded.back(), now.in(source), now);
    }
    job.forcing.isPlain =
        job.forcing.split == 1 && std::ranges::none_of(loaded, &LoadedRegion::hasGaps);
    return loaded;
}

void Forecast::refuseUncovered(const Waiting& waiting, int span) const {
    for (std::size_t which = 0; which < m_plan.forcings.size(); ++which) {
        if (waiting.invertedUncovered[which] == 0)
            continue;
        const Grid& grid = m_cache->catalog().grid;
        const Node cell = nodeOf(~waiting.invertedUncovered[which]);
        const Forcing& forcing = m_plan.forcings[which];
        throw InputError(
            fmt::format("Particles reach {} within {}, where {} has no {}; it lies within {}. Give "
                        "files that cover more, or shorten the run.",
                        grid.surface().format(grid.position({cell.i + 0.5, cell.j + 0.5})),
                        formatElapsed(std::min(m_spans[span].end, m_plan.duration)),
                        forcing.source->catalog().title, forcing.name(),
                        forcing.source->catalog().grid.describeExtent()));
    }
}

/// Adds the layers that particles wait for, with some room, and says whether any do.
bool Forecast::deepen(int span, const Waiting& waiting) {
    if (waiting.invertedFirstLayer == 0)
        return false;
    SheetRange& sheets = m_sheets[span];
    const int room = sheets.count / 4;
    const auto first = static_cast<int>(~waiting.invertedFirstLayer);
    const int last = static_cast<int>(waiting.lastLayer) + 1;
    if (first < sheets.first)
        sheets = sheets.joined({std::max(first - room, 0), 1});
    if (last >= sheets.end())
        sheets = sheets.joined({std::min(last + room, m_cache->grid().z.count), 1});
    return true;
}

void Forecast::advanceMembers(AdvanceJob& job, int span, Region region, Trail* trail) {
    int margin = 4;
    for (std::uint32_t lastFirst = 0;;) {
        const Loaded loaded = load(job, span, region);
        if (m_reach[span].area() * region.slotCount <= m_cache->mostNodes(region.sheets)) {
            m_reach[span] = m_reach[span].joined(job.field.box);
            prefetchAfter(span, region);
        }
        if (trail != nullptr)
            job.footprint = trail->viewFor(m_spans[span]);
        const bool mayWait = job.field.box != m_cache->domain() ||
                             job.field.sheets.count <= job.grid.z.count ||
                             (trail != nullptr && trail->mayCrowd()) ||
                             std::ranges::any_of(loaded, &LoadedRegion::hasGaps);
        if (mayWait)
            backend().zero(m_waiting.data(), m_waiting.bytes());
        backend().run(job);
        job.from = job.to;
        job.startsSpan = false;
        job.moving = Status::Waiting;
        const Waiting waiting = mayWait ? m_waiting.download().front() : Waiting{};
        refuseUncovered(waiting, span);
        if (waiting.invertedFirst == 0)
            return;
        if (waiting.isCrowded != 0 && trail != nullptr) {
            trail->makeRoom();
            continue;
        }

        // A particle that waits in the same place again needs cells farther off than was thought.
        const bool isDeeper = deepen(span, waiting);
        margin *=
            std::exchange(lastFirst, waiting.invertedFirst) == waiting.invertedFirst && !isDeeper
                ? 2
                : 1;
        region.sheets = m_sheets[span];
        const Box pending = m_cache->withRoom(waiting.extent.box()).grown(margin);
        m_reach[span] = m_cache->convenient(m_reach[span].joined(pending));
        const std::size_t room = m_cache->mostNodes(region.sheets) / region.slotCount + 1;
        const Node first = nodeOf(~waiting.invertedFirst);
        region.box = m_reach[span].area() <= room
                         ? m_reach[span]
                         : m_cache->convenient(
                               pieceOf(pending.within(m_cache->domain()), first, room, margin));
    }
}

} // namespace driftmap
