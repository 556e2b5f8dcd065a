// A plan made ready for a back end: its spans, its seeds, and the regions that its particles reach.
#pragma once

#include "compute/Footprint.h"
#include "compute/Release.h"
#include "compute/Team.h"
#include "compute/Water.h"

namespace driftmap {

/// What decides the steps, for flows whose spans are this long. The rest is zero.
AdvanceJob steppingFor(Seconds length, Seconds longestStep, bool choosesStep);

/// Throws OutOfMemory unless two copies of so many particles fit.
void requireRoomFor(std::int64_t particles, const Backend& backend);

/// Without seeds, it has one group for each member, whose particles may be put anywhere.
class Forecast {
public:
    /// The cache must serve the plan. Throws InputError for a seed on land. Every rank of the team
    /// must make one.
    Forecast(Plan plan, std::shared_ptr<FieldCache> cache, Team team = {});

    const Plan& plan() const { return m_plan; }
    FieldCache& cache() const { return *m_cache; }
    Backend& backend() const { return m_cache->backend(); }
    const std::vector<Span>& spans() const { return m_spans; }

    /// The span that holds a time. A time between two spans belongs to the earlier.
    int spanAt(Seconds elapsed) const;

    /// Whether the whole run's flow stays in memory even if the particles go everywhere.
    bool staysLoaded() const;

    /// The box of the release, if it is so large that the particles are worth sorting; else empty.
    Box widelySpreadOver() const;

    BatchView batch(std::int64_t first, std::int64_t perGroup) const;
    const Team& team() const { return m_team; }
    /// This rank's members and particles.
    const Portion& portion() const { return m_portion; }
    BatchView ownBatch() const;
    /// Each rank reads only its own of the first few members, so all must call.
    WaterMask waterAtStart(Box box, std::size_t members) const;
    const Release& release() const { return m_release.value(); }

    /// The job that puts the first `count` particles into vertices.
    VertexJob vertexJob(BatchView batch, const Particle* particles, Vertex* vertices,
                        std::uint32_t count) const {
        return {m_cache->grid(), batch, particles,
                vertices,        count, static_cast<float>(m_plan.startDepth)};
    }

    /// For the whole span. The caller adds the particles, and may stop them short.
    AdvanceJob jobFor(BatchView batch, int span) const;

    /// For the span, or as much of it as the run lasts.
    AdvanceJob jobInPlace(BatchView batch, int span, Particle* particles) const;

    /// Runs the job over as many regions as it takes for no particle to be left waiting. Throws
    /// InputError if one goes beyond a forcing.
    void advance(AdvanceJob job, int span, Trail* trail = nullptr, Slots some = {});

private:
    using Loaded = std::vector<std::shared_ptr<const LoadedRegion>>; ///< of each source

    Region regionOf(int span, Box box, SheetRange sheets, int firstSlot) const;
    Loaded load(AdvanceJob& job, int span, const Region& region);
    void advanceMembers(AdvanceJob& job, int span, Region region, Trail* trail);
    bool deepen(int span, const Waiting& waiting);
    void prefetchAfter(int span, const Region& region);
    void refuseUncovered(const Waiting& waiting, int span) const;

    Plan m_plan;
    std::shared_ptr<FieldCache> m_cache;
    Team m_team;
    Portion m_portion;
    std::vector<Span> m_spans;
    std::vector<Box> m_reach;         ///< for each span, what its particles are known to need
    std::vector<SheetRange> m_sheets; ///< likewise
    Buffer<Group> m_groups;
    Buffer<Group> m_ownGroups; ///< empty if they are all
    std::optional<Release> m_release;
    Slots m_slots; ///< of the job in hand
    Buffer<Waiting> m_waiting;
};

} // namespace driftmap
