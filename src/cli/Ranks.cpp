#include "cli/Ranks.h"

#include "model/Errors.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <csignal>
#include <thread>

namespace driftmap {
namespace {

/// Globally, since Open MPI's own modules look for its symbols there.
void* loadMpiModule() {
    return dlopen("$ORIGIN/" DRIFTMAP_MPI_MODULE, RTLD_NOW | RTLD_GLOBAL);
}

} // namespace

void Ranks::join(std::span<const char* const> arguments) {
    const char* size = std::getenv("OMPI_COMM_WORLD_SIZE");
    const auto isShared = [](std::string_view word) {
        return word == "run" || word == "ftle" || word == "connectivity";
    };
    if (size == nullptr || size == std::string_view("1") ||
        std::ranges::none_of(arguments, isShared))
        return;
    void* module = loadMpiModule();
    if (module == nullptr)
        throw InputError(
            fmt::format("This is one of {} ranks, and the module for MPI did not load ({}). "
                        "Install driftmap-mpi, build with Open MPI, or leave out mpirun.",
                        size, dlerror()));

    // MPI's threads must leave the signals to the one that removes unfinished outputs.
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    m_job = reinterpret_cast<decltype(&driftmapJoinMpi)>(dlsym(module, "driftmapJoinMpi"))();
    pthread_sigmask(SIG_SETMASK, &usual, nullptr);

    if (Team(*m_job).agreesOn(fmt::format("{}", fmt::join(arguments.subspan(1), "\n"))))
        m_team = Team(*m_job);
    if (!m_team.leads() && std::freopen("/dev/null", "w", stdout) == nullptr)
        throw std::runtime_error("Standard output could not be closed.");
}

void Ranks::apportion(Options& options) const {
    if (m_job == nullptr)
        return;
    options.team = m_team;
    options.checkOthers = [job = m_job] { job->checkOthers(); };
    options.gpu = m_job->rankHere();
    options.cache.sharers = m_job->ranksHere();
    if (options.cache.threads == 0) // which is cut again to the cores that the rank is bound to
        options.cache.threads =
            std::max(1, static_cast<int>(std::thread::hardware_concurrency()) / m_job->ranksHere());
}

void Ranks::handOver(int status, const std::string& message) const {
    if (!m_team.leads())
        m_job->fail(status, message);
}

void Ranks::finish() const {
    if (m_job != nullptr)
        m_job->finish();
}

std::string describeMpi() {
    return loadMpiModule() != nullptr
               ? "mpi: available"
               : fmt::format("mpi: not available: its module did not load ({})", dlerror());
}

} // namespace driftmap
