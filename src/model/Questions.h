// What is asked of a forecast, beyond where its particles are.
#pragma once

#include "model/Maps.h"
#include "model/Shape.h"

namespace driftmap {

struct Questions {
    MapKind map = MapKind::Probability; ///< the one to show
    /// Arrival time and agreement are shown only where passage reaches this.
    double leastPassage = 0.01;
    bool byMember = false; ///< a small snapshot for each
    bool contours = false;
    bool centres = false; ///< the members' tracks, and that of the mean field
    bool stranding = false;
    std::optional<double> stretchMetres = {}; ///< of coast, for stranding
    std::optional<Shape> probe = {};

    bool operator==(const Questions&) const = default;
};

} // namespace driftmap
