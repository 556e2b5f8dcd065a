// The step loop on one core, in the widest SIMD instructions that the processor has.
#pragma once

#include "compute/kernels/Jobs.h"

#include <string_view>

namespace driftmap {

/// Advances particles `first` up to `last` of the job's batch.
void advance(const AdvanceJob& job, std::uint32_t first, std::uint32_t last);

std::string_view simdTargetName();

} // namespace driftmap
