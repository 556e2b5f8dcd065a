// The CUDA kernels' launches, and the check that turns a CUDA status into an exception.
#pragma once

#include "compute/Backend.h"

#include <cuda_runtime_api.h>

namespace driftmap {

void launch(const AdvanceJob& job, cudaStream_t stream);
void launch(const CountJob& job, cudaStream_t stream);
void launch(const ElementJob& job, cudaStream_t stream);

/// Fails on a card that this program holds no code for.
cudaError_t loadKernels();

void check(cudaError_t status);

} // namespace driftmap
