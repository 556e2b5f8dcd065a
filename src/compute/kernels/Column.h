// The water under one place: which layer holds a depth, and how the surface and the floor stop a
// move.
#pragma once

#include "compute/kernels/Coast.h"

namespace driftmap {

enum class Sounding { InWater, PastFloor, NotLoaded, Refused };

/// Of a sheet that follows the terrain, over one cell: at + x * alongX + y * (alongY + x * twist).
struct SheetDepths {
    float at;
    float alongX;
    float alongY;
    float twist;
};

DRIFTMAP_KERNEL SheetDepths depthsAround(const NodeRise* south, int columns) {
    const NodeRise* north = south + columns;
    const float alongX = south[1].depth - south[0].depth;
    return {south[0].depth, alongX, north[0].depth - south[0].depth,
            (north[1].depth - north[0].depth) - alongX};
}

/// The place's cell must be loaded.
template <bool even>
class Column {
public:
    DRIFTMAP_KERNEL Column(const GridView& grid, const FieldView& field, MemberField member,
                           Place place)
        : m_grid(grid), m_field(field), m_member(member), m_place(place) {}

    /// Finds the layer. Where the axis wraps, `shift` gains the periods that were added.
    DRIFTMAP_KERNEL Sounding seek(Depth& depth, float& shift) const {
        const LayersView& z = m_grid.z;
        Sounding found = Sounding::InWater;
        for (int moves = 0;
             moves <= z.count && (!z.followsTerrain || m_field.hasLayer(depth.layer)); ++moves) {
            const int way = depth.value < depthOf(depth.layer)
                                ? -1
                                : (depth.value > depthOf(depth.layer + 1) ? 1 : 0);
            if (way == 0 || isEnd(depth.layer, way)) {
                found = way > 0 ? Sounding::PastFloor : found;
                break;
            }
            shift += cross(depth, way);
        }
        return m_field.hasLayer(depth.layer) ? found : Sounding::NotLoaded;
    }

    /// The sheet whose land counts at a depth in its layer.
    DRIFTMAP_KERNEL int ownerOf(Depth depth) const {
        const bool isLower = !m_grid.z.followsTerrain &&
                             2 * depth.value > depthOf(depth.layer) + depthOf(depth.layer + 1);
        return depth.layer + (isLower ? 1 : 0);
    }

    /// Moves from a depth in water, layer by layer. Says PastFloor if the floor turned it back.
    DRIFTMAP_KERNEL Sounding plunge(Depth& depth, float move, AtCoast rule) const {
        Sounding found = Sounding::InWater;
        depth.value += move;
        constexpr int mostReflections = 64;
        for (int reflections = 0; m_field.hasLayer(depth.layer);) {
            // A level owns half of the layer on each side, and the floor is where a dry one begins.
            const bool isTopDry = isDryAt(depth.layer);
            const bool isBottomDry = isDryAt(depth.layer + 1);
            const float upper = depthOf(depth.layer);
            const float lower = depthOf(depth.layer + 1);
            const float top = isTopDry ? fmaf(0.501F, lower - upper, upper) : upper;
            const float bottom = isBottomDry ? fmaf(0.499F, lower - upper, upper) : lower;
            const int way = depth.value < top ? -1 : (depth.value > bottom ? 1 : 0);
            if (way == 0 || (isTopDry && isBottomDry))
                return found;
            if (!(way < 0 ? isTopDry : isBottomDry) && !isEnd(depth.layer, way)) {
                cross(depth, way);
                continue;
            }
            found = way > 0 ? Sounding::PastFloor : found;
            const float limit = way < 0 ? top : bottom;
            const bool reflects = rule == AtCoast::Reflect && ++reflections < mostReflections;
            depth.value = reflects ? 2 * limit - depth.value : limit;
            if (!reflects)
                return found;
        }
        return Sounding::NotLoaded;
    }

    /// Diffusion's move, which has come from another column. Where it meets a sloping floor, it is
    /// mirrored in the deeper of the two floors, and refused if that leaves it in the ground. So
    /// every move is as likely as its reverse, and the shallows do not fill up.
    DRIFTMAP_KERNEL Sounding kick(Depth& depth, float move, const Column& origin) const {
        const Depth start = depth;
        const Sounding found = plunge(depth, move, AtCoast::Reflect);
        if (found != Sounding::PastFloor || !m_grid.z.followsTerrain)
            return found;
        const float floor = depthOf(m_grid.z.count);
        if (floor >= origin.depthOf(m_grid.z.count))
            return found;
        depth = start;
        if (origin.plunge(depth, move, AtCoast::Reflect) == Sounding::NotLoaded)
            return Sounding::NotLoaded;
        if (depth.value <= floor)
            return plunge(depth, 0, AtCoast::Slide);
        depth = start;
        return Sounding::Refused;
    }

private:
    DRIFTMAP_KERNEL float depthOf(int sheet) const {
        if (!m_grid.z.followsTerrain)
            return m_grid.z.depths[sheet];
        const SheetDepths depths = depthsAround(
            m_field.rises +
                m_member.onSheet(m_field, sheet).offsetOf(m_field, {m_place.i, m_place.j}),
            m_field.box.columns);
        const float x = m_place.x / widthOf<even>(m_grid.x, m_place.i);
        const float y = m_place.y / widthOf<even>(m_grid.y, m_place.j);
        return fmaf(y, fmaf(x, depths.twist, depths.alongY), fmaf(x, depths.alongX, depths.at));
    }

    DRIFTMAP_KERNEL bool isDryAt(int sheet) const {
        const Node owner{ownerAlong<even>(m_grid.x, m_place.i, m_place.x),
                         ownerAlong<even>(m_grid.y, m_place.j, m_place.y)};
        return isDry(m_member.onSheet(m_field, sheet).at(m_field, owner));
    }

    DRIFTMAP_KERNEL bool isEnd(int layer, int way) const {
        return m_grid.z.period == 0 && layer == (way < 0 ? 0 : m_grid.z.count - 1);
    }

    /// Returns what it added to the depth.
    DRIFTMAP_KERNEL float cross(Depth& depth, int way) const {
        depth.layer += way;
        if (depth.layer >= 0 && depth.layer < m_grid.z.count)
            return 0;
        const float shift = way < 0 ? m_grid.z.period : -m_grid.z.period;
        depth = {depth.value + shift, depth.layer - way * m_grid.z.count};
        return shift;
    }

    const GridView& m_grid;
    const FieldView& m_field;
    MemberField m_member;
    Place m_place;
};

/// The sinking at a cell's corners, in the order of Corners.
struct Rises {
    Rise at[4];
};

/// A cell's corners on the sheets over and under it.
struct LayerCorners {
    Corners flow[2];
    Rises rises[2];
};

/// Where one of a corner's two sheets is dry, it takes the other's flow, and a sinking that
/// vanishes half way. Where both are, it takes the sinking of water beside it.
DRIFTMAP_KERNEL void slipAlongFloor(LayerCorners& corners, bool isStaggered) {
    const auto mirror = [&](int corner, int dry) {
        corners.flow[dry].at[corner] = corners.flow[1 - dry].at[corner];
        const Rise wet = corners.rises[1 - dry].at[corner];
        corners.rises[dry].at[corner] = {-wet.sinking, -wet.sinkingChange};
    };
    const bool isOwnDry[2]{isDry(corners.flow[0].at[0]), isDry(corners.flow[1].at[0])};
    for (int corner = 0; corner < 4; ++corner) {
        if (isStaggered ? isOwnDry[1] : isDry(corners.flow[1].at[corner]))
            mirror(corner, 1);
        else if (isStaggered ? isOwnDry[0] : isDry(corners.flow[0].at[corner]))
            mirror(corner, 0);
    }
    for (int corner = 0; corner < 4 && !isStaggered; ++corner) {
        for (int across = 3; across > 0; --across) {
            if (!isDry(corners.flow[0].at[corner]) || isDry(corners.flow[0].at[corner ^ across]))
                continue;
            for (Rises& rises : corners.rises)
                rises.at[corner] = rises.at[corner ^ across];
        }
    }
}

} // namespace driftmap
