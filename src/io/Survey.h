// One look at every file, to find the velocity that they hold between them.
#pragma once

#include "io/DataFiles.h"
#include "io/Part.h"

#include <functional>
#include <set>

namespace driftmap {

struct Survey {
    std::array<std::vector<Part>, 2> parts;   ///< of u and of v, in natural order; neither is empty
    std::vector<std::filesystem::path> files; ///< those that hold the parts, or were named
    std::vector<std::filesystem::path>
        others;        ///< that hold no such velocity, and so may hold its grid
    std::string wName; ///< the vertical velocity, if there is one
    std::vector<std::filesystem::path> wFiles;
    std::set<std::string> assumptions;
};

/// Throws InputError.
Survey surveyFiles(const std::vector<DataFile>& files, const OpenOptions& options,
                   const std::function<void()>& keepGoing);

} // namespace driftmap
