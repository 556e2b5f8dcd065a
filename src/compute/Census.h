// Counts of particles, by node and by member, summed over any number of clouds.
#pragma once

#include "compute/Cloud.h"

namespace driftmap {

class Census {
public:
    explicit Census(const FieldCache& cache);

    /// Starts again. The map will be of the particles with this status.
    void clear(Status binned = Status::Afloat);

    /// With `onlySlot`, there is no tally, and the map is of that member alone.
    void add(const Cloud& cloud, int onlySlot = -1);

    /// Leaves the leader with the counts of all the ranks.
    void pool(const Team& team);

    Tally tally() const;
    GridImage image() const;
    ShareMap map() const { return image().download(); }

private:
    Box box() const;

    const FieldCache& m_cache;
    Buffer<std::uint32_t> m_nodes;
    Buffer<Extent> m_extent;
    Buffer<MemberCounts> m_members;
    Status m_binned = Status::Afloat;
    std::int64_t m_particles = 0;
    mutable std::optional<Box> m_box; ///< once fetched from the back end
};

/// Sums the steps of particles that belong to no cloud.
class StepCounter {
public:
    explicit StepCounter(const FieldCache& cache);

    void add(BatchView batch, const Particle* particles);
    std::uint64_t total() const;

private:
    const FieldCache& m_cache;
    Buffer<Extent> m_extent;
    Buffer<MemberCounts> m_members;
};

/// The share of the clouds' particles that is afloat at one node.
Share probe(const FieldCache& cache, std::span<const Cloud> clouds, Node node);

} // namespace driftmap
