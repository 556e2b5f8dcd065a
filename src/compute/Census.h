// Counts of particles, by node and by member, summed over any number of clouds.
#pragma once

#include "compute/Cloud.h"

namespace driftmap {

/// A box of a share map and its mip levels, end to end in a back end's memory. Each side of level 0
/// is a power of two, and the box lies at its first corner.
struct SharePyramid {
    Box box;
    int width = 0;
    int height = 0;
    Buffer<float> texels;

    struct Level {
        int width;
        int height;
        std::size_t offset;
    };
    std::vector<Level> levels() const;
};

class Census {
public:
    explicit Census(const FieldCache& cache);

    /// Starts again. The map will be of the particles with this status.
    void clear(Status binned = Status::Afloat);
    void add(const Cloud& cloud);

    Tally tally() const;
    ShareMap map() const;
    SharePyramid pyramid() const;

private:
    ShareJob shareJob(int width, int height, float* image) const;
    Box box() const;

    const FieldCache& m_cache;
    Buffer<std::uint32_t> m_nodes;
    Buffer<Extent> m_extent;
    Buffer<MemberCounts> m_members;
    Status m_binned = Status::Afloat;
    std::int64_t m_particles = 0;
    mutable std::optional<Box> m_box; ///< once fetched from the back end
};

/// The share of the clouds' particles that is afloat at one node.
Share probe(const FieldCache& cache, std::span<const Cloud> clouds, Node node);

} // namespace driftmap
