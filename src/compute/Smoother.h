// Gaussian smoothing of a map over its water.
#pragma once

#include "compute/Forecast.h"

namespace driftmap {

/// Spreads probability and exposure by the plan's width, over the water at `elapsed`, and keeps
/// their sum. The other maps are not amounts that can be spread, and come back as they are.
GridImage smoothed(GridImage map, MapKind kind, const Forecast& forecast, Seconds elapsed);

} // namespace driftmap
