// What the kernels of booms and sections are given.
#pragma once

#include "compute/kernels/Jobs.h"

namespace driftmap {

/// East and north.
struct Vector2 {
    double x;
    double y;
};

/// The part of a boom between two pins, on ground that is taken to be flat.
struct Bight {
    static constexpr int links = 48;

    GridPoint pin;
    Vector2 gap; ///< metres to the other pin
    double length;
    Vector2 alongI; ///< metres for a step of one index
    Vector2 alongJ;

    DRIFTMAP_KERNEL GridPoint pointAt(Vector2 metres) const {
        const double area = alongI.x * alongJ.y - alongI.y * alongJ.x;
        return {pin.i + (metres.x * alongJ.y - metres.y * alongJ.x) / area,
                pin.j + (metres.y * alongI.x - metres.x * alongI.y) / area};
    }
};

struct BightAtRest {
    Vector2 joints[Bight::links + 1]; ///< metres from the first pin
    float across[Bight::links];       ///< m/s
    double load;                      ///< these three are in newtons
    Vector2 drag;
    Vector2 pull;
    bool isSettled;
};

/// Settles each bight in each loaded member.
struct BoomJob {
    GridView grid;
    FieldView field;
    float weight; ///< the share of the interval that has passed
    float sign;   ///< -1 where the field is that of a backward run
    double draft;
    const Bight* bights;
    std::uint32_t bightCount;
    BightAtRest* results; ///< member after member

    DRIFTMAP_KERNEL std::size_t size() const { return std::size_t{bightCount} * field.slotCount; }
};

/// Counts the afloat particles near a line, by their way along it and their depth.
struct SectionJob {
    GridView grid;
    BatchView batch;
    const Particle* particles;
    const Ray* corners;
    const double* shares; ///< of the line's length, up to each corner
    int cornerCount;
    double reach; ///< in the units of the rays
    float depth;  ///< of them all, in 2D
    float top;
    float bottom;
    int columns;
    int rows;
    std::uint32_t* counts;

    DRIFTMAP_KERNEL std::size_t size() const { return batch.size(); }
};

} // namespace driftmap
