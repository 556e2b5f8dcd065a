// What a kernel is given: plain values and pointers into the back end's own memory.
#pragma once

#include "model/FieldSource.h"
#include "model/Results.h"

#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define DRIFTMAP_KERNEL __host__ __device__ __forceinline__
#else
#define DRIFTMAP_KERNEL inline __attribute__((always_inline))
#endif

namespace driftmap {

/// A position in grid space: the cell whose south-west node is (i, j), and the offset from that
/// node in mean cell widths. On an even grid the offset is the fraction of the cell.
struct Place {
    int i;
    int j;
    float x;
    float y;
};

/// Packed by hand into whole words, since writing bit fields one by one stalls a CPU.
class Particle {
public:
    Particle() = default;
    /// `steps` is below 2^29.
    DRIFTMAP_KERNEL Particle(Place place, float time, std::uint32_t steps, Status status,
                             bool touchedCoast)
        : m_x(place.x), m_y(place.y), m_time(time),
          m_cell(place.i | static_cast<std::uint32_t>(place.j) << 16),
          m_history(steps << 3 | static_cast<std::uint32_t>(status) << 1 |
                    static_cast<std::uint32_t>(touchedCoast)) {}

    DRIFTMAP_KERNEL Place place() const {
        return {static_cast<int>(m_cell & 0xffff), static_cast<int>(m_cell >> 16), m_x, m_y};
    }
    DRIFTMAP_KERNEL float time() const { return m_time; } ///< seconds into the current span
    DRIFTMAP_KERNEL std::uint32_t steps() const { return m_history >> 3; } ///< since the release
    DRIFTMAP_KERNEL Status status() const { return static_cast<Status>(m_history >> 1 & 3); }
    DRIFTMAP_KERNEL bool is(Status wanted) const { return status() == wanted; }
    DRIFTMAP_KERNEL bool touchedCoast() const { return (m_history & 1) != 0; }

private:
    float m_x;
    float m_y;
    float m_time;
    std::uint32_t m_cell;
    std::uint32_t m_history;
};

/// The east-west size of a mean cell over its north-south size, across one row of cells:
/// at + y * (slope + y * curve), where y is the offset of a Place.
struct alignas(16) RowAspect {
    float at;
    float slope;
    float curve;
};

struct AxisView {
    int first; ///< the domain's first node
    int last;  ///< and its last, which is one past the stored nodes where the axis wraps
    bool wraps;
    const float* widths; ///< of each cell, in mean widths
    const double* nodes; ///< degrees, from node 0 to `last`
    double meanStep;     ///< degrees
};

struct GridView {
    AxisView x;
    AxisView y;
    int columns; ///< of stored nodes
    int pitch;   ///< of a field's rows: a wrapping grid repeats its first column at the end
    bool even;
    float northMetres; ///< of a mean cell
    const RowAspect* aspects;
};

/// The two time slices on either side of the particles, each with its members end to end.
struct FieldView {
    const Velocity* before;
    const Velocity* after;
    std::size_t memberStride;
};

/// The particles of one seed in one member.
struct Group {
    std::uint32_t slot; ///< of its member in the FieldView
    std::uint32_t seed;
    std::uint32_t randomKey;
};

/// Particles `first` to `first + perGroup` of every group, stored group by group.
struct BatchView {
    const Group* groups;
    std::uint32_t groupCount;
    std::uint32_t first;
    std::uint32_t perGroup;

    DRIFTMAP_KERNEL std::uint32_t size() const { return groupCount * perGroup; }
};

struct Disc {
    double lon; ///< degrees, in the grid's own range
    double lat;
    double sinLat;
    double cosLat;
};

struct ReleaseJob {
    GridView grid;
    FieldView field;
    BatchView batch;
    const Disc* discs; ///< one for each seed
    double versine;    ///< 1 - cos of the discs' angular radius
    std::uint32_t randomSeed;
    Particle* particles;

    DRIFTMAP_KERNEL std::size_t size() const { return batch.size(); }
};

/// A slice's share of the velocity at a time in the span, as at + time * slope. It also carries the
/// direction of time, and turns metres into mean cell heights.
struct SliceWeight {
    float at;
    float slope;
};

/// Moves particles within one span: a stretch of time between two slices. Times are in seconds.
struct AdvanceJob {
    GridView grid;
    FieldView field;
    BatchView batch;
    const Particle* from;
    Particle* to;    ///< may be `from`
    bool startsSpan; ///< the particles' own times belong to the span before
    float end;       ///< a step that would pass this is shortened
    float stop;      ///< a step that would pass this is not taken
    float longestStep;
    float shortestStep;
    float cellsPerStep; ///< the farthest that a step should go
    float mostDoubt;    ///< cells; a step whose stages disagree by more is halved and tried again
    SliceWeight before;
    SliceWeight after;
    float spread; ///< sqrt(2K), in mean cell heights per root second
    bool beaches;
    std::uint32_t randomSeed;
};

/// Sums over the particles of one member.
struct MemberCounts {
    unsigned long long afloat;
    unsigned long long beached;
    unsigned long long touchedCoast;
    unsigned long long steps;
};

/// The first and last nodes that hold a particle. All four grow, so zeroed memory means "none".
struct Extent {
    std::uint32_t invertedFirstI;
    std::uint32_t invertedFirstJ;
    std::uint32_t lastI;
    std::uint32_t lastJ;
};

/// Adds particles to the counts of the nodes that own them.
struct CountJob {
    GridView grid;
    BatchView batch;
    const Particle* particles;
    Status binned;        ///< only these enter `nodes` and `extent`
    std::uint32_t* nodes; ///< the whole grid, `columns` to a row
    Extent* extent;
    MemberCounts* members; ///< by slot
};

/// Adds up the afloat particles at one node, by member slot.
struct ProbeJob {
    GridView grid;
    BatchView batch;
    const Particle* particles;
    Node node;
    unsigned long long* members;

    DRIFTMAP_KERNEL std::size_t size() const { return batch.size(); }
};

/// Turns the counts in a box into shares, in an image that is zero beyond the box.
struct ShareJob {
    const std::uint32_t* nodes;
    int columns;
    Box box;
    double sharePerParticle;
    float* image;
    int width;
    int height;

    DRIFTMAP_KERNEL std::size_t size() const { return static_cast<std::size_t>(width) * height; }
};

/// Makes the next mip level of an image whose sides are powers of two.
struct HalveJob {
    const float* from;
    int fromWidth;
    int fromHeight;
    float* image;
    int width;
    int height;

    DRIFTMAP_KERNEL std::size_t size() const { return static_cast<std::size_t>(width) * height; }
};

/// A particle's position in node indices. `i` is negative for one that is not to be drawn.
struct Vertex {
    float i;
    float j;
};

/// Takes from the groups in turn, so that any leading part of the vertices is a fair sample.
struct VertexJob {
    GridView grid;
    BatchView batch;
    const Particle* particles;
    Vertex* vertices;
    std::uint32_t count;

    DRIFTMAP_KERNEL std::size_t size() const { return count; }
};

} // namespace driftmap
