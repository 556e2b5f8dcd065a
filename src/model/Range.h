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

/// The next of 1, 2, 2.5 or 5 times a power of ten.
inline double roundUp(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double round : {1.0, 2.0, 2.5, 5.0}) {
        if (round * decade >= value * (1 - 1e-9))
            return round * decade;
    }
    return 10 * decade;
}

} // namespace driftmap
