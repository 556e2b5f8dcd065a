#include "model/Scenario.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace driftmap {

Scenario withoutRelease(Scenario scenario) {
    scenario.seeds.clear();
    scenario.particles = 1;
    scenario.radiusMetres = scenario.diffusivity = 0;
    scenario.smoothMetres.reset();
    scenario.releaseOver.reset();
    scenario.mix.reset();
    scenario.method = Method::Particles;
    return scenario;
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
