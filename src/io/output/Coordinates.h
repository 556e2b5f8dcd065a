// The CF coordinates that every netCDF output shares.
#pragma once

#include "io/netcdf/OutputFile.h"
#include "model/Calendar.h"
#include "model/Grid.h"

#include <array>

namespace driftmap {

struct MapDimensions {
    std::string rows;
    std::string columns;
    std::string coordinates; ///< for the attribute of that name, where they are two-dimensional
};

struct PositionName {
    std::string name;
    OutputFile::Texts attributes;
};

/// East, then north.
std::array<PositionName, 2> positionNames(const Surface& surface);

/// The global attributes that name the conventions and the program.
void nameProgram(OutputFile& file);
void addTimes(OutputFile& file, Calendar calendar, const std::vector<Instant>& instants);
MapDimensions addPositions(OutputFile& file, const Grid& grid);

} // namespace driftmap
