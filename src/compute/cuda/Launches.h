// The CUDA kernels' launches, and the check that turns a CUDA status into an exception.
#pragma once

#include "compute/Backend.h"

#include <cuda_runtime_api.h>

namespace driftmap {

/// Room for the index of every particle of a job, and two counters that launches use in turn.
struct Queue {
    std::uint32_t* indices = nullptr;
    std::uint32_t* count = nullptr;     ///< must be zero
    std::uint32_t* nextCount = nullptr; ///< is made zero
};

bool needsQueue(const AdvanceJob& job);
void launch(const AdvanceJob& job, Queue queue, cudaStream_t stream);
void launch(const CountJob& job, cudaStream_t stream);
void launch(const ElementJob& job, cudaStream_t stream);
void launch(const SiteJob& job, cudaStream_t stream);

/// A Spectrum's tables on the device, and a whole transform to apply them to.
template <class Number>
struct SpectrumView {
    LabGrid grid;
    const Wave<Number>* evolution[3];
    const Number* laplacian[3];
    Wave<Number>* values;
};

template <class Number>
void launchEvolution(const SpectrumView<Number>& spectrum, cudaStream_t stream);
/// Of a real field's transform, which has half the wave numbers along x.
template <class Number>
void launchDivision(const SpectrumView<Number>& spectrum, cudaStream_t stream);

/// Fails on a card that this program holds no code for.
cudaError_t loadKernels();

void check(cudaError_t status);

} // namespace driftmap
