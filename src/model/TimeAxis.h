// The times at which a data set has velocities.
#pragma once

#include "model/Calendar.h"

#include <string>
#include <vector>

namespace driftmap {

/// Times that differ by less are one, which sums of them have rounded apart.
inline constexpr Seconds sameTime(1e-4);

struct TimeAxis {
    Calendar calendar;
    std::vector<Instant> instants; ///< ascending, and never empty

    int size() const { return static_cast<int>(instants.size()); }

    /// A single time stands for a flow that never changes.
    bool isSteady() const { return instants.size() == 1; }

    /// Whether the interval after time `index` is over five times as long as one beside it.
    bool hasHoleAfter(int index) const;

    std::string describeRange() const;
};

} // namespace driftmap
