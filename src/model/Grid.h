// The horizontal grid: where its nodes are, and how positions map to grid coordinates.
#pragma once

#include "model/Geography.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace driftmap {

/// Ascending node coordinates in degrees. Node n has index n; a cell lies between two nodes.
class Axis {
public:
    Axis() = default;
    /// With `wraps`, one more cell joins the last node to the first, 360 degrees on.
    explicit Axis(std::vector<double> nodes, bool wraps = false);

    const std::vector<double>& nodes() const { return m_nodes; }
    int size() const { return static_cast<int>(m_nodes.size()); }
    int cells() const { return m_wraps ? size() : size() - 1; }
    bool wraps() const { return m_wraps; }

    /// Whether the nodes are evenly spaced, but for float32 rounding, which is then ignored.
    bool isEven() const { return m_even; }
    double meanStep() const { return (back() - front()) / cells(); }
    double front() const { return m_nodes.front(); }
    double back() const { return m_wraps ? front() + 360 : m_nodes.back(); }

    double coordinate(double index) const;
    std::optional<double> index(double coordinate) const;
    double width(int cell) const { return coordinate(cell + 1) - coordinate(cell); }

    /// The node that owns a position. Each owns the half cell on either side of it.
    int owner(double index) const;

    /// Whether the two have the same nodes, but for rounding.
    bool matches(const Axis& other) const;

private:
    double stored(int node) const { return node == size() ? back() : m_nodes[node]; }

    std::vector<double> m_nodes;
    bool m_wraps = false;
    bool m_even = false;
};

/// A position in node indices.
struct GridPoint {
    double i = 0;
    double j = 0;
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

    std::size_t area() const { return static_cast<std::size_t>(columns) * rows; }
    std::size_t offset(Node node) const {
        return static_cast<std::size_t>(node.j - j) * columns + (node.i - i);
    }
    bool contains(Node node) const {
        return node.i >= i && node.i < i + columns && node.j >= j && node.j < j + rows;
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

/// A collocated longitude/latitude grid. Arrays on it run west to east, then south to north.
struct Grid {
    Axis lon;
    Axis lat;

    std::size_t nodeCount() const { return static_cast<std::size_t>(lon.size()) * lat.size(); }
    Box whole() const { return {0, 0, lon.size(), lat.size()}; }
    std::size_t offset(Node node) const { return whole().offset(node); }

    /// The rows that bound the domain. East has no meaning at a pole, so a row on one is left out.
    int firstRow() const;
    int lastRow() const;

    /// Takes either longitude convention. Nothing outside the domain.
    std::optional<GridPoint> locate(LonLat point) const;

    /// The longitude is in -180..180 if the grid's are, and otherwise as the grid has it.
    LonLat position(GridPoint point) const;

    Node owner(GridPoint point) const { return {lon.owner(point.i), lat.owner(point.j)}; }
    /// Holds every node that owns a part of the disc around a point of the domain.
    Box boxAround(LonLat centre, double radiusMetres) const;

    CellSize cellSize(GridPoint point) const;
    std::string describeExtent() const;
};

} // namespace driftmap
