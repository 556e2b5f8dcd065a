#include "model/Findings.h"

#include <algorithm>
#include <numeric>

namespace driftmap {

Path Drifter::path() const {
    Path points(fixes.size());
    std::ranges::transform(fixes, points.begin(), &Fix::point);
    return points;
}

std::vector<std::size_t> Skill::ranking() const {
    std::vector<std::size_t> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t slot) {
        return std::pair(-scores[slot].skill, scores[slot].separationKm);
    });
    return order;
}

std::optional<Score> scoreOf(const std::vector<Fix>& observed, const Path& modelled,
                             const Surface& surface) {
    double length = 0;
    double lengths = 0;
    double separations = 0;
    for (std::size_t fix = 1; fix < observed.size(); ++fix) {
        length += surface.metresBetween(observed[fix - 1].point, observed[fix].point);
        lengths += length;
        separations += surface.metresBetween(observed[fix].point, modelled[fix]);
    }
    if (lengths == 0)
        return std::nullopt;
    return Score{std::max(0.0, 1 - separations / lengths),
                 separations / 1000 / static_cast<double>(observed.size() - 1)};
}

} // namespace driftmap
