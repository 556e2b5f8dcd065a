// netCDF files as one ensemble of velocity fields.
#pragma once

#include "io/OpenOptions.h"
#include "model/FieldSource.h"

#include <functional>
#include <memory>

namespace driftmap {

/// Either may be left empty.
struct OpenProgress {
    /// Called after each file. What it throws ends the opening.
    std::function<void()> keepGoing;

    /// Where there are hundreds of files, is given the first few to look at while the rest are
    /// indexed.
    std::function<void(const std::shared_ptr<const FieldSource>&)> preview;
};

/// `data` are files, folders or patterns. Throws InputError.
std::shared_ptr<const FieldSource> openDataset(const std::vector<std::string>& data,
                                               const OpenOptions& options = {},
                                               const OpenProgress& progress = {});

} // namespace driftmap
