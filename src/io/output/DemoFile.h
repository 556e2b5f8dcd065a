// The demo sea as a netCDF file.
#pragma once

#include "io/DemoSea.h"

#include <functional>

namespace driftmap {

/// `progress` is given the share that is done.
void writeDemo(const DemoSea& sea, const std::filesystem::path& path,
               const std::function<void(double)>& progress);

} // namespace driftmap
