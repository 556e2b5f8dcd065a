// A run cut into spans. No step crosses from one span to the next, and every data time ends one.
#pragma once

#include "model/Plan.h"

#include <vector>

namespace driftmap {

struct Span {
    Seconds begin{}; ///< since the release
    Seconds end{};
    int before = 0; ///< the data times on either side, in the order that the run meets them
    int after = 0;
    double weightAtBegin = 0; ///< of `after`
    double weightAtEnd = 0;

    Seconds length() const { return end - begin; }
    double weight(Seconds elapsed) const {
        return weightAtBegin + (weightAtEnd - weightAtBegin) * ((elapsed - begin) / length());
    }
};

/// The spans depend on the start, the longest step and the data times, and not on the duration: the
/// last may run past the end. So a longer run passes through the very states of a shorter one.
std::vector<Span> makeSchedule(const Plan& plan, const TimeAxis& time);

} // namespace driftmap
