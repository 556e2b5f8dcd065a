// A plan's seeds, checked against the land and made ready for a back end.
#pragma once

#include "compute/Water.h"

namespace driftmap {

class Release {
public:
    /// The plan must have seeds. Throws InputError for one on land.
    Release(const Plan& plan, FieldCache& cache, const Span& first, const Readers& readers);

    /// Holds every particle at its start.
    Box box() const { return m_box; }

    /// In 3D, those around the start.
    SheetRange sheets() const { return m_sheets; }
    /// Of each seed, one in water.
    const std::vector<LonLat>& points() const { return m_points; }

    void scatter(BatchView batch, Particle* particles) const;

    /// Whether any particle is still to be released at the start of a span.
    bool reachesInto(const Span& span) const { return m_last > Seconds(0) && span.begin <= m_last; }

    /// Does the start of the job, and leaves it to continue from there.
    void launch(AdvanceJob& job, const Span& span) const;

private:
    Depth placeInDepth(const Plan& plan, const Catalog& catalog);

    Backend& m_backend;
    Box m_box;
    SheetRange m_sheets;
    std::vector<LonLat> m_points;
    Seconds m_last{};
    Buffer<Slice> m_slices;
    Buffer<Seed> m_seeds;
    Buffer<std::uint32_t> m_water;
    ReleaseJob m_job{};
};

} // namespace driftmap
