#include "io/Record.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

constexpr const char* overlapAssumption =
    "The files overlap in time; the run that starts later is used.";

Instant firstOf(const Part& part) {
    return std::ranges::min(part.times.instants);
}

int membersIn(const std::vector<const Part*>& run) {
    int members = 0;
    for (const Part* part : run)
        members += static_cast<int>(part->copies.members.size());
    return members;
}

/// Of files with the same times, keeps those that are members or their mean.
void chooseMembers(std::vector<Part*>& run, std::set<std::string>& assumptions) {
    const auto issued = [](const Part* part) { return part->times.issued; };
    const auto latest = issued(*std::ranges::max_element(run, {}, issued));
    if (std::erase_if(run,
                      [&](const Part* part) { return issued(part) && issued(part) < latest; }) > 0)
        assumptions.insert(overlapAssumption);

    std::vector<std::filesystem::path> paths(run.size());
    std::ranges::transform(run, paths.begin(), &Part::path);
    const std::vector<FileRole> roles = rolesOf(paths);
    // With no members at all, a mean is run as the only one.
    const FileRole wanted =
        std::ranges::count(roles, FileRole::Member) > 0 ? FileRole::Member : FileRole::Mean;
    std::vector<Part*> kept;
    for (std::size_t index = 0; index < run.size(); ++index) {
        const FileRole role = roles[index];
        if (role != wanted)
            assumptions.insert(
                role == FileRole::Prior
                    ? "There is a prior beside the posterior; the posterior is used."
                    : "Files of the ensemble's mean, spread or inflation are not members.");
        if (role != wanted && role == FileRole::Mean)
            run[index]->copies = {{}, 0, {}};
        if (role == wanted || role == FileRole::Mean)
            kept.push_back(run[index]);
    }
    if (!kept.empty())
        run = kept;
    std::set<double> numbers;
    for (const Part* part : run)
        numbers.insert(part->copies.number.value_or(-1));
    if (numbers.size() == run.size() && numbers.size() > 1)
        std::ranges::sort(run, {}, [](const Part* part) { return part->copies.number; });
}

} // namespace

Record::Record(std::vector<Part> parts, std::set<std::string>& assumptions)
    : m_parts(std::move(parts)) {
    std::map<Instant, std::vector<Part*>> byStart;
    for (Part& part : m_parts) {
        requireAlike(m_parts.front(), part);
        byStart[firstOf(part)].push_back(&part);
    }
    for (auto& [start, run] : byStart) {
        chooseMembers(run, assumptions);
        m_runs.emplace_back(run.begin(), run.end());
    }
    m_members = membersIn(m_runs.front());
    requireWholeRuns();
    if (memberFiles().size() > 1)
        assumptions.insert("Files that hold the same times are members, in the order listed.");
    mergeTimes(assumptions);
}

void Record::requireWholeRuns() const {
    const Part& first = m_parts.front();
    if (m_members > limits::members)
        throw InputError(fmt::format("{} has over {} members. Cut out those that you need.",
                                     first.path.string(), limits::members));
    const auto count = [](const Run& run) { return membersIn(run); };
    const Run& fullest = *std::ranges::max_element(m_runs, {}, count);
    const auto timeOf = [](const Part& part, Instant instant) {
        return part.times.calendar.format(instant);
    };
    for (const Run& run : m_runs) {
        const Part& lead = *run.front();
        if (count(run) != count(fullest))
            throw InputError(fmt::format("The files that start at {}, such as {}, hold {}, and "
                                         "those at {} hold {}. Give every member at every time.",
                                         timeOf(lead, firstOf(lead)), lead.path.string(),
                                         formatCount(count(run), "member"),
                                         timeOf(lead, firstOf(*fullest.front())), count(fullest)));
        // Otherwise a member that lacks its first time would pass for a later forecast.
        const Part& earliest = *m_runs.front().front();
        const bool isTail =
            &lead != &earliest && lead.times.instants.size() > 1 &&
            lead.times.issued == earliest.times.issued &&
            std::ranges::max(lead.times.instants) == std::ranges::max(earliest.times.instants);
        if (isTail || (lead.copies.number && earliest.copies.number &&
                       lead.copies.number != earliest.copies.number))
            throw InputError(fmt::format("{} and {} seem to be different members, but start at "
                                         "different times. Give every member at every time, "
                                         "or open one of them.",
                                         earliest.path.string(), lead.path.string()));
        for (const Part* part : run) {
            if (part != &lead && part->times.dating == FileTimes::Dating::None &&
                !part->copies.number)
                throw InputError(
                    fmt::format("{} and {} have no times, so they could be members or moments. "
                                "Give them a time or a realization coordinate.",
                                lead.path.string(), part->path.string()));
            if (part->times.instants != lead.times.instants)
                throw InputError(
                    fmt::format("{} and {} start together but have different times ({} and {} of "
                                "them). Give every member at every time.",
                                lead.path.string(), part->path.string(), lead.times.instants.size(),
                                part->times.instants.size()));
        }
    }
}

bool Record::hasMean() const {
    return std::ranges::all_of(m_runs, [](const Run& run) {
        return std::ranges::count_if(
                   run, [](const Part* part) { return part->copies.mean.has_value(); }) == 1;
    });
}

std::vector<std::filesystem::path> Record::memberFiles() const {
    std::vector<std::filesystem::path> paths;
    for (const Part* part : m_runs.front())
        paths.insert(paths.end(), part->copies.members.size(), part->path);
    return paths.front() == paths.back() ? std::vector<std::filesystem::path>() : paths;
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
            assumptions.insert(replaced == 1
                                   ? "Where two files share a time, the later file's is used."
                                   : overlapAssumption);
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
        const FileMembers& copies = part->copies;
        if (member == meanMember ? copies.mean.has_value() : member < std::ssize(copies.members))
            return {*part, holder.time,
                    member == meanMember ? *copies.mean : copies.members[member]};
        member -= member == meanMember ? 0 : static_cast<int>(copies.members.size());
    }
    throw std::out_of_range("no such member");
}

} // namespace driftmap
