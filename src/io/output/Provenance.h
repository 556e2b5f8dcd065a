// The record of what made an output.
#pragma once

#include "io/text/GeoJson.h"
#include "model/Plan.h"

namespace driftmap {

/// The plan and the catalog must outlive it.
struct Provenance {
    const Plan& plan;
    const Catalog& catalog;
    std::vector<std::filesystem::path> otherInputs = {}; ///< such as seeds or drifters
    Questions questions = {};                            ///< for its lines, booms and section

    /// Every file that was read.
    std::vector<std::filesystem::path> inputs() const;

    /// The inputs, the version and every setting, defaults included.
    Json json() const;
    std::string text() const;
};

} // namespace driftmap
