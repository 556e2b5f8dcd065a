// A boom at rest in a current: links of fixed length, each along the tension that the drag leaves.
#pragma once

#include "compute/kernels/ChainJobs.h"
#include "compute/kernels/Release.h"

namespace driftmap {

// clang-format off
DRIFTMAP_KERNEL Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
DRIFTMAP_KERNEL Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
DRIFTMAP_KERNEL Vector2 operator*(double by, Vector2 a) { return {by * a.x, by * a.y}; }
DRIFTMAP_KERNEL double dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
DRIFTMAP_KERNEL double sizeOf(Vector2 a) { return sqrt(dot(a, a)); }
// clang-format on

/// m/s, as a particle there would feel it. Beyond the loaded box it is that at its edge.
DRIFTMAP_KERNEL Vector2 currentAt(const BoomJob& job, MemberField member, const Bight& bight,
                                  Vector2 metres) {
    const GridView& grid = job.grid;
    const Box& box = job.field.box;
    GridPoint point = bight.pointAt(metres);
    point.i -= grid.x.wraps ? grid.x.last * floor(point.i / grid.x.last) : 0;
    const auto within = [](double index, int first, int count) {
        return index > first ? (index < first + count - 1.0001 ? index : first + count - 1.0001)
                             : first;
    };
    const Place place =
        placeAt(grid, {within(point.i, box.i, box.columns), within(point.j, box.j, box.rows)});
    Corners corners;
    for (int corner = 0; corner < 4; ++corner)
        corners.at[corner] = member.at(job.field, {place.i + corner % 2, place.j + corner / 2});
    if (grid.x.staggered && isDry(corners.at[0]))
        return {};
    fitToCell(corners, grid, place.j, false, true);
    const float x = place.x / grid.x.widths[place.i];
    const float y = place.y / grid.y.widths[place.j];
    float u = 0;
    float v = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const float share = job.sign * (corner % 2 == 0 ? 1 - x : x) * (corner < 2 ? 1 - y : y);
        u += share * fmaf(job.weight, corners.at[corner].uChange, corners.at[corner].u);
        v += share * fmaf(job.weight, corners.at[corner].vChange, corners.at[corner].v);
    }
    return u / (grid.aspects[place.j].valueAt(place.y) * grid.x.widths[place.i]) * bight.alongI +
           v / grid.y.widths[place.j] * bight.alongJ;
}

/// A chain under given forces. The tension at its first pin sets the direction of every link, and
/// is right when they add up to the gap. That is the least of a convex function of it.
class Hanging {
public:
    Vector2 forces[Bight::links]{};
    Vector2 tension{};

    DRIFTMAP_KERNEL explicit Hanging(const Bight& bight)
        : m_gap(Bight::links / bight.length * bight.gap) {}

    /// Calls visit(link, tension, size). A link with next to no tension goes slack.
    template <class Visit>
    DRIFTMAP_KERNEL void eachLink(Vector2 first, Visit visit) const {
        for (int link = 0; link < Bight::links; ++link) {
            const Vector2 middle = first - 0.5 * forces[link];
            visit(link, middle, sqrt(dot(middle, middle) + m_slack * m_slack));
            first = first - forces[link];
        }
    }

    /// By Newton's method, from the tension as it stands.
    DRIFTMAP_KERNEL void settle() {
        m_slack = 1e-30;
        for (const Vector2 force : forces)
            m_slack += 1e-6 * (fabs(force.x) + fabs(force.y));
        for (int round = 0; round < 60; ++round) {
            Vector2 miss = -1 * m_gap;
            double cost = -dot(tension, m_gap);
            double xx = 0;
            double xy = 0;
            double yy = 0;
            eachLink(tension, [&](int, Vector2 own, double size) {
                const double inverse = 1 / size;
                const Vector2 along = inverse * own;
                miss = miss + along;
                cost += size;
                xx += (1 - along.x * along.x) * inverse;
                xy -= along.x * along.y * inverse;
                yy += (1 - along.y * along.y) * inverse;
            });
            if (dot(miss, miss) < 1e-12)
                return;
            const double area = xx * yy - xy * xy;
            Vector2 move{(xy * miss.y - yy * miss.x) / area, (xy * miss.x - xx * miss.y) / area};
            int halvings = 0;
            for (; halvings < 60 &&
                   !(costOf(tension + move) <= cost + 0.1 * dot(miss, move) + 1e-14 * fabs(cost));
                 ++halvings)
                move = 0.5 * move;
            if (halvings == 60)
                return;
            tension = tension + move;
        }
    }

private:
    DRIFTMAP_KERNEL double costOf(Vector2 first) const {
        double cost = -dot(first, m_gap);
        eachLink(first, [&](int, Vector2, double size) { cost += size; });
        return cost;
    }

    Vector2 m_gap; ///< in links
    double m_slack = 0;
};

/// Newtons on a metre of boom that lies `along`, for a draft of a metre.
DRIFTMAP_KERNEL Vector2 dragOn(Vector2 along, Vector2 current) {
    constexpr double halfDensity = 1025.0 / 2;
    constexpr double formDrag = 1.5;
    constexpr double friction = 0.03;
    const Vector2 tangential = dot(current, along) * along;
    const Vector2 normal = current - tangential;
    return halfDensity *
           (formDrag * sizeOf(normal) * normal + friction * sizeOf(tangential) * tangential);
}

DRIFTMAP_KERNEL void apply(const BoomJob& job, std::uint32_t index) {
    const Bight bight = job.bights[index % job.bightCount];
    const MemberField member = memberField(job.field, job.field.firstSlot + index / job.bightCount);
    const double link = bight.length / Bight::links;
    BightAtRest& rest = job.results[index];

    // It starts as if hanging downstream. A nudge to one side gives it a shape in still water.
    const Vector2 along = 1 / sizeOf(bight.gap) * bight.gap;
    const Vector2 middle = currentAt(job, member, bight, 0.5 * bight.gap);
    const Vector2 side =
        (along.x * middle.y >= along.y * middle.x ? 1 : -1) * Vector2{-along.y, along.x};
    const Vector2 first = 100 * job.draft * link *
                          (sizeOf(middle) * middle + (0.1 * dot(middle, middle) + 1e-12) * side);
    Hanging chain(bight);
    for (Vector2& force : chain.forces)
        force = first;
    chain.tension = 0.5 * Bight::links * (first + sizeOf(first) * along);

    // The drag turns with the links, so the two are found in turn, with Aitken's relaxation.
    Vector2 misses[Bight::links]{};
    double pace = 0.3;
    rest.isSettled = false;
    for (int round = 0; round < 2000 && !rest.isSettled; ++round) {
        chain.settle();
        double agreement = 0;
        double change = 1e-300;
        double missed = 0;
        double total = 0;
        rest.joints[0] = rest.drag = rest.pull = {};
        rest.load = sizeOf(chain.tension);
        chain.eachLink(chain.tension, [&](int each, Vector2 tension, double size) {
            const Vector2 way = 1 / size * tension;
            rest.joints[each + 1] = rest.joints[each] + link * way;
            const Vector2 current =
                currentAt(job, member, bight, rest.joints[each] + 0.5 * link * way);
            const Vector2 drag = job.draft * link * dragOn(way, current);
            const Vector2 miss = drag - chain.forces[each];
            agreement -= dot(misses[each], miss - misses[each]);
            change += dot(miss - misses[each], miss - misses[each]);
            misses[each] = miss;
            missed += sizeOf(miss);
            total += sizeOf(drag);
            rest.across[each] = static_cast<float>(fabs(way.x * current.y - way.y * current.x));
            rest.load = fmax(rest.load, sizeOf(tension - 0.5 * chain.forces[each]));
            rest.drag = rest.drag + drag;
            rest.pull = rest.pull + chain.forces[each];
        });
        rest.isSettled = missed < 1e-4 * total + 1e-3;
        pace = round == 0 ? pace : fmin(fmax(fabs(pace * agreement / change), 0.002), 1.0);
        for (int each = 0; each < Bight::links; ++each)
            chain.forces[each] = chain.forces[each] + pace * misses[each];
    }
}

} // namespace driftmap
