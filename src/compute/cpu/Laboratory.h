// The laboratory's loops and transforms, for the best SIMD target that the processor has.
#pragma once

#include "compute/Backend.h"

#include <functional>

namespace driftmap {

/// Calls its second argument, on any threads, with ranges that cover 0 up to its first.
using Sharing =
    std::function<void(std::size_t, const std::function<void(std::uint32_t, std::uint32_t)>&)>;

/// Rows count along y, and then along z.
void applyToRows(const SiteJob& job, std::uint32_t first, std::uint32_t last);

std::unique_ptr<Spectral<float>> prepareOnCpu(Backend& backend, const Spectrum<float>& spectrum,
                                              Sharing share);
std::unique_ptr<Spectral<double>> prepareOnCpu(Backend& backend, const Spectrum<double>& spectrum,
                                               Sharing share);

} // namespace driftmap
