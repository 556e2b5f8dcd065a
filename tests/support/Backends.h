// Runs a whole test class once on CUDA and once on each SIMD target that this processor has.
#pragma once

#include "compute/Backend.h"

namespace driftmap {

/// Call from initTestCase_data(). Without `everyTarget`, the CPU has one row.
void addBackendRows(bool everyTarget = true);

/// Call from init(). Null, with the test skipped, if the row is for a GPU that is not there; with
/// DRIFTMAP_REQUIRE_CUDA set, the test fails instead.
std::shared_ptr<Backend> backendOfRow(int threads = 0);

/// Whatever the row is. Every CPU back end then uses the best target, until backendOfRow().
std::shared_ptr<Backend> bestCpuBackend();

} // namespace driftmap
