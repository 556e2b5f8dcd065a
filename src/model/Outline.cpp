#include "model/Outline.h"

#include <algorithm>
#include <array>
#include <utility>

namespace driftmap {
namespace {

constexpr std::array<Node, 4> outward{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

Node beyond(Node node, int side) {
    return {node.i + outward.at(side % 4).i, node.j + outward.at(side % 4).j};
}

/// Anticlockwise around the cells of a box that are inside. Cells that touch at a corner are apart.
std::vector<std::vector<Side>> ringsAround(Box box, const std::function<bool(Node)>& isInside) {
    constexpr std::uint8_t insideBit = 16; // the bits below it are the sides already walked
    const Box padded = box.grown(1);
    std::vector<std::uint8_t> marks(padded.area());
    box.forEach([&](Node node) { marks[padded.offset(node)] = isInside(node) ? insideBit : 0; });
    const auto inside = [&](Node node) { return marks[padded.offset(node)] != 0; };
    std::vector<std::vector<Side>> rings;
    box.forEach([&](Node node) {
        for (int first = 0; first < 4 && inside(node); ++first) {
            if (inside(beyond(node, first)) || (marks[padded.offset(node)] >> first & 1) != 0)
                continue;
            std::vector<Side>& ring = rings.emplace_back();
            for (Side side{node, first};
                 (marks[padded.offset(side.owner)] >> side.which & 1) == 0;) {
                marks[padded.offset(side.owner)] |= 1 << side.which;
                ring.push_back(side);
                const Node ahead = beyond(side.owner, side.which + 1);
                if (!inside(ahead))
                    side.which = (side.which + 1) % 4;
                else if (!inside(beyond(ahead, side.which)))
                    side.owner = ahead;
                else
                    side = {beyond(ahead, side.which), (side.which + 3) % 4};
            }
        }
    });
    return rings;
}

/// `end` is 0 for where a walk enters the side, and 1 for where it leaves.
LonLat endOf(Side side, int end, const Grid& grid) {
    const int corner = (side.which + end) % 4;
    return grid.position(grid.cornerOf(
        {side.owner.i + (corner == 1 || corner == 2 ? 1 : 0), side.owner.j + corner / 2}));
}

Path pathAlong(std::span<const Side> sides, const Grid& grid) {
    Path path{endOf(sides.front(), 0, grid)};
    for (const Side side : sides)
        path.push_back(endOf(side, 1, grid));
    return path;
}

} // namespace

std::vector<Contour> contoursOf(const ShareMap& map, const Grid& grid) {
    struct Cell {
        double density;
        double area;
        std::size_t offset;
    };
    std::vector<Cell> cells;
    double total = 0;
    map.box.forEach([&](Node node) {
        if (const double share = map.at(node); share > 0) {
            const double area = grid.areaOf(node);
            cells.push_back({share / area, area, map.box.offset(node)});
            total += share;
        }
    });
    if (cells.empty())
        return {};
    std::ranges::stable_sort(cells, std::greater(), &Cell::density);

    std::vector<Contour> contours;
    std::vector<bool> isTaken(map.shares.size());
    double held = 0;
    double area = 0;
    auto next = cells.begin();
    for (const double share : {0.5, 0.9, 0.95}) {
        for (; next != cells.end() && held < share * total * (1 - 1e-6); ++next) {
            held += map.shares[next->offset];
            area += next->area;
            isTaken[next->offset] = true;
        }
        Contour contour{share, area / 1e6, {}};
        for (const auto& ring :
             ringsAround(map.box, [&](Node node) -> bool { return isTaken[map.box.offset(node)]; }))
            contour.rings.push_back(pathAlong(ring, grid));
        contours.push_back(std::move(contour));
    }
    return contours;
}

Coastline::Coastline(const Grid& grid, const std::function<bool(Node)>& isWet, double stretchMetres)
    : m_grid(grid) {
    const auto isShore = [&](Side side) {
        Node other = beyond(side.owner, side.which);
        other.i = grid.x.wraps() ? (other.i + grid.x.size()) % grid.x.size() : other.i;
        return grid.owners().contains(other) && !isWet(other);
    };
    for (std::vector<Side>& ring : ringsAround(grid.owners(), isWet)) {
        std::rotate(ring.begin(), std::find_if_not(ring.begin(), ring.end(), isShore), ring.end());
        for (auto first = std::ranges::find_if(ring, isShore); first != ring.end();) {
            const auto last = std::find_if_not(first, ring.end(), isShore);
            cut({first, last}, stretchMetres);
            first = std::find_if(last, ring.end(), isShore);
        }
    }
}

void Coastline::cut(std::span<const Side> chain, double stretchMetres) {
    const Path path = pathAlong(chain, m_grid);
    std::vector<double> along{0};
    for (std::size_t side = 0; side < chain.size(); ++side)
        along.push_back(along.back() + m_grid.surface().metresBetween(path[side], path[side + 1]));
    const double each = along.back() / std::max(1.0, std::round(along.back() / stretchMetres));
    double number = -1;
    for (std::size_t side = 0; side < chain.size(); ++side) {
        const double now = std::floor((along[side] + along[side + 1]) / 2 / each);
        if (std::exchange(number, now) != now)
            m_stretches.push_back({{path[side]}, 0, {}});
        m_stretches.back().coast.push_back(path[side + 1]);
        m_stretches.back().lengthKm += (along[side + 1] - along[side]) / 1000;
        m_bySide[4 * m_grid.offset(chain[side].owner) + chain[side].which] = m_stretches.size() - 1;
    }
}

std::optional<std::size_t> Coastline::stretchAt(GridPoint point) const {
    const Node owner = m_grid.owner(point);
    const GridPoint centre = m_grid.centreOf(owner);
    const GridPoint offset{std::remainder(point.i - centre.i, 1), point.j - centre.j};
    std::optional<std::size_t> nearest;
    double farthest = -1;
    const std::size_t first = 4 * m_grid.offset(owner);
    for (auto side = m_bySide.lower_bound(first); side != m_bySide.end() && side->first < first + 4;
         ++side) {
        const Node direction = outward.at(side->first - first);
        if (const double out = direction.i * offset.i + direction.j * offset.j; out > farthest) {
            farthest = out;
            nearest = side->second;
        }
    }
    return nearest;
}

} // namespace driftmap
