// A plan made ready for a back end: its spans, its seeds, and the jobs that carry it out.
#pragma once

#include "compute/FieldCache.h"
#include "compute/Schedule.h"

namespace driftmap {

class Forecast {
public:
    /// The cache must be for the plan's level and members. Throws InputError for a seed on land.
    Forecast(Plan plan, std::shared_ptr<FieldCache> cache);

    const Plan& plan() const { return m_plan; }
    FieldCache& cache() const { return *m_cache; }
    Backend& backend() const { return m_cache->backend(); }
    const std::vector<Span>& spans() const { return m_spans; }

    /// The span that holds a time. A time between two spans belongs to the earlier.
    int spanAt(Seconds elapsed) const;

    BatchView batch(std::int64_t first, std::int64_t perGroup) const;

    // These two wait for the slices that they need, and start reading the one after.
    ReleaseJob releaseJob(BatchView batch) const;
    /// For the whole span. The particles are left for the caller to fill in.
    AdvanceJob advanceJob(BatchView batch, int span) const;

private:
    FieldView fieldOf(int span) const;

    Plan m_plan;
    std::shared_ptr<FieldCache> m_cache;
    std::vector<Span> m_spans;
    Buffer<Group> m_groups;
    Buffer<Disc> m_discs;
};

} // namespace driftmap
