#include "io/Record.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

Instant firstOf(const Part& part) {
    return std::ranges::min(part.times.instants);
}

int membersIn(const std::vector<const Part*>& run) {
    int members = 0;
    for (const Part* part : run)
        members += part->members;
    return members;
}

} // namespace

Record::Record(std::vector<Part> parts, std::set<std::string>& assumptions)
    : m_parts(std::move(parts)) {
    std::map<Instant, Run> byStart;
    for (const Part& part : m_parts) {
        requireAlike(m_parts.front(), part);
        byStart[firstOf(part)].push_back(&part);
    }
    for (auto& [start, run] : byStart)
        m_runs.push_back(std::move(run));
    m_members = membersIn(m_runs.front());
    requireWholeRuns();
    if (m_runs.front().size() > 1)
        throw InputError(
            fmt::format("{} and {} hold the same times. Open one of them, or join them "
                        "along a member dimension.",
                        m_runs[0][0]->path.string(), m_runs[0][1]->path.string()));
    mergeTimes(assumptions);
}

void Record::requireWholeRuns() const {
    const Part& first = m_parts.front();
    if (m_members > limits::members)
        throw InputError(fmt::format("{} has over {} members. Cut out those that you need.",
                                     first.path.string(), limits::members));
    for (const Run& run : m_runs) {
        if (membersIn(run) != m_members)
            throw InputError(fmt::format("{} and {} hold different numbers of members. Give every "
                                         "member at every time.",
                                         m_runs[0][0]->path.string(), run[0]->path.string()));
    }
}

void Record::mergeTimes(std::set<std::string>& assumptions) {
    std::map<Instant, Holder> holders;
    for (std::size_t run = 0; run < m_runs.size(); ++run) {
        const Part& part = *m_runs[run].front();
        const std::vector<Instant>& instants = part.times.instants;
        // The later run wins throughout its own period, also between its times.
        const auto from = holders.lower_bound(firstOf(part));
        const auto to = holders.upper_bound(std::ranges::max(instants));
        if (const auto replaced = std::distance(from, to); replaced > 0)
            assumptions.insert(
                replaced == 1 ? "Where two files share a time, the later file's is used."
                              : "The files overlap in time; the run that starts later is used.");
        holders.erase(from, to);
        for (int time = 0; time < std::ssize(instants); ++time) {
            if (!holders.try_emplace(instants[time], Holder{run, time}).second)
                throw InputError(fmt::format("{} holds the time {} twice. Remove the repeat.",
                                             part.path.string(),
                                             part.times.calendar.format(instants[time])));
        }
    }
    for (const auto& [instant, holder] : holders) {
        m_instants.push_back(instant);
        m_holders.push_back(holder);
    }
}

Record::Location Record::locate(int member, int time) const {
    const Holder holder = m_holders.at(time);
    for (const Part* part : m_runs[holder.run]) {
        if (member < part->members)
            return {*part, holder.time, member};
        member -= part->members;
    }
    throw std::out_of_range("no such member");
}

} // namespace driftmap
