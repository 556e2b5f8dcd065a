#include "model/Results.h"

#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace driftmap {

std::string_view nameOf(Status status) {
    switch (status) {
    case Status::Afloat:
        return "afloat";
    case Status::Beached:
        return "beached";
    case Status::Unreleased:
        return "unreleased";
    default:
        return "left_domain";
    }
}

Share Share::of(std::span<const std::uint64_t> counts, std::int64_t perMember) {
    if (perMember == 0)
        return {};
    const auto each = static_cast<double>(perMember);
    const auto [least, most] = std::ranges::minmax(counts);
    const auto sum = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    const auto members = static_cast<double>(counts.size());
    const double all = static_cast<double>(sum) / (each * members);
    double apart = 0;
    double within = 0;
    for (const std::uint64_t count : counts) {
        const double share = static_cast<double>(count) / each;
        apart += (share - all) * (share - all);
        within += share * (1 - share);
    }
    return {all, static_cast<double>(least) / each, static_cast<double>(most) / each,
            least == most ? 0 : std::sqrt(apart / members), std::sqrt(within / each) / members};
}

std::string Share::describe() const {
    if (least == most)
        return formatPercent(all);
    return fmt::format("{} ({}–{})", formatPercent(all), formatPercent(least), formatPercent(most));
}

float ShareMap::at(Node node) const {
    return box.contains(node) ? shares[box.offset(node)] : 0;
}

} // namespace driftmap
