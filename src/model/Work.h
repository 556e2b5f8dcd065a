// Everything that the user has set up on a data set: what undo restores and a project holds.
#pragma once

#include "model/Scenario.h"
#include "model/Style.h"

namespace driftmap {

/// A second forecast, shown beside the first.
struct Comparison {
    Scenario scenario;
    Seconds later{}; ///< than the time shown
    bool sharesSeeds = true;
    bool showsDifference = false; ///< its map less the first's

    bool operator==(const Comparison&) const = default;
};

struct Work {
    Scenario scenario;
    Questions questions; ///< whose looks are not used
    Style style;
    std::vector<Shape> regions;
    std::filesystem::path drifters;
    std::optional<Comparison> comparison;

    /// The questions, with the looks that the style needs.
    Questions asked() const {
        Questions all = questions;
        all.looks = style.looks();
        return all;
    }

    Scenario otherScenario() const {
        Scenario other = comparison.value().scenario;
        other.seeds = comparison->sharesSeeds ? scenario.seeds : other.seeds;
        return other;
    }

    bool operator==(const Work&) const = default;
};

} // namespace driftmap
