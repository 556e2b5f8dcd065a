// The horizontal grid: where its nodes are, and how positions map to grid coordinates.
#pragma once

#include "model/Mesh.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace driftmap {

/// Ascending node coordinates. Node n has index n; a cell lies between two nodes.
class Axis {
public:
    Axis() = default;
    /// With `wraps`, one more cell joins the last node to the first, a `period` on.
    explicit Axis(std::vector<double> nodes, bool wraps = false, double period = 360);

    /// Whose coordinates are its indices.
    static Axis counting(int size, bool wraps);

    const std::vector<double>& nodes() const { return m_nodes; }
    int size() const { return static_cast<int>(m_nodes.size()); }
    int cells() const { return m_wraps ? size() : size() - 1; }
    bool wraps() const { return m_wraps; }

    /// Whether the nodes are evenly spaced, but for float32 rounding, which is then ignored.
    bool isEven() const { return m_even; }
    double meanStep() const { return (back() - front()) / cells(); }
    double front() const { return m_nodes.front(); }
    double back() const { return m_wraps ? front() + m_period : m_nodes.back(); }

    double coordinate(double index) const;
    std::optional<double> index(double coordinate) const;
    double width(int cell) const { return coordinate(cell + 1) - coordinate(cell); }

    /// Whether the two have the same nodes, but for rounding.
    bool matches(const Axis& other) const;

private:
    double stored(int node) const { return node == size() ? back() : m_nodes[node]; }

    std::vector<double> m_nodes;
    bool m_wraps = false;
    double m_period = 360;
    bool m_even = false;
};

struct Node {
    int i = 0;
    int j = 0;
    bool operator==(const Node&) const = default;
};

/// A rectangle of nodes.
struct Box {
    int i = 0;
    int j = 0;
    int columns = 0;
    int rows = 0;

    DRIFTMAP_KERNEL std::size_t area() const { return static_cast<std::size_t>(columns) * rows; }
    DRIFTMAP_KERNEL std::size_t offset(Node node) const {
        return static_cast<std::size_t>(node.j - j) * columns + (node.i - i);
    }
    DRIFTMAP_KERNEL Node nodeAt(std::uint32_t offset) const {
        return {i + static_cast<int>(offset % columns), j + static_cast<int>(offset / columns)};
    }
    DRIFTMAP_KERNEL bool contains(Node node) const {
        return static_cast<unsigned>(node.i) - i < static_cast<unsigned>(columns) &&
               static_cast<unsigned>(node.j) - j < static_cast<unsigned>(rows);
    }
    template <class Visit>
    void forEach(Visit visit) const {
        for (int row = j; row < j + rows; ++row) {
            for (int column = i; column < i + columns; ++column)
                visit(Node{column, row});
        }
    }
    Box grown(int by) const { return {i - by, j - by, columns + 2 * by, rows + 2 * by}; }
    Box within(Box other) const; ///< the part of this that is also in the other
    Box joined(Box other) const; ///< the smallest that holds both
    bool covers(Box other) const { return other.within(*this).area() == other.area(); }
    bool operator==(const Box&) const = default;
};

struct CellSize {
    double eastMetres = 0;
    double northMetres = 0;
};

/// Arrays on it run along i, then along j.
///
/// Land and the maps go by *owners*. On a collocated grid each node owns the half cell on every
/// side of it. On a staggered one the nodes are the corners, and each cell is an owner, with the
/// indices of its first corner.
struct Grid {
    Axis x; ///< longitude and latitude in degrees; or, with a mesh, the indices
    Axis y;
    std::shared_ptr<const Mesh> mesh = {};
    bool staggered = false;
    std::vector<double> centresX =
        {}; ///< of the owners, where a mesh has straight rows and columns
    std::vector<double> centresY = {};
    std::string kind = "longitude/latitude";

    std::size_t nodeCount() const { return whole().area(); }
    Box whole() const { return {0, 0, x.size(), y.size()}; }
    Box owners() const { return staggered ? Box{0, 0, x.cells(), y.cells()} : whole(); }
    Box ownersInDomain() const {
        return owners().within({0, firstRow(), x.size(), lastRow() - firstRow() + 1});
    }
    std::size_t offset(Node node) const { return whole().offset(node); }
    Surface surface() const { return mesh ? mesh->surface() : Surface(); }
    bool isRectilinear() const { return !mesh || !centresX.empty(); }

    /// The rows that bound the domain. East has no meaning at a pole, so a row on one is left out.
    int firstRow() const;
    int lastRow() const;

    /// Takes either longitude convention. Nothing outside the domain.
    std::optional<GridPoint> locate(LonLat point) const;

    /// The longitude is as a rectilinear grid has it, and otherwise in -180..180.
    LonLat position(GridPoint point) const;

    Node owner(GridPoint point) const;
    GridPoint centreOf(Node owner) const;

    /// Holds every owner of a part of the disc around a point of the domain.
    Box boxAround(LonLat centre, double radiusMetres) const;

    CellSize cellSize(GridPoint point) const;

    /// Metres east and north for a step of one index along i, and along j.
    std::pair<LonLat, LonLat> slopesAt(GridPoint point) const;
    /// In indices, the short way round.
    GridPoint stepBetween(GridPoint from, GridPoint to) const {
        return {x.wraps() ? std::remainder(to.i - from.i, x.size()) : to.i - from.i, to.j - from.j};
    }
    /// Taken round the seam, or to the domain's edge.
    GridPoint inside(GridPoint point) const;
    GridPoint middle() const { return {x.cells() / 2.0, y.cells() / 2.0}; }

    /// Square metres. A node on the edge of a collocated domain owns only what is inside it.
    double areaOf(Node owner) const;

    /// The south-west corner of an owner, moved into the domain if it is beyond.
    GridPoint cornerOf(Node owner) const;

    /// Points spread over the domain, its edges included.
    std::vector<GridPoint> outline() const;
    std::string describeExtent() const;
};

} // namespace driftmap
