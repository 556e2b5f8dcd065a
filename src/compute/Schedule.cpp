#include "compute/Schedule.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// Goes through the intervals of one record in the order that a run meets them.
class Interval {
public:
    Interval(const Plan& plan, const TimeAxis& time) : m_plan(plan), m_time(time) {}

    void moveTo(Seconds elapsed) {
        while (m_count + 2 < m_time.size() && end() <= elapsed + sameTime)
            ++m_count;
    }

    Seconds end() const { return m_time.isSteady() ? Seconds(INFINITY) : elapsedAt(m_count + 1); }

    Bracket bracket(Seconds begin, Seconds until) const {
        if (m_time.isSteady())
            return {0, 0, 0, 1}; // any weights will do, and forcings need these to differ
        const Seconds from = elapsedAt(m_count);
        return {indexOf(m_count), indexOf(m_count + 1), (begin - from) / (end() - from),
                (until - from) / (end() - from)};
    }

private:
    int indexOf(int count) const { return m_plan.backward ? m_time.size() - 1 - count : count; }
    Seconds elapsedAt(int count) const {
        const Instant instant = m_time.instants[indexOf(count)];
        return m_plan.backward ? m_plan.start - instant : instant - m_plan.start;
    }

    const Plan& m_plan;
    const TimeAxis& m_time;
    int m_count = 0;
};

} // namespace

std::vector<Span> makeSchedule(const Plan& plan, const std::vector<const TimeAxis*>& records) {
    // A whole number of longest steps, and short enough that float32 seconds resolve them and that
    // a run can be interrupted soon.
    constexpr Seconds day(86400);
    const double steps = std::clamp(std::floor(day / plan.longestStep), 1.0, 1024.0);
    const Seconds longest = steps * plan.longestStep;
    // A steady flow has no data times, so a transfer through it mixes once a day.
    const auto mix = plan.isTransfer() && records.front()->isSteady() ? day : plan.mix;

    std::vector<Interval> intervals;
    intervals.reserve(records.size());
    for (const TimeAxis* time : records)
        intervals.emplace_back(plan, *time);
    std::vector<Span> spans;
    for (Seconds begin(0); spans.empty() || begin < plan.duration - sameTime;) {
        const double mixings = mix ? std::floor((begin + sameTime) / *mix) : 0;
        Seconds next = mix ? (mixings + 1) * *mix : Seconds(INFINITY);
        for (Interval& interval : intervals) {
            interval.moveTo(begin);
            if (interval.end() > begin)
                next = std::min(next, interval.end());
        }
        const Seconds end = begin + longest * (1 + 1e-6) < next ? begin + longest : next;
        Span span{intervals.front().bracket(begin, end),
                  begin,
                  end,
                  {},
                  plan.mix ? static_cast<std::uint32_t>(mixings) : 0};
        for (std::size_t source = 1; source < intervals.size(); ++source)
            span.forcings.at(source - 1) = intervals[source].bracket(begin, end);
        spans.push_back(span);
        begin = end;
    }
    return spans;
}

} // namespace driftmap
