// The CF coordinates that every netCDF output shares.
#pragma once

#include "io/netcdf/OutputFile.h"
#include "model/Calendar.h"
#include "model/Grid.h"

namespace driftmap {

/// Adds `time`, `lat` and `lon`, and the global attributes that name the conventions and program.
void addCoordinates(OutputFile& file, const Grid& grid, Calendar calendar,
                    const std::vector<Instant>& instants);

} // namespace driftmap
