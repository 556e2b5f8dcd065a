// The least and the most of some numbers.
#pragma once

#include <algorithm>
#include <cmath>

namespace driftmap {

struct Range {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;

    void include(double value) { *this = {std::min(least, value), std::max(most, value)}; }
    bool operator==(const Range&) const = default;
    double size() const { return most - least; }
    Range centred() const { return {-std::max(-least, most), std::max(-least, most)}; }
    double middle() const { return (least + most) / 2; }
};

} // namespace driftmap
