#include "model/Lagged.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "model/RecentSlots.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace driftmap {
namespace {

class Lagged final : public FieldSource {
public:
    Lagged(std::shared_ptr<const FieldSource> source, int member, Lag lag)
        : m_source(std::move(source)), m_member(member), m_lag(lag),
          m_catalog(m_source->catalog()) {
        m_catalog.members = lag.members;
        m_catalog.hasStoredMean = false;
        m_recent.setBudget(std::size_t{64} << 20);
        const std::vector<Instant>& stored = m_source->catalog().time.instants;
        if (stored.size() == 1)
            return;
        std::set<Instant> all;
        for (int each = 0; each < lag.members; ++each) {
            for (const Instant instant : stored) {
                const Instant seen = instant - each * lag.step;
                const auto near = all.lower_bound(seen - sameTime);
                if (seen > stored.front() - sameTime &&
                    seen + lag.whole() < stored.back() + sameTime &&
                    (near == all.end() || *near > seen + sameTime))
                    all.insert(seen);
            }
            if (all.size() > limits::times)
                throw InputError("The lagged members have too many data times between them. Make "
                                 "the lag a whole number of data intervals.");
        }
        m_catalog.time.instants.assign(all.begin(), all.end());
    }

    const Catalog& catalog() const override { return m_catalog; }
    Box tile() const override { return m_source->tile(); }

    void read(FieldIndex index, Box box, std::span<Velocity> field) const override {
        const std::vector<Instant>& stored = m_source->catalog().time.instants;
        const Instant instant = m_catalog.time.instants[index.time] + index.member * m_lag.step;
        const auto after = static_cast<int>(
            std::lower_bound(stored.begin(), stored.end() - 1, instant - sameTime) -
            stored.begin());
        const auto later = storedAt(after, index, box);
        std::ranges::copy(later->value, field.begin());
        if (after == 0 || stored[after] < instant + sameTime)
            return;
        const auto weight =
            static_cast<float>((stored[after] - instant) / (stored[after] - stored[after - 1]));
        const auto earlier = storedAt(after - 1, index, box);
        std::ranges::transform(
            field, earlier->value, field.begin(), [&](Velocity to, Velocity from) {
                return Velocity{to.u + weight * (from.u - to.u), to.v + weight * (from.v - to.v)};
            });
    }

private:
    using Recent = RecentSlots<std::array<int, 7>, std::vector<Velocity>>;

    /// Every member comes to the same fields in turn.
    std::shared_ptr<const Recent::Slot> storedAt(int time, FieldIndex index, Box box) const {
        auto slot = m_recent.slotFor(
            {time, index.level, static_cast<int>(index.field), box.i, box.j, box.columns, box.rows},
            box.area() * sizeof(Velocity));
        const std::scoped_lock lock(slot->loading);
        if (slot->value.empty()) {
            std::vector<Velocity> field(box.area());
            readMember(*m_source, {m_member, time, index.level, index.field}, box, field);
            slot->value = std::move(field);
        }
        return slot;
    }

    std::shared_ptr<const FieldSource> m_source;
    int m_member;
    Lag m_lag;
    Catalog m_catalog;
    mutable Recent m_recent;
};

} // namespace

Lag parseLag(std::string_view text) {
    const auto parts = split(text, ',');
    if (parts.size() != 2)
        throw InputError(fmt::format(
            "'{}' is not a lag. Give the members and the time between them, such as 10,2d.", text));
    return {static_cast<int>(parseCount(parts[0], 1, limits::members)), parseDuration(parts[1])};
}

std::string formatLag(Lag lag) {
    return fmt::format("{},{}", lag.members, formatDuration(lag.step));
}

std::shared_ptr<const FieldSource> lagged(std::shared_ptr<const FieldSource> source, int member,
                                          Lag lag) {
    return std::make_shared<const Lagged>(std::move(source), member, lag);
}

} // namespace driftmap
