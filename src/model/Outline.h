// The sides of cells that bound a set of them: containment contours, and stretches of coast.
#pragma once

#include "model/Findings.h"

#include <map>

namespace driftmap {

/// The 50, 90 and 95% contours of a map. None if it is empty.
std::vector<Contour> contoursOf(const ShareMap& map, const Grid& grid);

/// One side of an owner. Going from 0 to 3, they are its south, east, north and west.
struct Side {
    Node owner;
    int which = 0;
};

/// The coast, cut into stretches of about one length. The cuts depend on the land alone.
class Coastline {
public:
    Coastline(const Grid& grid, const std::function<bool(Node)>& isWet, double stretchMetres);

    std::size_t size() const { return m_stretches.size(); }
    const Stretch& stretch(std::size_t index) const { return m_stretches[index]; }

    /// The stretch nearest a point among the sides of its own cell. Nothing away from the coast.
    std::optional<std::size_t> stretchAt(GridPoint point) const;

private:
    void cut(std::span<const Side> chain, double stretchMetres);

    const Grid& m_grid;
    std::vector<Stretch> m_stretches;
    std::map<std::size_t, std::size_t> m_bySide;
};

} // namespace driftmap
