// Velocities and land, from the stored components and whatever marks the land.
#pragma once

#include "io/BoxReader.h"
#include "io/conventions/Mask.h"
#include "io/conventions/ZeroLand.h"

namespace driftmap {

/// m/s. Anything faster is a fill value that the file did not declare.
inline constexpr float impossibleSpeed = 500;

class FieldReader {
public:
    struct Sources {
        std::array<Record, 2> records; ///< of u and of v
        std::array<Placement, 2> placements;
        Placement owners;
        std::vector<bool> isHole;
        std::optional<Node> pole;
        std::optional<Mask> mask;
        std::string units; ///< in place of what the files say, unless empty
        std::size_t chunkCacheBytes;
    };

    /// The catalog must outlive it. Throws InputError for unknown units.
    FieldReader(const Catalog& catalog, Sources sources);

    /// As FieldSource::read.
    void read(FieldIndex index, Box box, std::span<Velocity> field) const;

    /// u and v as they are stored, in m/s.
    std::array<std::vector<float>, 2> readComponents(FieldIndex index, Box box) const;

    const Part& firstPart() const { return m_sources.records[0].parts().front(); }
    std::uint64_t bytesRead() const { return m_boxes.bytesRead(); }

private:
    double metresPerSecond(const Part& part) const;
    void readOwners(FieldIndex index, Box box, std::span<Velocity> field,
                    std::array<std::vector<float>, 2>& stored) const;
    Velocity flowAtPole(FieldIndex index, Node pole) const;
    void markLand(FieldIndex index, Box box, std::span<Velocity> field) const;

    const Catalog& m_catalog;
    Sources m_sources;
    std::map<std::string, double> m_units;
    mutable BoxReader m_boxes;
    std::optional<ZeroLand> m_zeroLand;
};

} // namespace driftmap
