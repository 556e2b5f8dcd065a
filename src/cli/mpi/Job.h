// One process of a job that mpirun has started. The code behind this is a module of its own, which
// is loaded only then, so that the program needs no MPI to start.
#pragma once

#include "compute/Link.h"

#include <string>

namespace driftmap {

/// What stopped another rank. Any call of the leader's may throw it.
struct RankFailure {
    int rank;
    int status;
    std::string message;
};

class MpiJob : public Link {
public:
    /// Among the ranks on this machine.
    virtual int rankHere() const = 0;
    virtual int ranksHere() const = 0;

    virtual void checkOthers() = 0;

    /// Hands the failure to the leader, and waits for mpirun to end this process.
    [[noreturn]] virtual void fail(int status, const std::string& message) = 0;

    /// Waits until all the ranks are done.
    virtual void finish() = 0;
};

extern "C" MpiJob* driftmapJoinMpi();

} // namespace driftmap
