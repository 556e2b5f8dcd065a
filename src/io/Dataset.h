// netCDF files as one ensemble of velocity fields.
#pragma once

#include "io/OpenOptions.h"
#include "model/FieldSource.h"

#include <memory>

namespace driftmap {

/// `data` are files, folders or patterns. Throws InputError.
std::shared_ptr<const FieldSource> openDataset(const std::vector<std::string>& data,
                                               const OpenOptions& options = {});

} // namespace driftmap
