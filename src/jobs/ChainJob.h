// Material lines and booms from start to end, written to files.
#pragma once

#include "compute/Engine.h"
#include "compute/Frame.h"
#include "io/output/PendingFiles.h"
#include "model/Work.h"

namespace driftmap {

/// An empty path is not written.
struct ChainOutputs {
    std::filesystem::path
        shapes; ///< GeoJSON, at the start, at the end, at the time shown and `every` apart
    std::optional<Seconds> every = {};
    std::filesystem::path table = {};
    std::vector<std::filesystem::path> otherInputs = {};
};

/// The answers hold their history, and their shapes at `shownAt`. Leaves the files pending. Throws
/// InputError, before any work where it can.
Answers runChains(const Engine& engine, const Work& work, Seconds shownAt,
                  const ChainOutputs& outputs, PendingFiles& files);

} // namespace driftmap
