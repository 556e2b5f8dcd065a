// What the analyses find, as plain values on the host.
#pragma once

#include "model/Results.h"
#include "model/Shape.h"
#include "model/TimeAxis.h"

namespace driftmap {

/// The densest cells that together hold a share of what is afloat.
struct Contour {
    double share = 0;
    double areaKm2 = 0;
    std::vector<Path> rings; ///< along the sides of cells; even-odd is inside
};

/// What happens at one place. Backward in time, to arrive is to have been there.
struct ProbeCurves {
    Shape place;
    std::size_t cells = 0;
    std::vector<Seconds> times;
    std::vector<Share> present; ///< afloat there at each time
    std::vector<Share> arrived; ///< has been there by each time; none with transfer
};

struct CentreTrack {
    int seed = 0;
    int member = 0; ///< meanMember for the one particle that the mean field carries
    Path points;    ///< at Findings::times, for as long as any of its particles is afloat
};

struct Stretch {
    Path coast;
    double lengthKm = 0;
    Share stranded;
};

struct Findings {
    std::vector<Seconds> times;
    std::optional<ProbeCurves> probe;
    std::vector<CentreTrack> centres;
    std::vector<Stretch> stranding; ///< those with any, the worst first
};

struct Connectivity {
    std::vector<std::string> regions;
    std::vector<Share> shares; ///< a row for each region of release

    const Share& between(std::size_t from, std::size_t to) const {
        return shares[from * regions.size() + to];
    }
};

struct Fix {
    Instant time{};
    LonLat point;
};

struct Drifter {
    std::string id;
    std::vector<Fix> fixes; ///< in order of time

    Path path() const;
};

struct Score {
    double skill = 0;
    double separationKm = 0; ///< the mean over the fixes after the first
};

struct ScoredDrifter {
    Drifter drifter;          ///< only the fixes that were used
    std::vector<Path> tracks; ///< of each member, at those fixes
    std::vector<Score> scores;
};

struct Skill {
    std::vector<int> members;
    std::vector<Score> scores; ///< of each member, as the mean over the drifters
    std::vector<ScoredDrifter> drifters;
    std::vector<std::string> notes; ///< sentences on what was left out

    /// Places in `members`, from the best to the worst.
    std::vector<std::size_t> ranking() const;
};

/// Liu and Weisberg's score with a threshold of 1. Nothing if the drifter never moves.
std::optional<Score> scoreOf(const std::vector<Fix>& observed, const Path& modelled,
                             const Surface& surface);

} // namespace driftmap
