#include "compute/Team.h"

namespace driftmap {

int Team::memberParts(const Plan& plan) const {
    return plan.mix ? 1 : std::min(m_size, static_cast<int>(plan.members.size()));
}

Team Team::narrowedTo(const Plan& plan, std::int64_t items) const {
    return narrowedTo(memberParts(plan) * items);
}

Team Team::narrowedTo(std::int64_t ranks) const {
    Team team = *this;
    team.m_size = static_cast<int>(std::clamp<std::int64_t>(ranks, 1, m_size));
    return team;
}

Portion Team::portionOf(int rank, const Plan& plan, std::int64_t items) const {
    const std::int64_t parts = memberParts(plan);
    const std::int64_t part = rank * parts / m_size;
    const auto firstRank = [&](std::int64_t of) { return (of * m_size + parts - 1) / parts; };
    const auto firstSlot = [&](std::int64_t of) {
        return static_cast<int>(of * std::ssize(plan.members) / parts);
    };
    const auto firstItem = [&](std::int64_t ofRank) {
        return (ofRank - firstRank(part)) * items / (firstRank(part + 1) - firstRank(part));
    };
    return {{firstSlot(part), firstSlot(part + 1) - firstSlot(part)},
            firstItem(rank),
            firstItem(rank + 1) - firstItem(rank)};
}

std::uint64_t Team::sum(std::uint64_t own) const {
    std::vector values{own};
    pool(values);
    return values.front();
}

bool Team::agreesOn(std::string_view text) const {
    std::vector<char> leaders(text.begin(), text.end());
    share(leaders);
    std::vector others{sum(std::ranges::equal(text, leaders) ? 0 : 1)};
    share(others);
    return others.front() == 0;
}

} // namespace driftmap
