// Where the data of a classic file lie, which netCDF-C does not tell.
#pragma once

#include "io/netcdf/Header.h"

namespace driftmap {

struct ClassicPlaces {
    std::vector<double> beginnings; ///< by the variable's id, in bytes
    double recordBytes = 0;
};

bool isClassic(const Header& header);
bool hasRecords(const Variable& variable);

/// Throws InputError if the header is cut short.
ClassicPlaces placesIn(const Header& header);

/// netCDF-C reads past the end of a classic file without an error, and returns plausible values.
/// This throws InputError if one is shorter than its header and its data need.
void requireWholeFile(const Header& header);

} // namespace driftmap
