// What a user can say about files where Driftmap cannot tell, or tells wrongly.
#pragma once

#include <string>

namespace driftmap {

/// What the velocity is to be used as.
enum class Role { Flow, Wind, StokesDrift };

/// An empty field is worked out from the files.
struct OpenOptions {
    std::string uName = {};
    std::string vName = {};
    std::string units = {};
    std::string grid = {}; ///< a file with coordinates or a mask
    Role role = Role::Flow;
    std::size_t chunkCacheBytes = std::size_t{2}
                                  << 30; ///< the most, for chunks that span several times
};

} // namespace driftmap
