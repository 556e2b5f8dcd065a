// Refuses a seed on land, and says where the water is.
#pragma once

#include "model/FieldSource.h"

#include <span>

namespace driftmap {

/// The speeds are those of the first two slices, NaN on land. Throws InputError.
void requireWater(LonLat seed, const Catalog& catalog, std::span<const float> speedBefore,
                  std::span<const float> speedAfter);

} // namespace driftmap
