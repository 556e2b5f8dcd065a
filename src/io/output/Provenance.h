// The record of what made an output.
#pragma once

#include "model/Plan.h"

namespace driftmap {

/// The inputs, the version and every setting, defaults included, as one JSON object.
std::string scenarioJson(const Plan& plan, const Catalog& catalog);

} // namespace driftmap
