// Units as files write them, through UDUNITS-2.
#pragma once

#include <optional>
#include <string>

namespace driftmap {

/// The size of `units` in `wanted`. Nothing if they are unknown, or of another kind.
std::optional<double> sizeOfUnit(const std::string& units, const std::string& wanted);

} // namespace driftmap
