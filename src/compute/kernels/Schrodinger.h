// The steps of incompressible Schrödinger flow, node by node. Those of every step have no branches
// and call no library, so that loops over them vectorise.
#pragma once

#include "compute/kernels/LabJobs.h"

#include <numbers>

namespace driftmap {

template <class Number>
DRIFTMAP_KERNEL Wave<Number> operator*(Wave<Number> a, Wave<Number> b) {
    return {a.real * b.real - a.imaginary * b.imaginary,
            a.real * b.imaginary + a.imaginary * b.real};
}

/// 1/n - s/(n + 2) + s²/(n + 4) ..., up to 1/last.
template <int n, int last, class Number>
DRIFTMAP_KERNEL Number arcSeries(Number s) {
    if constexpr (n == last)
        return Number(1) / n;
    else
        return Number(1) / n - s * arcSeries<n + 2, last>(s);
}

/// 1 - s/(n (n + 1)) (1 - s/((n + 2)(n + 3)) (...)), while n is under `end`.
template <int n, int end, class Number>
DRIFTMAP_KERNEL Number waveSeries(Number s) {
    if constexpr (n >= end)
        return 1;
    else
        return 1 - s * (Number(1) / (n * (n + 1))) * waveSeries<n + 2, end>(s);
}

/// atan2, to rounding, by the Taylor series within 22.5 degrees of an axis or a diagonal.
template <class Number>
DRIFTMAP_KERNEL Number angleOf(Number x, Number y) {
    constexpr Number pi = std::numbers::pi_v<Number>;
    const bool isSteep = std::abs(y) > std::abs(x);
    const Number small = isSteep ? std::abs(x) : std::abs(y);
    const Number large = (isSteep ? std::abs(y) : std::abs(x)) + Number(1e-30);
    const bool isDiagonal = small > Number(0.41421356) * large;
    const Number t = (isDiagonal ? small - large : small) / (isDiagonal ? small + large : large);
    constexpr int last = sizeof(Number) == sizeof(float) ? 15 : 41;
    const Number inOctant = t - t * (t * t) * arcSeries<3, last>(t * t) + (isDiagonal ? pi / 4 : 0);
    const Number inQuadrant = isSteep ? pi / 2 - inOctant : inOctant;
    return std::copysign(x < 0 ? pi - inQuadrant : inQuadrant, y);
}

/// exp(i angle), by the Taylor series at half the angle.
template <class Number>
DRIFTMAP_KERNEL Wave<Number> turnBy(Number angle) {
    constexpr Number coarse = 6.28125; // whose multiples are exact
    constexpr auto fine = static_cast<Number>(2 * std::numbers::pi - coarse);
    const Number turns = std::rint(angle * (std::numbers::inv_pi_v<Number> / 2));
    const Number half = ((angle - turns * coarse) - turns * fine) / 2;
    constexpr int end = sizeof(Number) == sizeof(float) ? 12 : 22;
    const Number sine = half * waveSeries<2, end>(half * half);
    const Number cosine = waveSeries<1, end>(half * half);
    return {cosine * cosine - sine * sine, 2 * sine * cosine};
}

DRIFTMAP_KERNEL bool holds(const Solid& solid, double x, double y, double z) {
    x -= solid.centre[0];
    y -= solid.centre[1];
    z -= solid.centre[2];
    const double across = y * y + z * z;
    return solid.length < 0 ? x * x + across < solid.radius * solid.radius
                            : across < solid.radius * solid.radius && fabs(x) < solid.length / 2;
}

template <class Number>
DRIFTMAP_KERNEL void apply(const StartJob<Number>& job, const Site& site) {
    constexpr double turn = 2 * std::numbers::pi;
    const auto waveOf = [](double phase, double size) {
        const Wave<Number> unit = turnBy(static_cast<Number>(phase - turn * rint(phase / turn)));
        return unit * Wave<Number>{static_cast<Number>(size), 0};
    };
    double place[3];
    double phase = 0;
    for (int axis = 0; axis < 3; ++axis) {
        place[axis] = site.index[axis] * job.box[axis] / job.grid.size[axis];
        phase += job.waveVector[axis] * place[axis];
    }
    Wave<Number> second{Number(0.01), 0};
    for (int mode = 0; mode < StartJob<Number>::modes && job.noise > 0; ++mode) {
        double windings = job.noiseWindings[mode][3];
        for (int axis = 0; axis < 3; ++axis)
            windings += job.noiseWindings[mode][axis] * place[axis] / job.box[axis];
        const Wave<Number> more = waveOf(turn * windings, job.noise);
        second = {second.real + more.real, second.imaginary + more.imaginary};
    }
    job.psi[job.grid.nodes() + site.at] = second * waveOf(phase, 1);
    for (int index = 0; index < job.ringCount; ++index) {
        const Solid& ring = job.rings[index];
        const double ahead = ring.centre[0] - place[0];
        // In a ring's own plane the turn across its rim is exactly pi. Rounding must not choose its
        // sign, node by node, and so the side on which the core lies.
        constexpr double tieBreak = 1e-4;
        if (holds(ring, place[0], place[1], place[2]))
            phase += tieBreak - turn / 2 * (2 * ahead / ring.length - (ahead > 0 ? 1 : -1));
    }
    job.psi[site.at] = waveOf(phase, 1);
}

/// Of the phase, from one node to another. `first` and `second` are the two components.
template <class Number>
DRIFTMAP_KERNEL Number turnBetween(const Wave<Number>* first, const Wave<Number>* second,
                                   std::size_t from, std::size_t to) {
    const auto one = Wave<Number>{first[from].real, -first[from].imaginary} *
                     Wave<Number>{first[to].real, first[to].imaginary};
    const auto other = Wave<Number>{second[from].real, -second[from].imaginary} *
                       Wave<Number>{second[to].real, second[to].imaginary};
    return angleOf(one.real + other.real, one.imaginary + other.imaginary);
}

template <class Number, class Turn>
DRIFTMAP_KERNEL void apply(const EdgesJob<Number, Turn>& job, const Site& site) {
    const std::size_t nodes = job.grid.nodes();
    const auto x = static_cast<Turn>(turnBetween(job.psi, job.psi + nodes, site.at, site.next[0]));
    const auto y = static_cast<Turn>(turnBetween(job.psi, job.psi + nodes, site.at, site.next[1]));
    const auto z = static_cast<Turn>(turnBetween(job.psi, job.psi + nodes, site.at, site.next[2]));
    job.turns[site.at] = x;
    job.turns[nodes + site.at] = y;
    job.turns[2 * nodes + site.at] = z;
}

template <class Number>
DRIFTMAP_KERNEL void apply(const DivergenceJob<Number>& job, const Site& site) {
    const auto along = [&](int axis) {
        const Number* turns = job.turns + axis * job.grid.nodes();
        return (turns[site.at] - turns[site.previous[axis]]) * job.weights[axis];
    };
    job.divergence[site.at] = along(0) + along(1) + along(2);
}

template <class Number>
DRIFTMAP_KERNEL void apply(const GaugeJob<Number>& job, const Site& site) {
    Wave<Number>& first = job.psi[site.at];
    Wave<Number>& second = job.psi[job.grid.nodes() + site.at];
    const Wave<Number> one{first.real, first.imaginary};
    const Wave<Number> other{second.real, second.imaginary};
    const Number scale =
        1 / std::sqrt(one.real * one.real + one.imaginary * one.imaginary +
                      other.real * other.real + other.imaginary * other.imaginary + Number(1e-30));
    const Wave<Number> turn = turnBy(-job.pressure[site.at]);
    const auto store = [&](Wave<Number> value, Wave<Number>& to) {
        const Wave<Number> turned = value * turn;
        to.real = scale * turned.real;
        to.imaginary = scale * turned.imaginary;
    };
    store(one, first);
    store(other, second);
}

template <class Number>
DRIFTMAP_KERNEL void apply(const ConstrainJob<Number>& job, const Site& site) {
    if (!holds(job.solid, site.index[0] * job.spacing[0], site.index[1] * job.spacing[1],
               site.index[2] * job.spacing[2]))
        return;
    const Wave<Number> turn =
        turnBy(job.phase + job.turnPerNode * static_cast<Number>(site.index[0]));
    for (std::size_t component = 0; component < 2; ++component) {
        Wave<Number>& value = job.psi[component * job.grid.nodes() + site.at];
        value =
            turn *
            Wave<Number>{std::sqrt(value.real * value.real + value.imaginary * value.imaginary), 0};
    }
}

DRIFTMAP_KERNEL void apply(const VorticityJob& job, const Site& site) {
    const LabGrid& grid = job.grid;
    // The mean of the circulations around the cube's two faces across an axis.
    const auto around = [&](int axis, int first, int second) {
        const float* along = job.turns + first * grid.nodes();
        const float* across = job.turns + second * grid.nodes();
        const auto at = [&](std::size_t shift) {
            return along[site.at + shift] + across[site.next[first] + shift] -
                   along[site.next[second] + shift] - across[site.at + shift];
        };
        return (at(0) + at(site.next[axis] - site.at)) *
               (0.5F * job.hbar / (grid.spacing[first] * grid.spacing[second]));
    };
    const float x = around(0, 1, 2);
    const float y = around(1, 2, 0);
    const float z = around(2, 0, 1);
    const std::size_t row = site.index[2] / job.slicesAcross * grid.size[1] + site.index[1];
    job.image[(row * job.slicesAcross + site.index[2] % job.slicesAcross) * grid.size[0] +
              site.index[0]] = sqrtf(x * x + y * y + z * z);
}

} // namespace driftmap
