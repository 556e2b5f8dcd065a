// What a user can say about files where Driftmap cannot tell, or tells wrongly.
#pragma once

#include "model/FieldSource.h"

namespace driftmap {

/// What the velocity is to be used as.
enum class Role { Flow, Wind, StokesDrift };

struct OpenOptions : DataOrigin {
    Role role = Role::Flow;
    std::size_t chunkCacheBytes = std::size_t{2}
                                  << 30; ///< the most, for chunks that span several times
};

} // namespace driftmap
