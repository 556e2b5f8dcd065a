#include "compute/chains/Strand.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

struct Edge {
    GridPoint way;
    double length;
    double turn = 0; ///< at its start, from the edge before, in radians
    double curvature = 0;
};

std::vector<Edge> edgesOf(const Strand& strand, const Grid& grid) {
    const std::size_t count = strand.points.size();
    std::vector<Edge> edges(strand.isRing ? count : count - 1);
    for (std::size_t index = 0; index < edges.size(); ++index) {
        const GridPoint way =
            grid.stepBetween(strand.points[index], strand.points[(index + 1) % count]);
        edges[index] = {way, std::sqrt(way.i * way.i + way.j * way.j)};
    }
    for (std::size_t index = strand.isRing ? 0 : 1; index < edges.size(); ++index) {
        const Edge& before = edges[(index + edges.size() - 1) % edges.size()];
        Edge& edge = edges[index];
        edge.turn = std::atan2(before.way.i * edge.way.j - before.way.j * edge.way.i,
                               before.way.i * edge.way.i + before.way.j * edge.way.j);
        edge.curvature = edge.turn == 0 ? 0 : 2 * edge.turn / (before.length + edge.length);
    }
    return edges;
}

/// On the arc of the gentler of its two ends, so that a drawn corner stays one.
GridPoint middleOf(GridPoint start, const Edge& edge, double nextCurvature) {
    const double curvature =
        edge.curvature * nextCurvature <= 0
            ? 0
            : (std::abs(edge.curvature) < std::abs(nextCurvature) ? edge.curvature : nextCurvature);
    const double bulge = std::clamp(curvature * edge.length / 8, -0.1, 0.1);
    return {start.i + edge.way.i / 2 + bulge * edge.way.j,
            start.j + edge.way.j / 2 - bulge * edge.way.i};
}

} // namespace

void Strand::refine(const Grid& grid, std::size_t most) {
    constexpr double sharpest = 0.15;
    for (int pass = 0; pass < 4 && points.size() > 1; ++pass) {
        const std::vector<Edge> edges = edgesOf(*this, grid);
        double length = 0;
        for (const Edge& edge : edges)
            length += edge.length;
        const double longest = std::min(0.5, length / 100);
        const auto nextOf = [&](std::size_t index) {
            return index + 1 < edges.size() ? edges[index + 1] : (isRing ? edges[0] : Edge{});
        };
        std::vector<std::size_t> halved;
        for (std::size_t index = 0; index < edges.size(); ++index) {
            const Edge& edge = edges[index];
            const bool bends =
                std::max(std::abs(edge.turn), std::abs(nextOf(index).turn)) > sharpest;
            if (edge.length > (bends ? longest / 16 : longest) && !points[index].hasLeft &&
                !points[(index + 1) % points.size()].hasLeft)
                halved.push_back(index);
        }
        if (const std::size_t room = most - std::min(most, points.size()); halved.size() > room) {
            isResolved = false;
            std::ranges::stable_sort(halved, std::greater(),
                                     [&](std::size_t index) { return edges[index].length; });
            halved.resize(room);
            std::ranges::sort(halved);
        }
        if (halved.empty())
            return;

        std::vector<Point> more;
        more.reserve(points.size() + halved.size());
        auto next = halved.begin();
        for (std::size_t index = 0; index < points.size(); ++index) {
            more.push_back(points[index]);
            if (next == halved.end() || *next != index)
                continue;
            more.push_back(
                {grid.inside(middleOf(points[index], edges[index], nextOf(index).curvature))});
            ++next;
        }
        points = std::move(more);
    }
}

} // namespace driftmap
