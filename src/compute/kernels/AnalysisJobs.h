// What the kernels of the footprint, smoothing, transfer and stretching are given.
#pragma once

#include "compute/kernels/Jobs.h"
#include "model/Maps.h"

namespace driftmap {

/// Finds the nodes that any particle has entered.
struct FootprintExtentJob {
    FootprintView footprint;
    Box grid;
    Extent* extent;

    DRIFTMAP_KERNEL std::size_t size() const { return grid.area(); }
};

struct FootprintMapJob {
    FootprintView footprint;
    Box grid;
    MapKind kind;
    std::uint32_t slotCount;
    double particles;
    double followed;
    double leastPassage; ///< arrival and agreement are missing below it
    Box box;
    float* image;

    DRIFTMAP_KERNEL std::size_t size() const { return box.area(); }
};

/// Moves each table of visited tiles into a larger one, which is zero at first.
struct RehashJob {
    const VisitedTile* from;
    std::uint32_t fromSize;
    VisitedTile* to;
    std::uint32_t toSize;
    std::uint32_t tables;

    DRIFTMAP_KERNEL std::size_t size() const { return tables; }
};

/// Of the afloat particles of one group, in fixed point. Around a wrapping axis, `i` and `turn` are
/// the sine and cosine of the angle. The sums wrap around as signed ones would.
struct CentreSums {
    static constexpr double unit = 0x1p-16;
    static constexpr double angleUnit = 0x1p-30;

    unsigned long long count;
    unsigned long long i;
    unsigned long long j;
    unsigned long long turn;
};

struct CentreJob {
    static constexpr std::uint32_t atOnce = 32;

    GridView grid;
    BatchView batch;
    const Particle* particles;
    CentreSums* sums; ///< by seed, then slot
    std::uint32_t slotCount;

    DRIFTMAP_KERNEL std::uint32_t tasksPerGroup() const {
        return (batch.perGroup + atOnce - 1) / atOnce;
    }
    DRIFTMAP_KERNEL std::size_t size() const {
        return std::size_t{tasksPerGroup()} * batch.groupCount;
    }
};

struct alignas(16) Complex {
    double real;
    double imaginary;
};

/// The rows or the columns of an image, each padded to `length` for a Fourier transform.
struct Lines {
    double* image;
    int columns;
    int rows;
    bool areRows;
    Complex* lines;
    int length;
    const double* widths; ///< of each line's Gaussian, in cells

    DRIFTMAP_KERNEL int count() const { return areRows ? rows : columns; }
    DRIFTMAP_KERNEL std::size_t size() const { return static_cast<std::size_t>(length) * count(); }
};

struct PadLinesJob : Lines {};
struct FilterLinesJob : Lines {};
struct UnpadLinesJob : Lines {};

/// The steps around the two convolutions that smooth a map over its water alone.
struct WeighJob {
    enum class Step { Water, Divide, Finish };

    Step step;
    const std::uint8_t* isWet;
    float* map;
    double* work;
    double floor; ///< less than this is the transforms' rounding
    std::uint32_t cells;

    DRIFTMAP_KERNEL std::size_t size() const { return cells; }
};

/// Puts `samples` particles into each owner of a box, in each group; with `centred`, one at each
/// centre. Those of one owner are an owner's count apart.
struct SowJob {
    GridView grid;
    BatchView batch;
    Box box;
    std::uint32_t samples;
    bool centred;
    std::uint32_t stride; ///< of a lattice rule over all the groups' samples
    Particle* particles;

    DRIFTMAP_KERNEL std::size_t size() const { return batch.size(); }
};

/// A transfer's states: afloat at each node, then beached at each, then out of the domain.
struct Destinations {
    GridView grid;
    std::uint32_t nodeCount;
    Box box;
    std::uint32_t samples; ///< from each owner, over all the members
    const Particle* particles;
    std::uint32_t* states; ///< each owner's distinct ones, laid out as its particles are
    std::uint32_t* counts; ///< likewise
    std::uint32_t* sizes;  ///< of each owner's list

    DRIFTMAP_KERNEL std::size_t size() const { return box.area(); }
};

struct ListDestinationsJob : Destinations {};
struct FillRowsJob : Destinations {
    const int* starts;
    int* indices;
    float* values;
};

/// Transfer's tails never reach zero. Below this they are dropped.
inline constexpr float negligibleShare = 1e-12F;

/// Copies a map without what is negligible, and finds the extent of the rest.
struct TrimJob {
    const float* from;
    Box box;
    float* image;
    Extent* extent;

    DRIFTMAP_KERNEL std::size_t size() const { return box.area(); }
};

/// Adds one interval to a transfer's running totals.
struct TransferTotalsJob {
    const float* before;
    const float* after;
    std::uint32_t nodeCount;
    float halfHours;
    float* totals; ///< laid out as the states are, with exposure in place of what is afloat

    DRIFTMAP_KERNEL std::size_t size() const { return std::size_t{2} * nodeCount + 1; }
};

/// Where each of a member's particles is in space; NaN for one that is not afloat.
struct RayJob {
    GridView grid;
    const Particle* particles;
    Ray* rays;
    std::uint32_t count;

    DRIFTMAP_KERNEL std::size_t size() const { return count; }
};

struct Moments {
    double count;
    double mean;
    double squares; ///< of the differences from the mean
};

/// Adds one member's exponents.
struct StretchJob {
    Box box;
    bool wraps;
    const Ray* starts;
    const Ray* ends;
    double days;
    Moments* moments;

    DRIFTMAP_KERNEL std::size_t size() const { return box.area(); }
};

struct MomentsMapJob {
    const Moments* moments;
    bool isSpread;
    float* image;
    std::uint32_t count;

    DRIFTMAP_KERNEL std::size_t size() const { return count; }
};

} // namespace driftmap
