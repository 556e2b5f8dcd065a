// Sparse products on the CPU.
#pragma once

#include "compute/Backend.h"

namespace driftmap {

std::unique_ptr<Product> prepareOnCpu(SparseMatrix matrix, bool transposed);

} // namespace driftmap
