// How well each member follows observed drifters.
#pragma once

#include "compute/Engine.h"
#include "model/Findings.h"

namespace driftmap {

/// The plan for a scenario's skill: over the whole record from its start, with no diffusion. Its
/// duration, if it has one, is then that of each drifter's track.
Plan skillPlan(Scenario scenario, const Catalog& catalog);

/// Each drifter starts at its first fix that is in the water of the data, and ends before it leaves
/// them. Throws InputError if none can be scored.
Skill scoreDrifters(const std::vector<Drifter>& drifters, const Scenario& scenario, Engine engine);

} // namespace driftmap
