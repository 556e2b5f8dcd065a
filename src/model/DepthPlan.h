// The vertical part of making a plan. Both throw InputError.
#pragma once

#include "model/Plan.h"

namespace driftmap {

void chooseLevel(const Scenario& scenario, const Catalog& catalog, Plan& plan);

/// After the level and the longest step, which it may shorten.
void chooseVerticalMotion(const Scenario& scenario, const Catalog& catalog, Plan& plan);

/// Under the sea at rest, at the owner of a point of the grid. Zero unless the levels follow it.
double floorUnder(LonLat point, const Catalog& catalog);

} // namespace driftmap
