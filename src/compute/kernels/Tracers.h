// The laboratory's flow and tracers, in the forms that the integrator takes.
#pragma once

#include "compute/kernels/LabJobs.h"
#include "compute/kernels/Random.h"

#include <numbers>

namespace driftmap {

DRIFTMAP_KERNEL void apply(const PackTurnsJob& job, std::uint32_t index) {
    const LabGrid& grid = job.grid;
    const std::uint32_t row = index / (grid.size[0] + 1);
    const auto wrapped = [&](std::uint32_t node, int axis) {
        return static_cast<int>(node) == grid.size[axis] ? 0 : static_cast<int>(node);
    };
    const Site site =
        grid.siteAt(wrapped(index % (grid.size[0] + 1), 0), wrapped(row % (grid.size[1] + 1), 1),
                    wrapped(row / (grid.size[1] + 1), 2));
    const auto through = [&](const float* turns, int axis) {
        return turns[axis * grid.nodes() + site.previous[axis]] *
               (job.hbar / (grid.spacing[axis] * grid.spacing[axis]));
    };
    const auto upward = [&](const float* turns) {
        return (turns[2 * grid.nodes() + site.at] + turns[2 * grid.nodes() + site.previous[2]]) *
               (0.5F * job.hbar / grid.spacing[2]);
    };
    const float u = through(job.before, 0);
    const float v = through(job.before, 1);
    const float w = upward(job.before);
    job.nodes[index] = {u, v, through(job.after, 0) - u, through(job.after, 1) - v};
    job.rises[index] = {{w, upward(job.after) - w}, 0, 0};
}

DRIFTMAP_KERNEL void apply(const EmitJob& job, std::uint32_t index) {
    const RandomKey key{job.randomSeed, job.emission, index};
    const UniformPair one = uniformPair(key, Purpose::Release, 0);
    const UniformPair other = uniformPair(key, Purpose::Release, 1);
    const auto radius = static_cast<float>(job.solid.radius);
    const float along = 2 * other.first - 1;
    const bool isBall = job.solid.length < 0;
    const float out = isBall ? radius * cbrtf(one.first) : radius * sqrtf(one.first);
    const float across = isBall ? out * sqrtf(1 - along * along) : out;
    const float bearing = 2 * std::numbers::pi_v<float> * one.second;
    const bool isSheet = job.sheet[0] > 0;
    const float offsets[3]{along * (isBall ? out : static_cast<float>(job.solid.length / 2)),
                           isSheet ? (one.first - 0.5F) * job.sheet[0] : across * cosf(bearing),
                           isSheet ? (one.second - 0.5F) * job.sheet[1] : across * sinf(bearing)};
    int cells[3];
    float within[3];
    for (int axis = 0; axis < 3; ++axis) {
        const double place = (job.solid.centre[axis] + offsets[axis]) / job.grid.spacing[axis] +
                             (axis < 2 ? 0.5 : 0);
        within[axis] = static_cast<float>(place - floor(place));
        cells[axis] = (static_cast<int>(floor(place)) % job.grid.size[axis] + job.grid.size[axis]) %
                      job.grid.size[axis];
    }
    const std::uint32_t at = job.ringStart + (job.first + index) % job.ringSize;
    job.particles[at] =
        Particle({cells[0], cells[1], within[0], within[1]}, 0, 0, job.status, false);
    job.batch.depthsOf(job.particles)[at] = {
        (static_cast<float>(cells[2]) + within[2]) * job.grid.spacing[2], cells[2]};
}

} // namespace driftmap
