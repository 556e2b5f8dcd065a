// The sea floor and the stretching that place terrain-following levels.
#pragma once

#include "io/BoxReader.h"
#include "io/grids/Horizontal.h"

namespace driftmap {

/// From the first of the files that has each part. Null unless all are found.
std::shared_ptr<const Terrain> findTerrain(const std::vector<const InputFile*>& files,
                                           const Part& velocity, const Horizontal& horizontal,
                                           const Grid& grid, std::vector<std::string>& assumptions);

} // namespace driftmap
