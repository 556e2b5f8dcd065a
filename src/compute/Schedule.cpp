#include "compute/Schedule.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

std::vector<Span> makeSchedule(const Plan& plan, const TimeAxis& time) {
    // A whole number of longest steps, and short enough that float32 seconds resolve them and that
    // a run can be interrupted soon.
    const double steps = std::clamp(std::floor(Seconds(86400) / plan.longestStep), 1.0, 1024.0);
    const Seconds longest = steps * plan.longestStep;

    std::vector<Span> spans;
    const auto cut = [&](int before, int after, Seconds from, Seconds to) {
        const auto weight = [&](Seconds elapsed) { return (elapsed - from) / (to - from); };
        for (Seconds begin = std::max(from, Seconds(0)); begin < std::min(to, plan.duration);) {
            const Seconds end = begin + longest * (1 + 1e-6) < to ? begin + longest : to;
            spans.push_back({begin, end, before, after, weight(begin), weight(end)});
            begin = end;
        }
    };
    if (time.isSteady()) {
        cut(0, 0, Seconds(0), Seconds(INFINITY));
        return spans;
    }
    const auto elapsedAt = [&](int index) {
        return plan.backward ? plan.start - time.instants[index]
                             : time.instants[index] - plan.start;
    };
    for (int count = 0; count + 1 < time.size(); ++count) {
        const int before = plan.backward ? time.size() - 1 - count : count;
        const int after = plan.backward ? before - 1 : before + 1;
        cut(before, after, elapsedAt(before), elapsedAt(after));
    }
    return spans;
}

} // namespace driftmap
