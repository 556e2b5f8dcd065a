#include "compute/Backend.h"

#include "compute/cpu/CpuBackend.h"
#include "compute/cuda/CudaBackend.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace driftmap {

BackendChoice choiceFor(BackendChoice choice, double particleSteps) {
    // The back ends round differently, so this must not depend on --threads, or on the ranks.
    const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    constexpr double stepsWhileWaking = 30e6; // for each core
    return choice == BackendChoice::Auto && particleSteps < cores * stepsWhileWaking
               ? BackendChoice::Cpu
               : choice;
}

std::shared_ptr<Backend> makeBackend(BackendChoice choice, int threads, int gpu) {
    if (choice == BackendChoice::Cpu)
        return makeCpuBackend(threads);
    const std::optional<std::string> obstacle = whyCudaIsUnavailable(gpu);
    if (obstacle && choice == BackendChoice::Cuda)
        throw InputError(fmt::format(
            "The cuda back end is not available: {}. Use --backend cpu or auto.", *obstacle));
    return obstacle ? makeCpuBackend(threads) : makeCudaBackend(gpu);
}

std::string describeBackends() {
    const std::optional<std::string> obstacle = whyCudaIsUnavailable(0);
    return fmt::format("cpu: {}\ncuda: {}", makeCpuBackend(0)->description(),
                       obstacle ? "not available: " + *obstacle : describeCuda());
}

} // namespace driftmap
