// A scenario checked against one data set, with every default filled in.
#pragma once

#include "model/Questions.h"
#include "model/Scenario.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace driftmap {

/// Wind or Stokes drift, which is added to the current.
struct Forcing {
    std::shared_ptr<const FieldSource> source;
    double share = 1;
    bool isWind = false;

    std::string_view name() const { return isWind ? "wind" : "Stokes drift"; }
    bool operator==(const Forcing&) const = default;
};

/// What decides the velocities that the particles feel.
struct Drive {
    int level = 0;               ///< in 3D the surface's, whose land and flow the map shows
    std::optional<double> depth; ///< in place of the level, where that is not the one asked for
    bool isDeep = false;
    std::vector<int> members;
    std::optional<Lag> lag;
    int laggedMember = 0; ///< of the files; with a lag, `members` count the release dates
    std::vector<Forcing> forcings;

    /// The flow that the map shows, in member 0 at time 0.
    FieldIndex slice() const {
        return {0, 0, level, depth ? Field::FlowAtDepth : Field::Flow, depth.value_or(0)};
    }
    bool operator==(const Drive&) const = default;
};

struct Plan : Drive {
    std::vector<Shape> seeds;    ///< none, to look at the flow alone
    std::vector<Seconds> delays; ///< of each seed after the start, or none
    Seconds releaseOver{};
    double radiusMetres = 0;
    std::int64_t particles = 0; ///< for each member and seed; with transfer, each member and cell
    Instant start{};
    Seconds duration{};
    bool backward = false;
    std::optional<Seconds> askedStep; ///< the longest step, if the user gave one
    Seconds longestStep{};
    double diffusivity = 0;           ///< m²/s
    std::optional<double> levelValue; ///< as it was asked for, or else the default
    double startDepth = 0;            ///< see Levels; zero where they are not placed
    double verticalDiffusivity = 0;   ///< m²/s
    double riseSpeed = 0;             ///< m/s
    std::optional<Range> depths;      ///< that the maps are of
    Coast coast = Coast::Slide;
    bool allowGaps = false;
    int ensembleSize = 1; ///< the members that there are to choose from
    std::optional<Seconds> mix;
    Method method = Method::Particles;
    double smoothMetres = 0;
    std::uint32_t randomSeed = 0;
    CellSize cell; ///< at the seeds, or in the middle of the grid

    /// The particles of one seed in one member form a group.
    int groups() const { return static_cast<int>(seeds.size() * members.size()); }
    std::int64_t totalParticles() const { return particles * groups(); }
    bool isTransfer() const { return method == Method::Transfer; }

    /// Passage is counted on the first so many particles of each group.
    std::int64_t followed() const;

    Instant instant(Seconds elapsed) const { return backward ? start - elapsed : start + elapsed; }
};

/// `usualParticles` is the total to aim for where the scenario gives no count. Throws InputError.
Plan makePlan(const Scenario& scenario, const Catalog& catalog, std::int64_t usualParticles);

/// Throws InputError if the run crosses a hole in any record, or leaves that of a forcing. A plan
/// with seeds has been through this.
void requireRecords(const Plan& plan, const Catalog& catalog);

/// About how many steps a particle will take, before any flow has been read.
double likelySteps(const Plan& plan, const Catalog& catalog);

/// The maps that a plan can give.
std::set<MapKind> mapsOf(const Plan& plan);

/// Throws InputError, with the reason, unless it is one of those.
void requireMap(const Plan& plan, MapKind kind);

/// Without the questions that a scenario cannot answer.
Questions possibleOf(Questions questions, const Scenario& scenario);

/// Elapsed times from the release to the end, both included: `every` apart, or at each data time.
std::vector<Seconds> outputTimes(const Plan& plan, const TimeAxis& time,
                                 std::optional<Seconds> every);

/// For curves and tracks: the data times if they make a good line, or else even ones.
std::vector<Seconds> curveTimes(const Plan& plan, const TimeAxis& time);

} // namespace driftmap
