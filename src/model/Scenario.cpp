#include "model/Scenario.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace driftmap {

Scenario flattened(Scenario scenario) {
    scenario.isDeep = false;
    scenario.verticalDiffusivity = scenario.riseSpeed = std::nullopt;
    scenario.depths.reset();
    return scenario;
}

Scenario withoutRelease(Scenario scenario) {
    scenario.seeds.clear();
    scenario.particles = 1;
    scenario.radiusMetres = scenario.diffusivity = 0;
    scenario.smoothMetres.reset();
    scenario.releaseOver.reset();
    scenario.mix.reset();
    scenario.method = Method::Particles;
    return flattened(std::move(scenario));
}

Range parseDepths(std::string_view text) {
    const auto parts = split(text, ',');
    const auto first = toNumber(parts.front());
    const auto last = toNumber(parts.back());
    if (parts.size() != 2 || !first || !last || *first == *last || *first * *last < 0 ||
        std::abs(*first + *last) > 1e30)
        throw InputError(
            fmt::format("'{}' is not a range of depths. Give its two ends, such as 0,50.", text));
    Range range;
    range.include(std::abs(*first));
    range.include(std::abs(*last));
    return range;
}

double parseSpeed(std::string_view text) {
    const std::string lower = lowerCase(trimmed(text));
    for (const auto& [unit, size] : {std::pair<std::string_view, double>("mm/s", 1e-3),
                                     {"cm/s", 1e-2},
                                     {"m/s", 1},
                                     {"m/h", 1 / 3600.0},
                                     {"m/d", 1 / 86400.0},
                                     {"m/day", 1 / 86400.0},
                                     {"kn", 1852 / 3600.0},
                                     {"", 1}}) {
        if (const auto number = lower.ends_with(unit)
                                    ? toNumber(lower.substr(0, lower.size() - unit.size()))
                                    : std::nullopt)
            return *number * size;
    }
    throw InputError(fmt::format(
        "'{}' is not a speed. Give m/s, or a number with mm/s, cm/s, m/h, m/d or kn.", text));
}

std::vector<int> parseMembers(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (word == "all")
        return {};
    if (word == "mean")
        return {meanMember};
    const auto malformed = [&] {
        return InputError(fmt::format("'{}' is not a list of members. Count from 0 and write it "
                                      "like 0-9,12, or give all or mean.",
                                      text));
    };
    const auto member = [&](std::string_view digits) {
        try {
            return static_cast<int>(parseCount(digits, 0, limits::members));
        } catch (const InputError&) {
            throw malformed();
        }
    };
    std::set<int> members;
    for (const std::string_view range : split(text, ',')) {
        const auto ends = split(range, '-');
        const int first = member(ends.front());
        const int last = member(ends.back());
        if (ends.size() > 2 || last < first)
            throw malformed();
        for (int each = first; each <= last; ++each)
            members.insert(each);
    }
    return {members.begin(), members.end()};
}

std::string formatMembers(const std::vector<int>& members) {
    if (members.empty())
        return "all";
    if (members.front() == meanMember)
        return "mean";
    std::vector<std::string> ranges;
    for (std::size_t first = 0, last = 0; first < members.size(); first = ++last) {
        while (last + 1 < members.size() && members[last + 1] == members[last] + 1)
            ++last;
        ranges.push_back(first == last ? fmt::format("{}", members[first])
                                       : fmt::format("{}-{}", members[first], members[last]));
    }
    return fmt::format("{}", fmt::join(ranges, ","));
}

Coast parseCoast(std::string_view text) {
    return static_cast<Coast>(
        parseChoice(text, std::array{nameOf(Coast::Slide), nameOf(Coast::Beach)}, "coast rule"));
}

std::string_view nameOf(Coast coast) {
    return coast == Coast::Slide ? "slide" : "beach";
}

Method parseMethod(std::string_view text) {
    return static_cast<Method>(parseChoice(
        text, std::array{nameOf(Method::Particles), nameOf(Method::Transfer)}, "method"));
}

std::string_view nameOf(Method method) {
    return method == Method::Particles ? "particles" : "transfer";
}

} // namespace driftmap
