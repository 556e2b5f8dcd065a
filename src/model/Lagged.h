// One run as an ensemble of release dates.
#pragma once

#include "model/FieldSource.h"

namespace driftmap {

struct Lag {
    int members = 1;
    Seconds step{}; ///< member m reads the run m steps later

    Seconds whole() const { return (members - 1) * step; }
    bool operator==(const Lag&) const = default;
};

/// Reads "10,2d". Throws InputError.
Lag parseLag(std::string_view text);
std::string formatLag(Lag lag);

/// Its members are all the one `member` of the source. Its times are those of member 0 at which any
/// member has data, so that each member's flow stays exactly as it is stored.
std::shared_ptr<const FieldSource> lagged(std::shared_ptr<const FieldSource> source, int member,
                                          Lag lag);

} // namespace driftmap
