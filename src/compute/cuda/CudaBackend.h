// The kernels on an NVIDIA GPU.
#pragma once

#include "compute/Backend.h"

#include <optional>
#include <string>

namespace driftmap {

#if DRIFTMAP_CUDA

/// `gpu` counts round those that there are. It becomes the calling thread's.
std::optional<std::string> whyCudaIsUnavailable(int gpu);

// These are for where nothing stands in the way.
std::shared_ptr<Backend> makeCudaBackend(int gpu);
/// The first GPU, and what it must leave to the CPU.
std::string describeCuda();

#else

inline std::optional<std::string> whyCudaIsUnavailable(int) {
    return "this program was built without nvcc";
}
inline std::shared_ptr<Backend> makeCudaBackend(int) {
    return nullptr;
}
inline std::string describeCuda() {
    return {};
}

#endif

} // namespace driftmap
