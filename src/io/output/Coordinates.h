// The CF coordinates that every netCDF output shares.
#pragma once

#include "io/netcdf/OutputFile.h"
#include "model/Calendar.h"
#include "model/Grid.h"

namespace driftmap {

struct MapDimensions {
    std::string rows;
    std::string columns;
    std::string coordinates; ///< for the attribute of that name, where they are two-dimensional
};

/// Adds the time, the positions, and the global attributes that name the conventions and program.
MapDimensions addCoordinates(OutputFile& file, const Grid& grid, Calendar calendar,
                             const std::vector<Instant>& instants);

} // namespace driftmap
