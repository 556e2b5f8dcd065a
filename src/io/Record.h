// One velocity component across all its files: which part holds each member at each time.
#pragma once

#include "io/Part.h"

#include <set>

namespace driftmap {

class Record {
public:
    struct Location {
        const Part& part;
        int time;
        int member;
    };

    /// The parts are in natural order. Adds what it had to assume. Throws InputError.
    Record(std::vector<Part> parts, std::set<std::string>& assumptions);

    const std::vector<Part>& parts() const { return m_parts; }
    const std::vector<Instant>& instants() const { return m_instants; }
    int members() const { return m_members; }

    bool hasMean() const;

    /// Each member's first file; none if they share one.
    std::vector<std::filesystem::path> memberFiles() const;

    /// `member` may be meanMember, if there is one.
    Location locate(int member, int time) const;

private:
    /// The parts that begin at one time. Together they hold every member.
    using Run = std::vector<const Part*>;

    struct Holder {
        std::size_t run;
        int time;
    };

    void requireWholeRuns() const;
    void mergeTimes(std::set<std::string>& assumptions);

    std::vector<Part> m_parts;
    std::vector<Run> m_runs;
    std::vector<Instant> m_instants;
    std::vector<Holder> m_holders; ///< one for each instant
    int m_members = 0;
};

} // namespace driftmap
