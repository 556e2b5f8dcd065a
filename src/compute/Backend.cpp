#include "compute/Backend.h"

#include "compute/cpu/CpuBackend.h"
#include "compute/cuda/CudaBackend.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <array>

namespace driftmap {

BackendChoice parseBackendChoice(std::string_view text) {
    constexpr std::array<std::string_view, 3> names{"auto", "cuda", "cpu"};
    return static_cast<BackendChoice>(parseChoice(text, names, "back end"));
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
