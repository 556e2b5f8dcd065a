// A plan made ready for a back end: its spans, its seeds, and the regions that its particles reach.
#pragma once

#include "compute/FieldCache.h"
#include "compute/Schedule.h"

namespace driftmap {

class Forecast {
public:
    /// The cache must serve the plan. Throws InputError for a seed on land.
    Forecast(Plan plan, std::shared_ptr<FieldCache> cache);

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
    void release(BatchView batch, Particle* particles) const;

    /// For the whole span. The caller adds the particles, and may stop them short.
    AdvanceJob jobFor(BatchView batch, int span) const;

    /// Runs the job over as many regions as it takes for no particle to be left waiting.
    void advance(AdvanceJob job, int span);

private:
    Region regionOf(int span, Box box, int firstSlot) const;
    void advanceMembers(AdvanceJob& job, int span, Region region);
    void prefetchAfter(int span, const Region& region);

    Plan m_plan;
    std::shared_ptr<FieldCache> m_cache;
    std::vector<Span> m_spans;
    std::vector<Box> m_reach; ///< for each span, what its particles are known to need
    Buffer<Group> m_groups;
    Buffer<Disc> m_discs;
    Box m_discBox;
    Buffer<std::uint32_t> m_water;
    Buffer<Waiting> m_waiting;
};

} // namespace driftmap
