// The kernels on all the host's cores.
#pragma once

#include "compute/Backend.h"

namespace driftmap {

std::shared_ptr<Backend> makeCpuBackend(int threads);

} // namespace driftmap
