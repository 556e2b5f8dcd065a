// Observed tracks, from CSV or from CF trajectories in netCDF.
#pragma once

#include "model/Findings.h"

#include <filesystem>

namespace driftmap {

struct DrifterFile {
    std::vector<Drifter> drifters;  ///< never empty, and each has a fix
    std::vector<std::string> notes; ///< sentences on what was assumed or left out
};

/// The times are in `calendar`. Throws InputError.
DrifterFile readDrifters(const std::filesystem::path& path, Calendar calendar);

} // namespace driftmap
