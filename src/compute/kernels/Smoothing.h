// Gaussian convolution along one axis, around the back end's Fourier transforms.
#pragma once

#include "compute/kernels/AnalysisJobs.h"

namespace driftmap {

/// Null in the padding.
DRIFTMAP_KERNEL double* cellOf(const Lines& job, std::uint32_t index) {
    const std::size_t line = index / job.length;
    const auto along = static_cast<int>(index % job.length);
    if (along >= (job.areRows ? job.columns : job.rows))
        return nullptr;
    return job.image +
           (job.areRows ? line * job.columns + along : std::size_t{1} * along * job.columns + line);
}

DRIFTMAP_KERNEL void apply(const PadLinesJob& job, std::uint32_t index) {
    const double* cell = cellOf(job, index);
    job.lines[index] = {cell != nullptr ? *cell : 0, 0};
}

DRIFTMAP_KERNEL void apply(const UnpadLinesJob& job, std::uint32_t index) {
    if (double* cell = cellOf(job, index))
        *cell = job.lines[index].real;
}

/// The transform of exp(-k^2 / 2 width^2) at whole k, by whichever of its two series is short.
DRIFTMAP_KERNEL double gaussianResponse(double width, double frequency) {
    constexpr double pi = std::numbers::pi;
    if (width >= 0.75) {
        const auto term = [&](double at) {
            const double power = 2 * pi * pi * width * width * at * at;
            return power > 50 ? 0 : exp(-power);
        };
        return sqrt(2 * pi) * width *
               (term(frequency) + term(1 - frequency) + term(1 + frequency) + term(2 - frequency));
    }
    double sum = 1;
    for (int cells = 1; cells < 7 * width; ++cells)
        sum += 2 * exp(-0.5 * cells * cells / (width * width)) * cos(2 * pi * frequency * cells);
    return sum;
}

DRIFTMAP_KERNEL void apply(const FilterLinesJob& job, std::uint32_t index) {
    const double width = job.widths[index / job.length];
    const double gain = gaussianResponse(width, 1.0 * (index % job.length) / job.length) /
                        (gaussianResponse(width, 0) * job.length);
    job.lines[index] = {gain * job.lines[index].real, gain * job.lines[index].imaginary};
}

DRIFTMAP_KERNEL void apply(const WeighJob& job, std::uint32_t index) {
    const double value = job.map[index];
    const bool isWet = job.isWet[index] != 0 || value > 0; // members may differ in their land
    double& work = job.work[index];
    if (job.step == WeighJob::Step::Water)
        work = isWet ? 1 : 0;
    else if (job.step == WeighJob::Step::Divide)
        work = value > 0 ? value / work : 0;
    else
        job.map[index] = isWet && work > job.floor ? static_cast<float>(work) : 0;
}

} // namespace driftmap
