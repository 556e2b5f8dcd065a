// netCDF-C reads past the end of a classic file without an error, and returns plausible values.
#pragma once

#include "io/netcdf/Header.h"

namespace driftmap {

/// Throws InputError if a classic file is shorter than its header and its data need.
void requireWholeFile(const Header& header);

} // namespace driftmap
