#include "cli/Commands.h"
#include "cli/Ranks.h"
#include "model/Errors.h"

#include <malloc.h>
#include <sys/resource.h>

#include <cstdlib>
#include <iostream>

namespace {

int dispatch(const driftmap::Options& options) {
    using enum driftmap::Options::Command;
    switch (options.command) {
    case Window:
        return showWindow(options);
    case Version:
        std::cout << "Driftmap " DRIFTMAP_VERSION "\n"
                  << driftmap::describeBackends() << '\n'
                  << driftmap::describeMpi() << '\n';
        break;
    case Demo:
        writeDemoFile(options);
        break;
    case Info:
        printInfo(options);
        break;
    case Run:
        runForecast(options);
        break;
    case Ftle:
        mapStretching(options);
        break;
    case Connect:
        connectRegions(options);
        break;
    case Simulate:
        simulate(options);
        break;
    case Score:
        scoreMembers(options);
        break;
    }
    if (!std::cout.flush())
        throw std::runtime_error("Standard output could not be written.");
    return 0;
}

[[noreturn]] void fail(const driftmap::Ranks& ranks, const std::string& message, int status) {
    ranks.handOver(status, message);
    std::cerr << "driftmap: " + message + '\n';
    std::_Exit(status); // HDF5's exit handler crashes on a file that it failed to write
}

} // namespace

int main(int argc, char** argv) {
    // Reading frees and takes buffers of a few megabytes all the time. By default each would go
    // back to the kernel and be faulted in again, which costs as much as inflating it.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 16 << 20);
    // Each source keeps up to 64 files open, and each of their variables once more.
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 4096));
        setrlimit(RLIMIT_NOFILE, &files);
    }
    driftmap::Ranks ranks;
    try {
        ranks.join(std::span(argv, argc));
        auto options = driftmap::parseOptions(argc, argv);
        if (options)
            ranks.apportion(*options);
        const int status = options ? dispatch(*options) : 0;
        ranks.finish();
        return status;
    } catch (const driftmap::RankFailure& failure) {
        fail(ranks, "rank " + std::to_string(failure.rank) + ": " + failure.message,
             failure.status);
    } catch (const driftmap::InputError& error) {
        fail(ranks, error.what(), 2);
    } catch (const std::bad_alloc&) {
        fail(ranks, "Memory ran out. Use fewer particles or members.", 1);
    } catch (const std::exception& error) {
        fail(ranks, error.what(), 1);
    }
}
