// This process's place among those that mpirun has started, if it has.
#pragma once

#include "cli/Options.h"
#include "cli/mpi/Job.h"

namespace driftmap {

class Ranks {
public:
    /// Call it before any other thread starts. Ranks whose arguments differ each work alone. Throws
    /// InputError under mpirun if the module is not installed.
    void join(std::span<const char* const> arguments);

    /// Gives the options their team, and a share of this machine.
    void apportion(Options& options) const;

    /// Returns only if this is the process to print the message, and to exit with the status.
    void handOver(int status, const std::string& message) const;
    void finish() const;

private:
    MpiJob* m_job = nullptr;
    Team m_team;
};

/// For --version.
std::string describeMpi();

} // namespace driftmap
