// Finite-time Lyapunov exponents from start to end, written to a file.
#pragma once

#include "jobs/ForecastJob.h"

namespace driftmap {

struct StretchingReport {
    Range mean; ///< over the cells that have one
    std::shared_ptr<const Frame> frame;
    JobCost cost;
};

/// `draft` may be empty. With `shown`, the report has a frame of its map.
StretchingReport runStretching(const Engine& engine, const Plan& plan,
                               const std::filesystem::path& draft,
                               const std::optional<Questions>& shown);

} // namespace driftmap
