// A run cut into spans. No step crosses from one span to the next, and every data time ends one.
#pragma once

#include "model/Plan.h"

#include <array>
#include <vector>

namespace driftmap {

/// Where a span lies in one record.
struct Bracket {
    int before = 0; ///< the data times on either side, in the order that the run meets them
    int after = 0;
    double weightAtBegin = 0; ///< of `after`
    double weightAtEnd = 0;
};

struct Span : Bracket {
    Seconds begin{}; ///< since the release
    Seconds end{};
    std::array<Bracket, 2> forcings;
    std::uint32_t mixings = 0; ///< how often the members have been mixed before it

    /// Source 0 is the current, and the forcings follow.
    const Bracket& in(int source) const { return source == 0 ? *this : forcings.at(source - 1); }
    Seconds length() const { return end - begin; }
    double weight(Seconds elapsed) const {
        return weightAtBegin + (weightAtEnd - weightAtBegin) * ((elapsed - begin) / length());
    }
};

/// The spans depend on the start, the longest step, the mixing and the data times, and not on the
/// duration: the last may run past the end. So a longer run passes through the very states of a
/// shorter one. `records` are the times of each source.
std::vector<Span> makeSchedule(const Plan& plan, const std::vector<const TimeAxis*>& records);

} // namespace driftmap
