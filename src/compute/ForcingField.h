// Wind or Stokes drift, taken from its own grid to points of the current's.
#pragma once

#include "compute/TileCache.h"
#include "compute/kernels/Jobs.h"
#include "model/Plan.h"

namespace driftmap {

/// Calls `work` for 0 up to `count`, on any threads, and waits.
using InParallel = std::function<void(int count, const std::function<void(int)>& work)>;

/// The points of a box whose cells are each cut into `split` parts along both axes.
Box splitBox(Box box, int split);

/// How finely a grid's cells must be cut to be no larger than those of a forcing.
int splitFor(const Grid& grid, const Grid& forcing);

class ForcingField {
public:
    /// Where each point of a split box lies on the forcing's grid.
    struct Stencil {
        struct Tap {
            Node cell{-1, -1}; ///< negative where the forcing does not reach
            float x = 0;
            float y = 0;
            Mesh::Turn turn{}; ///< into the current's cells a second, with the share and direction
        };

        Box nodes; ///< that the taps need
        std::vector<Tap> taps;
    };

    /// `source` is the forcing's, as the plan's members see it.
    ForcingField(const Forcing& forcing, std::shared_ptr<const FieldSource> source,
                 const Grid& grid, bool backward, std::size_t budgetBytes);

    const Forcing& forcing() const { return m_forcing; }
    TileCache& tiles() { return m_tiles; }
    const Catalog& catalog() const { return m_tiles.source()->catalog(); }
    bool isShared() const { return catalog().members == 1; }

    std::shared_ptr<const Stencil> stencilOf(Box box, int split, const InParallel& inParallel);

    /// Says whether it left a gap.
    bool fill(const Stencil& stencil, int member, int before, int after, NodeFlow* flow);

private:
    std::optional<GridPoint> locate(LonLat point, std::optional<GridPoint>& guess) const;
    Stencil::Tap tapAt(GridPoint point, std::optional<GridPoint>& guess) const;
    std::vector<Velocity> gather(int member, int time, Box box);

    Forcing m_forcing;
    const Grid& m_grid;
    float m_factor;
    TileCache m_tiles;
    RecentSlots<std::array<int, 4>, std::shared_ptr<const Stencil>> m_stencils;
};

} // namespace driftmap
