// The share of what is released in each region that is in each region at the end.
#pragma once

#include "compute/Engine.h"
#include "model/Findings.h"

namespace driftmap {

/// The plan's seeds are the regions. Beached particles count where they lie. Throws InputError.
Connectivity connect(const Plan& plan, const Engine& engine);

} // namespace driftmap
