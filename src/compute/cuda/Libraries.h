// cuFFT and cuSPARSE. They are loaded when first used, so the program starts without them.
#pragma once

#include "compute/Backend.h"

#include <cuda_runtime_api.h>

namespace driftmap {

bool hasCufft();
bool hasCusparse();

/// Does a back end's transforms and products on its stream. Any thread may call.
class CudaLibraries {
public:
    explicit CudaLibraries(cudaStream_t stream);
    ~CudaLibraries();

    void transform(Complex* lines, int length, int count, bool inverse);
    std::unique_ptr<Product> prepare(SparseMatrix matrix, bool transposed);
    std::unique_ptr<Spectral<float>> prepare(Backend& backend, const Spectrum<float>& spectrum);
    std::unique_ptr<Spectral<double>> prepare(Backend& backend, const Spectrum<double>& spectrum);

    struct State;

private:
    std::unique_ptr<State> m_state;
};

} // namespace driftmap
