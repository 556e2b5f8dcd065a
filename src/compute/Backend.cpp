#include "compute/Backend.h"

#include "compute/cpu/CpuBackend.h"
#include "compute/cuda/CudaBackend.h"
#include "model/Errors.h"

#include <fmt/format.h>

namespace driftmap {

BackendChoice parseBackendChoice(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (word == "auto")
        return BackendChoice::Auto;
    if (word == "cuda")
        return BackendChoice::Cuda;
    if (word == "cpu")
        return BackendChoice::Cpu;
    throw InputError(fmt::format("'{}' is not a back end. Choose auto, cuda or cpu.", text));
}

std::shared_ptr<Backend> makeBackend(BackendChoice choice, int threads) {
    if (choice == BackendChoice::Cpu)
        return makeCpuBackend(threads);
#if DRIFTMAP_CUDA
    const std::optional<std::string> obstacle = whyCudaIsUnavailable();
    if (!obstacle)
        return makeCudaBackend();
#else
    const std::optional<std::string> obstacle = "this program was built without nvcc";
#endif
    if (choice == BackendChoice::Cuda)
        throw InputError(fmt::format(
            "The cuda back end is not available: {}. Use --backend cpu or auto.", *obstacle));
    return makeCpuBackend(threads);
}

} // namespace driftmap
