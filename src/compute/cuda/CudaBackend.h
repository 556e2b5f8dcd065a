// The kernels on an NVIDIA GPU. These functions exist only in builds with DRIFTMAP_CUDA.
#pragma once

#include "compute/Backend.h"

#include <optional>
#include <string>

namespace driftmap {

std::optional<std::string> whyCudaIsUnavailable();
std::shared_ptr<Backend> makeCudaBackend();

} // namespace driftmap
