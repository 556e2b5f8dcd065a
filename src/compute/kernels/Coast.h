// Land: which node owns a place, free-slip values for dry corners, and a move walked face by face.
#pragma once

#include "compute/kernels/Jobs.h"

#include <cmath>

namespace driftmap {

// On the host, fminf and fmaxf are library calls for the sake of NaN.
DRIFTMAP_KERNEL float lesser(float a, float b) {
    return a < b ? a : b;
}

DRIFTMAP_KERNEL float greater(float a, float b) {
    return a > b ? a : b;
}

/// A float rounded down, both as a float and as an integer to add to an index.
struct Floor {
    float value;
    std::uint32_t whole;
};

/// One member's flow, as the offset that its node 0, 0 would have. Sums with it may wrap around.
struct MemberField {
    std::uint32_t origin;

    DRIFTMAP_KERNEL std::uint32_t offsetOf(const FieldView& field, Node node) const {
        return origin + static_cast<std::uint32_t>(node.j) * field.box.columns + node.i;
    }
    DRIFTMAP_KERNEL MemberField onSheet(const FieldView& field, int sheet) const {
        return {origin + (sheet - field.sheets.first) * field.sheetStride};
    }
    DRIFTMAP_KERNEL const NodeFlow& at(const FieldView& field, Node node) const {
        return field.nodes[offsetOf(field, node)];
    }
};

DRIFTMAP_KERNEL MemberField memberField(const FieldView& field, std::uint32_t slot) {
    return {(slot - field.firstSlot) * field.memberStride -
            MemberField{0}.offsetOf(field, {field.box.i, field.box.j})};
}

DRIFTMAP_KERNEL bool isDry(const NodeFlow& node) {
    return std::isnan(node.uChange);
}

template <bool even>
DRIFTMAP_KERNEL float widthOf(const AxisView& axis, int cell) {
    return even ? 1 : axis.widths[cell];
}

/// May give the repeated node at the end of a wrapping axis.
template <bool even>
DRIFTMAP_KERNEL int ownerAlong(const AxisView& axis, int cell, float offset) {
    return cell + static_cast<int>(!axis.staggered & (offset >= 0.5F * widthOf<even>(axis, cell)));
}

template <bool even>
DRIFTMAP_KERNEL Node ownerOf(const GridView& grid, Place place) {
    const int i = ownerAlong<even>(grid.x, place.i, place.x);
    return {i == grid.columns ? 0 : i, ownerAlong<even>(grid.y, place.j, place.y)};
}

/// A cell's corners: south-west, south-east, north-west, north-east.
struct Corners {
    NodeFlow at[4];
};

/// Gives each dry corner the along-shore flow of the water beside it, and no flow across the shore.
DRIFTMAP_KERNEL void makeFreeSlip(Corners& corners) {
    const Corners stored = corners;
    for (int corner = 0; corner < 4; ++corner) {
        const NodeFlow& acrossRow = stored.at[corner ^ 2];
        const NodeFlow& acrossColumn = stored.at[corner ^ 1];
        if (isDry(stored.at[corner]))
            corners.at[corner] = {isDry(acrossRow) ? 0 : acrossRow.u,
                                  isDry(acrossColumn) ? 0 : acrossColumn.v,
                                  isDry(acrossRow) ? 0 : acrossRow.uChange,
                                  isDry(acrossColumn) ? 0 : acrossColumn.vChange};
    }
}

/// The flux form: each component is linear between its two faces, and constant along them.
DRIFTMAP_KERNEL Corners fromFaces(NodeFlow own, NodeFlow east, NodeFlow north) {
    return {{own,
             {east.u, own.v, east.uChange, own.vChange},
             {own.u, north.v, own.uChange, north.vChange},
             {east.u, north.v, east.uChange, north.vChange}}};
}

DRIFTMAP_KERNEL void scaleEastward(Corners& corners, float south, float north) {
    for (int corner = 0; corner < 4; ++corner) {
        corners.at[corner].u *= corner < 2 ? south : north;
        corners.at[corner].uChange *= corner < 2 ? south : north;
    }
}

/// From a cell's stored nodes to corners that can be interpolated. Unless the cell is plain, the
/// eastward flow is then to be divided by its row's aspect.
DRIFTMAP_KERNEL void fitToCell(Corners& corners, const GridView& grid, int row, bool isPlain,
                               bool byCoast) {
    if (grid.x.staggered) {
        const auto closed = [](const NodeFlow& faces) { return isDry(faces) ? NodeFlow{} : faces; };
        corners = fromFaces(closed(corners.at[0]), closed(corners.at[1]), closed(corners.at[2]));
    } else if (!isPlain) {
        scaleEastward(corners, grid.aspects[row].at, grid.aspects[row + 1].at);
        if (byCoast)
            makeFreeSlip(corners);
    }
}

/// One axis of a walk: the node that owns the walker, its offset from it, and the way left to go.
template <bool even>
class Leg {
public:
    DRIFTMAP_KERNEL Leg(const AxisView& axis, int cell, float offset, float move)
        : m_axis(axis), m_node(ownerAlong<even>(axis, cell, offset)),
          m_offset(offset -
                   (axis.staggered ? 0.5F : (m_node == cell ? 0 : widthOf<even>(axis, cell)))),
          m_move(move) {
        m_node = wrapped(m_node);
    }

    DRIFTMAP_KERNEL int node() const { return m_node; }
    DRIFTMAP_KERNEL int nextNode() const { return wrapped(m_node + direction()); }
    DRIFTMAP_KERNEL bool facesEdge() const { return isEdge(direction()); }

    /// The share of the move that reaches the face ahead; over 1 if the move ends short of it.
    DRIFTMAP_KERNEL float shareToFace() const {
        const float distance = face(direction()) - m_offset;
        return fabsf(m_move) > fabsf(distance) ? fabsf(distance / m_move) : 2;
    }

    DRIFTMAP_KERNEL void advance(float share) {
        m_offset = lesser(greater(fmaf(share, m_move, m_offset), face(-1)), face(1));
        m_move = fmaf(-share, m_move, m_move);
    }

    DRIFTMAP_KERNEL void cross() {
        m_offset = -face(direction());
        m_node = nextNode();
    }

    /// Stays just short of the face, so that a position rounded for output is still in water.
    DRIFTMAP_KERNEL void block(bool reflects) {
        m_offset = 0.998F * face(direction());
        m_move = reflects ? -m_move : 0;
    }

    DRIFTMAP_KERNEL void finish(int& cell, float& offset) const {
        constexpr float inside = 1 - 0x1p-20F; // no rounding may hand the walker to a neighbour
        offset = lesser(greater(m_offset, inside * face(-1)), inside * face(1));
        cell = m_node;
        if (m_axis.staggered) {
            offset += 0.5F;
        } else if (offset < 0 || m_node == m_axis.last) {
            cell = wrapped(m_node - 1);
            offset += widthOf<even>(m_axis, cell);
        }
    }

private:
    DRIFTMAP_KERNEL int direction() const { return m_move > 0 ? 1 : -1; }

    DRIFTMAP_KERNEL int wrapped(int node) const {
        if (!m_axis.wraps)
            return node;
        return node < 0 ? m_axis.last - 1 : (node == m_axis.last ? 0 : node);
    }

    DRIFTMAP_KERNEL bool isEdge(int side) const {
        return !m_axis.wraps &&
               m_node == (side > 0 ? m_axis.last - (m_axis.staggered ? 1 : 0) : m_axis.first);
    }

    /// A collocated domain ends at its outer nodes, so there the face is the node itself.
    DRIFTMAP_KERNEL float face(int side) const {
        if (isEdge(side) && !m_axis.staggered)
            return 0;
        return side > 0 ? 0.5F * widthOf<even>(m_axis, m_node)
                        : -0.5F * widthOf<even>(m_axis, wrapped(m_node - 1));
    }

    const AxisView& m_axis;
    int m_node;
    float m_offset;
    float m_move;
};

enum class AtCoast { Slide, Reflect };

struct Walk {
    Place end;
    Status status;
    bool touchedCoast;
};

/// Moves along a straight line from a place in water, meeting every face on the way.
template <bool even>
DRIFTMAP_KERNEL Walk walk(const GridView& grid, const FieldView& field, MemberField member,
                          Place from, float moveX, float moveY, AtCoast rule, bool beaches) {
    // Most moves stay in the quarter of the cell where they begin, and so meet no face.
    const auto staysInHalf = [](float offset, float move, float width) {
        const float lower = offset < 0.5F * width ? 0 : 0.5F * width;
        return offset + move >= lower && offset + move < lower + 0.5F * width;
    };
    if (staysInHalf(from.x, moveX, widthOf<even>(grid.x, from.i)) &&
        staysInHalf(from.y, moveY, widthOf<even>(grid.y, from.j)))
        return {{from.i, from.j, from.x + moveX, from.y + moveY}, Status::Afloat, false};

    Walk result{from, Status::Afloat, false};
    Leg<even> east(grid.x, from.i, from.x, moveX);
    Leg<even> north(grid.y, from.j, from.y, moveY);
    const auto meetFace = [&](Leg<even>& leg, Node beyond) {
        if (leg.facesEdge()) {
            result.status = Status::LeftDomain;
        } else if (!field.box.contains(beyond)) {
            result.status = Status::Waiting;
        } else if (isDry(member.at(field, beyond))) {
            // A step in the sea floor is no coast.
            const bool isShore =
                field.rises == nullptr || field.rises[member.offsetOf(field, beyond)].isShore > 0;
            result.touchedCoast |= isShore;
            result.status = beaches && isShore ? Status::Beached : Status::Afloat;
            leg.block(rule == AtCoast::Reflect && result.status == Status::Afloat);
        } else {
            leg.cross();
        }
    };
    constexpr int mostFaces = 1 << 17; // twice around the largest grid
    for (int faces = 0; faces < mostFaces && result.status == Status::Afloat; ++faces) {
        const float eastShare = east.shareToFace();
        const float northShare = north.shareToFace();
        const float share = lesser(eastShare, northShare);
        east.advance(lesser(share, 1));
        north.advance(lesser(share, 1));
        if (share > 1)
            break;
        if (eastShare <= northShare)
            meetFace(east, {east.nextNode(), north.node()});
        else
            meetFace(north, {east.node(), north.nextNode()});
    }
    east.finish(result.end.i, result.end.x);
    north.finish(result.end.j, result.end.y);
    return result;
}

} // namespace driftmap
