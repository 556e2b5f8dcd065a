// What is asked of a forecast, beyond where its particles are.
#pragma once

#include "model/Chains.h"
#include "model/FieldSource.h"
#include "model/Maps.h"
#include "model/Range.h"
#include "model/Shape.h"

namespace driftmap {

struct BackdropChoice {
    std::string name = "speed"; ///< or vorticity, spread, or a scalar of the files
    int member = meanMember;
    std::optional<Range> range = {};
    bool isCentred = false; ///< on zero
    bool hasFlow = false;

    bool operator==(const BackdropChoice&) const = default;
};

/// What is needed only for drawing.
struct Looks {
    BackdropChoice backdrop;
    bool hasTrails = false;
    bool hasEveryParticle = false;
    bool hasSeaFloor = false;

    bool operator==(const Looks&) const = default;
};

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
    std::optional<Shape> section = {};
    std::optional<double> sectionReachMetres = {};
    ChainQuestions chains = {};
    Looks looks = {};

    bool operator==(const Questions&) const = default;
};

} // namespace driftmap
