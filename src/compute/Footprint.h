// Where particles have been: passage, exposure, arrival time and agreement, from every step.
#pragma once

#include "compute/FieldCache.h"
#include "compute/GridImage.h"
#include "compute/Schedule.h"
#include "compute/Team.h"

namespace driftmap {

/// Any number of clouds may add to it, each through a Trail.
class Footprint {
public:
    /// The time at which each particle first enters `zone` is kept too, if that has any cells.
    Footprint(const FieldCache& cache, const Plan& plan, bool countsPassage, ZoneView zone = {});

    /// Leaves the leader with what all the ranks have added. Nothing may be added after it.
    void pool(const Team& team);

    /// Of the clouds so far. Arrival and agreement have nothing where passage is under the least.
    GridImage map(MapKind kind, double leastPassage = 0) const;

private:
    friend class Trail;

    const FieldCache& m_cache;
    std::int64_t m_followedPerGroup;
    Buffer<unsigned long long> m_residence;
    Buffer<std::uint32_t> m_words;
    FootprintView m_view{};
    std::uint64_t m_particles = 0;
    std::uint64_t m_followed = 0;
};

/// What each particle of one batch must remember while it adds to a footprint.
class Trail {
public:
    Trail(Footprint& footprint, BatchView batch);

    FootprintView viewFor(const Span& span) const;
    bool mayCrowd() const { return m_view.followed > 0; }
    void makeRoom();

    /// For each particle, when it first entered the zone; infinite if it never did.
    std::vector<Seconds> entries() const;

private:
    Backend& m_backend;
    FootprintView m_view;
    std::uint32_t m_tables;
    Buffer<VisitedTile> m_visited;
    Buffer<std::uint32_t> m_entries;
};

} // namespace driftmap
