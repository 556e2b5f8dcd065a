// A forecast from start to end, written to files. The command line and the window's exports use it.
#pragma once

#include "compute/Engine.h"
#include "compute/Frame.h"
#include "io/output/PendingFiles.h"

namespace driftmap {

/// An empty path is not written.
struct ForecastOutputs {
    std::filesystem::path maps;
    std::set<MapKind> mapKinds; ///< empty for all that the method has
    std::optional<Seconds> every;
    std::filesystem::path positions;
    std::filesystem::path tracks;
    std::filesystem::path contours;
    std::filesystem::path centres;
    std::filesystem::path stranding; ///< CSV if its name ends so, and otherwise GeoJSON
    std::filesystem::path probe;
    bool frame = false;  ///< the last one, for a figure
    Answers others = {}; ///< for that frame
    std::vector<std::filesystem::path> otherInputs;

    bool writesAnything() const {
        return !(maps / positions / tracks / contours / centres / stranding / probe).empty();
    }
};

struct JobCost {
    std::uint64_t particleSteps = 0;
    Seconds reading{};
    Seconds advecting{};
};

struct ForecastReport {
    Tally tally;
    std::vector<Contour> contours; ///< at the end
    std::shared_ptr<const Findings> findings;
    std::shared_ptr<const Frame> frame;
    JobCost cost;
};

/// Leaves the files pending. Throws InputError, before any work where it can. In a team, only the
/// leader writes, and the others' reports are empty.
ForecastReport runForecast(const Engine& engine, const Plan& plan, Questions questions,
                           const ForecastOutputs& outputs, PendingFiles& files);

} // namespace driftmap
