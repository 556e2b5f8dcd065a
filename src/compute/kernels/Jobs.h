// What a kernel is given: plain values and pointers into the back end's own memory.
#pragma once

#include "compute/kernels/Layers.h"
#include "model/FieldSource.h"
#include "model/Results.h"
#include "model/Slices.h"

#include <cstddef>
#include <cstdint>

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
    /// `steps` is below 2^28.
    DRIFTMAP_KERNEL Particle(Place place, float time, std::uint32_t steps, Status status,
                             bool touchedCoast)
        : m_x(place.x), m_y(place.y), m_time(time),
          m_cell(place.i | static_cast<std::uint32_t>(place.j) << 16),
          m_history(steps << 4 | static_cast<std::uint32_t>(status) << 1 |
                    static_cast<std::uint32_t>(touchedCoast)) {}

    DRIFTMAP_KERNEL Place place() const {
        return {static_cast<int>(m_cell & 0xffff), static_cast<int>(m_cell >> 16), m_x, m_y};
    }
    DRIFTMAP_KERNEL float time() const { return m_time; } ///< seconds into the current span
    DRIFTMAP_KERNEL std::uint32_t steps() const { return m_history >> 4; } ///< since the release
    DRIFTMAP_KERNEL Status status() const { return static_cast<Status>(m_history >> 1 & 7); }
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

    DRIFTMAP_KERNEL float valueAt(float y) const { return fmaf(y, fmaf(y, curve, slope), at); }
};

/// Mean cells to a metre along each axis.
struct alignas(8) CellsPerMetre {
    float x;
    float y;
};

struct AxisView {
    int first; ///< the domain's first node
    int last;  ///< and its last, which is one past the stored nodes where the axis wraps
    bool wraps;
    bool staggered;      ///< land and the maps go by cells, and not by the nodes at their corners
    const float* widths; ///< of each cell, in mean widths
    const double* nodes; ///< degrees, from node 0 to `last`
    double meanStep;     ///< degrees
};

struct GridView {
    AxisView x;
    AxisView y;
    int columns; ///< of stored nodes
    bool even;
    float narrowest; ///< of all cells on either axis, in mean widths
    /// The rows of cells across which the metric changes so little that velocities are interpolated
    /// as stored, in cells a second. In other rows, and by a coast, m/s are interpolated.
    int firstPlainRow;
    int lastPlainRow;
    const RowAspect* aspects;
    const CellsPerMetre* scales; ///< at i * scaleStrideI + j * scaleStrideJ
    int scaleStrideI;
    int scaleStrideJ;
    Lattice mesh; ///< without points where the axes are longitude and latitude
    Surface surface;
    LayersView z;
};

/// The flow at a node during one interval between data times, in mean cells a second and in the
/// direction of the run. On a staggered grid it is that through the west and south faces of the
/// cell. The changes are NaN where there is land at either end of the interval.
struct alignas(16) NodeFlow {
    float u; ///< at the start
    float v;
    float uChange;
    float vChange;
};

/// The part of one interval's flow that is loaded.
struct FieldView {
    const NodeFlow* nodes;      ///< member after member
    Box box;                    ///< if it goes right round, its last column repeats its first
    Box plainCells;             ///< the cells of the box that are in plain rows
    std::uint32_t memberStride; ///< all the nodes together number under 2^32
    std::uint32_t firstSlot;
    std::uint32_t slotCount;
    const NodeRise* rises; ///< laid out as the nodes are, sheet after sheet; null in 2D
    std::uint32_t sheetStride;
    SheetRange sheets;

    DRIFTMAP_KERNEL bool hasLayer(int layer) const {
        return static_cast<unsigned>(layer - sheets.first) <
               static_cast<unsigned>(sheets.count - 1);
    }
};

/// Wind or Stokes drift in the units of the current, with no land. NaN where there is none to be
/// had.
struct AddedFlow {
    const NodeFlow* nodes;
    std::uint32_t origin; ///< the offset that node 0, 0 of slot 0 would have; sums may wrap around
    std::uint32_t columns;
    std::uint32_t memberStride; ///< zero where all members share it
    float weightAt;             ///< its own weight is at + slope * the current's
    float weightSlope;
};

struct ForcingView {
    static constexpr int most = 2;

    int count;
    int split;    ///< its nodes cut each side of a cell into this many parts, a power of two
    bool isPlain; ///< cells are not split, and there are no gaps
    AddedFlow flows[most];
};

/// Some cells; see Zone.
struct ZoneView {
    Box box;
    const std::uint8_t* isInside; ///< null for the whole box

    DRIFTMAP_KERNEL bool holds(Node node) const {
        return box.contains(node) && (isInside == nullptr || isInside[box.offset(node)] != 0);
    }
};

/// The nodes of a tile of 8 x 4 that one particle has been to. A key of 0 is vacant.
struct alignas(8) VisitedTile {
    std::uint32_t key;
    std::uint32_t nodes;
};

/// What particles leave behind them. Maps cover the whole grid, and times count in ticks. A time is
/// stored inverted, so that zero means never and the earliest is the largest.
struct FootprintView {
    unsigned long long* residence; ///< null where nothing is traced; `copies` maps, to be added up
    std::uint32_t copies;          ///< a power of two; threads that share one queue for it
    std::uint32_t nodeCount;
    std::uint32_t* invertedArrival;
    std::uint32_t* members; ///< a map of bits for each 32 slots
    std::uint32_t* passes;
    VisitedTile* visited; ///< a hash table for each followed particle; entry 0 counts the rest
    std::uint32_t tableSize;
    std::uint32_t followed; ///< of each group in the batch
    ZoneView zone;
    std::uint32_t* invertedEntry; ///< into the zone, for each particle
    std::uint32_t firstTick;      ///< of the span
    float ticksPerSecond;         ///< a power of two
};

/// Which nodes of a box are wet: a bit each, with each row of each member in whole words.
struct WaterView {
    const std::uint32_t* words;
    Box box;

    DRIFTMAP_KERNEL std::size_t wordOf(std::size_t slot, Node node) const {
        return (slot * box.rows + (node.j - box.j)) * ((box.columns + 31) / 32) +
               (node.i - box.i) / 32;
    }
    DRIFTMAP_KERNEL std::uint32_t bitOf(Node node) const { return 1U << (node.i - box.i) % 32; }
    DRIFTMAP_KERNEL bool isWet(std::size_t slot, Node node) const {
        return box.contains(node) && (words[wordOf(slot, node)] & bitOf(node)) != 0;
    }
};

/// The particles of one seed in one member.
struct Group {
    std::uint32_t slot; ///< its member's place among the chosen ones
    std::uint32_t seed;
    std::uint32_t randomKey;
};

/// Particles `first` to `first + perGroup` of every group, stored group by group.
struct BatchView {
    const Group* groups;
    std::uint32_t groupCount;
    std::uint32_t first;
    std::uint32_t perGroup;
    const std::uint32_t*
        numbers; ///< each one's place in its group before sorting; null if unsorted

    bool isDeep;      ///< then its array of particles goes on with a Depth for each
    float shallowest; ///< of the depths that the maps are of
    float deepest;

    /// The length of that array.
    std::size_t storage() const {
        return size() + (isDeep ? size() * sizeof(Depth) / sizeof(Particle) + 1 : 0);
    }
    DRIFTMAP_KERNEL Depth* depthsOf(Particle* particles) const {
        return reinterpret_cast<Depth*>(particles + size());
    }
    DRIFTMAP_KERNEL const Depth* depthsOf(const Particle* particles) const {
        return reinterpret_cast<const Depth*>(particles + size());
    }
    DRIFTMAP_KERNEL void copyDepth(const Particle* from, std::uint32_t index, Particle* to,
                                   std::uint32_t place) const {
        if (isDeep)
            depthsOf(to)[place] = depthsOf(from)[index];
    }
    DRIFTMAP_KERNEL bool isMapped(float depth) const {
        return depth >= shallowest && depth <= deepest;
    }
    DRIFTMAP_KERNEL bool isMapped(const Particle* particles, std::uint32_t index) const {
        return !isDeep || isMapped(depthsOf(particles)[index].value);
    }
    DRIFTMAP_KERNEL std::uint32_t numberAt(std::uint32_t index) const {
        return numbers != nullptr ? numbers[index] : index % perGroup;
    }
    DRIFTMAP_KERNEL std::uint32_t size() const { return groupCount * perGroup; }
};

/// A disc around `point`, or a line or polygon that holds it.
struct Seed {
    SliceView shape; ///< with no slices for a disc
    double delay;    ///< seconds
    GridPoint point;
    double lon; ///< degrees, in the grid's own range
    Ray centre;
    Ray east; ///< of unit length
    Ray north;
};

struct ReleaseJob {
    GridView grid;
    WaterView water;
    BatchView batch;
    const Seed* seeds;
    double versine; ///< 1 - cos of the discs' angular radius; on a plane, half the radius squared
    double overSeconds; ///< that each group's release is spread over
    std::uint32_t randomSeed;
    Depth depth; ///< in 3D; its layer need only be near
    Particle* particles;

    DRIFTMAP_KERNEL std::size_t size() const { return batch.size(); }
};

/// Sets afloat the particles whose time has come, in a span that an AdvanceJob then continues.
struct LaunchJob {
    BatchView batch;
    const Seed* seeds;
    double overSeconds;
    double begin; ///< of the span
    float stop;
    bool startsSpan;
    const Particle* from;
    Particle* to;

    DRIFTMAP_KERNEL std::size_t size() const { return batch.size(); }
};

/// The first and last of some nodes. All four grow, so zeroed memory means "none".
struct Extent {
    std::uint32_t invertedFirstI;
    std::uint32_t invertedFirstJ;
    std::uint32_t lastI;
    std::uint32_t lastJ;

    Box box() const {
        const auto i = static_cast<int>(~invertedFirstI);
        const auto j = static_cast<int>(~invertedFirstJ);
        return invertedFirstI == 0
                   ? Box{}
                   : Box{i, j, static_cast<int>(lastI) - i + 1, static_cast<int>(lastJ) - j + 1};
    }
};

/// Where particles of the loaded members wait for cells that are not loaded.
struct Waiting {
    Extent extent;
    std::uint32_t invertedFirst;      ///< of j << 16 | i
    std::uint32_t isCrowded;          ///< one waits because its table of visited tiles is full
    std::uint32_t invertedFirstLayer; ///< of those that are wanted
    std::uint32_t lastLayer;
    std::uint32_t invertedUncovered[ForcingView::most]; ///< a cell that a forcing does not reach
};

/// Moves particles within one span: a stretch of time inside one interval. Times are in seconds.
struct AdvanceJob {
    GridView grid;
    FieldView field;
    BatchView batch;
    const Particle* from;
    Particle* to;     ///< may be `from`
    Waiting* waiting; ///< a particle that lacks data keeps its last whole step, and is noted here
    bool startsSpan;  ///< the particles' own times belong to the span before
    Status moving;    ///< which particles to move: Afloat, or Waiting to resume
    float end;        ///< a step that would pass this is shortened
    float stop;       ///< a step that would pass this is not taken
    float longestStep;
    float shortestStep;
    bool choosesStep;   ///< from the flow; otherwise each step is first tried at its longest
    float cellsPerStep; ///< the farthest that a step should go
    float mostDoubt;    ///< cells; a step whose stages disagree by more is halved and tried again
    float weightAt;     ///< the share of the interval that has passed, as at + time * slope
    float weightSlope;
    float spread;         ///< sqrt(2K), in metres per root second
    float verticalSpread; ///< likewise
    float sinking;        ///< of the particles through the water, in depth a second
    bool beaches;
    std::uint32_t randomSeed;
    std::uint32_t mixings; ///< how often the members have been mixed so far
    std::uint32_t slotCount;
    ForcingView forcing;
    FootprintView footprint;
};

/// Sums over the particles of one member.
struct MemberCounts {
    unsigned long long afloat;
    unsigned long long beached;
    unsigned long long unreleased;
    unsigned long long touchedCoast;
    unsigned long long steps;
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
    int onlySlot;          ///< negative for all

    DRIFTMAP_KERNEL bool takes(Group group) const {
        return onlySlot < 0 || static_cast<int>(group.slot) == onlySlot;
    }
};

/// Adds up the afloat particles in a zone, by member slot.
struct ProbeJob {
    GridView grid;
    BatchView batch;
    const Particle* particles;
    ZoneView zone;
    unsigned long long* members;

    DRIFTMAP_KERNEL std::size_t size() const { return batch.size(); }
};

/// Turns the counts in a box into an image of shares.
struct ShareJob {
    const std::uint32_t* nodes;
    int columns;
    Box box;
    double sharePerParticle;
    float* image;

    DRIFTMAP_KERNEL std::size_t size() const { return box.area(); }
};

/// Copies an image of one box into that of another. NaN, and what is not covered, become `blank`.
struct CopyJob {
    const float* from;
    Box fromBox;
    float* image;
    Box box;
    float blank;

    DRIFTMAP_KERNEL std::size_t size() const { return box.area(); }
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
struct alignas(16) Vertex {
    float i;
    float j;
    float depth;
    float steps;
};

/// Takes from the groups in turn, so that any leading part of the vertices is a fair sample.
struct VertexJob {
    GridView grid;
    BatchView batch;
    const Particle* particles;
    Vertex* vertices;
    std::uint32_t count;
    float depth; ///< of them all, in 2D

    DRIFTMAP_KERNEL std::size_t size() const {
        return batch.numbers != nullptr ? batch.size() : count;
    }
};

/// What the three passes of a sort share.
struct Sorting {
    static constexpr int binsPerSide = 32;

    BatchView batch;
    Box box;             ///< that the bins divide
    std::uint32_t* bins; ///< for each group; zero at first
    const Particle* from;
    Particle* to;
    std::uint32_t* numbersTo;

    DRIFTMAP_KERNEL std::size_t size() const { return batch.size(); }
};

struct SortCountJob : Sorting {};
struct SortMoveJob : Sorting {};
struct SortOffsetJob : Sorting {
    DRIFTMAP_KERNEL std::size_t size() const { return batch.groupCount; }
};

} // namespace driftmap
