// The vertical half of a region: how fast each node sinks, and how deep it lies.
#pragma once

#include "compute/TileCache.h"
#include "compute/kernels/Layers.h"

namespace driftmap {

/// For one member, between two data times, in a box that may end with a repeated column.
class RiseBand {
public:
    RiseBand(TileCache& tiles, int member, int before, int after, bool backward, Box band);

    /// `hasLand` says whether the sheet has any in the band.
    void fill(int sheet, bool hasLand, NodeRise* rises);

private:
    /// The first number of each pair, in the band and the cells before it.
    std::vector<float> read(int time, int level, Field field) const;
    std::size_t offsetOf(Node node) const;
    void measureColumns(Seconds interval);

    TileCache& m_tiles;
    const Catalog& m_catalog;
    std::vector<Sheet> m_sheets;
    int m_member;
    std::array<int, 2> m_times;
    float m_sign;
    Box m_band;
    Box m_around;
    std::vector<float> m_floors; ///< these three are for terrain-following levels
    std::vector<float> m_surfaces;
    std::vector<float> m_surfaceRises;
    std::vector<float> m_shore; ///< NaN where the surface is land; read when first needed
};

} // namespace driftmap
