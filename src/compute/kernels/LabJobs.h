// What the flow laboratory's kernels are given.
#pragma once

#include "compute/kernels/Jobs.h"

#include <variant>

namespace driftmap {

/// `Number` is float or double, here and below.
template <class Number>
struct alignas(2 * sizeof(Number)) Wave {
    Number real;
    Number imaginary;
};

/// A node of the periodic box, and the offsets of it and its neighbours along x, y and z.
struct Site {
    int index[3];
    std::size_t at;
    std::size_t next[3];
    std::size_t previous[3];
};

/// Arrays run along x, then y, then z. Components lie one whole array after another.
struct LabGrid {
    int size[3];
    float spacing[3];

    DRIFTMAP_KERNEL std::size_t nodes() const {
        return std::size_t{1} * size[0] * size[1] * size[2];
    }

    DRIFTMAP_KERNEL Site siteAt(int i, int j, int k) const {
        Site site{{i, j, k}, static_cast<std::uint32_t>((k * size[1] + j) * size[0] + i), {}, {}};
        std::size_t stride = 1;
        for (int axis = 0; axis < 3; stride *= size[axis++]) {
            const std::size_t around = (size[axis] - 1) * stride;
            site.next[axis] =
                site.index[axis] + 1 == size[axis] ? site.at - around : site.at + stride;
            site.previous[axis] = site.index[axis] == 0 ? site.at + around : site.at - stride;
        }
        return site;
    }
};

/// A cylinder along x, or a ball.
struct Solid {
    double centre[3];
    double radius;
    double length; ///< negative for a ball
};

/// The plane wave, with its rings and its noise.
template <class Number>
struct StartJob {
    static constexpr int mostRings = 8;
    static constexpr int modes = 6;

    LabGrid grid;
    Wave<Number>* psi;
    double box[3];
    double waveVector[3];
    Solid rings[mostRings];
    int ringCount;
    double noise;                   ///< of each mode
    double noiseWindings[modes][4]; ///< along each axis, and at the origin
};

/// The turn of the phase along the edge from each node to the next, on each axis.
template <class Number, class Turn = Number>
struct EdgesJob {
    LabGrid grid;
    const Wave<Number>* psi;
    Turn* turns;
};

template <class Number>
struct DivergenceJob {
    LabGrid grid;
    const Number* turns;
    Number weights[3]; ///< one over the spacing squared
    Number* divergence;
};

/// Normalises, and turns the phase back by the pressure.
template <class Number>
struct GaugeJob {
    LabGrid grid;
    const Number* pressure;
    Wave<Number>* psi;
};

/// Sets the phase inside a solid to that of a flow along x.
template <class Number>
struct ConstrainJob {
    LabGrid grid;
    Wave<Number>* psi;
    double spacing[3];
    Solid solid;
    Number phase; ///< at x = 0
    Number turnPerNode;
};

/// Its size at the middle of each cube of nodes, as slices laid side by side in one image.
struct VorticityJob {
    LabGrid grid;
    const float* turns;
    float hbar;
    int slicesAcross;
    float* image;
};

/// Work that is the same function of each node; `apply` in Schrodinger.h defines it.
using SiteJob =
    std::variant<StartJob<float>, EdgesJob<float>, DivergenceJob<float>, GaugeJob<float>,
                 ConstrainJob<float>, StartJob<double>, EdgesJob<double>, EdgesJob<double, float>,
                 DivergenceJob<double>, GaugeJob<double>, ConstrainJob<double>, VorticityJob>;

/// Two steps' turns as the field that the integrator reads: a C grid with a cell around each node,
/// and a repeated first node at the end of each axis.
struct PackTurnsJob {
    LabGrid grid;
    const float* before;
    const float* after;
    float hbar;
    NodeFlow* nodes;
    NodeRise* rises;

    DRIFTMAP_KERNEL std::size_t size() const {
        return std::size_t{1} * (grid.size[0] + 1) * (grid.size[1] + 1) * (grid.size[2] + 1);
    }
};

/// Puts `count` tracers evenly into a solid, or over a rectangle across x. They take the places
/// from `first` on in a ring of `ringSize`, which starts at `ringStart`.
struct EmitJob {
    LabGrid grid;
    BatchView batch;
    Particle* particles;
    std::uint32_t ringStart;
    std::uint32_t ringSize;
    std::uint32_t first;
    std::uint32_t count;
    Solid solid;
    float sheet[2]; ///< the rectangle's sides along y and z; zero for the solid
    Status status;
    std::uint32_t randomSeed;
    std::uint32_t emission;

    DRIFTMAP_KERNEL std::size_t size() const { return count; }
};

} // namespace driftmap
