#include "model/TimeAxis.h"

#include <algorithm>

namespace driftmap {

bool TimeAxis::hasHoleAfter(int index) const {
    const auto length = [&](int interval) { return instants[interval + 1] - instants[interval]; };
    // One neighbour that is as long makes it a change of output rate, if that rate goes on.
    const auto dwarfs = [&](int other) { return length(index) > 5 * length(other); };
    const auto continues = [&](int step) {
        const int far = index + 2 * step;
        return far >= 0 && far + 1 < size() && !dwarfs(index + step) && !dwarfs(far);
    };
    return (index > 0 && dwarfs(index - 1) && !continues(1)) ||
           (index + 2 < size() && dwarfs(index + 1) && !continues(-1));
}

std::string TimeAxis::describeRange() const {
    const std::string first = calendar.format(instants.front());
    return isSteady() ? first : first + " to " + calendar.format(instants.back());
}

} // namespace driftmap
