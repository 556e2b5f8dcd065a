// Flows given by a formula, and a short way to run a forecast on any source.
#pragma once

#include "compute/Frame.h"
#include "compute/Sweep.h"

#include <cmath>
#include <functional>

namespace driftmap {

inline constexpr Seconds hour(3600);
inline constexpr Seconds day(86400);
inline constexpr Velocity land{NAN, NAN};

std::vector<double> steps(double first, double step, int count);

struct FlowPoint {
    double lon;
    double lat;
    double days;
    int member;
};
using Flow = std::function<Velocity(FlowPoint)>;

inline Velocity velocity(double u, double v) {
    return {static_cast<float>(u), static_cast<float>(v)};
}

/// Time 0 is 1970-01-01.
std::shared_ptr<const FieldSource> flowOn(Grid grid, const std::vector<double>& days, Flow flow,
                                          int members = 1);

/// 41 x 41 nodes, 0.1 degrees apart, around 0,0.
Grid smallGrid();

/// The same nodes, as the corners of a C grid. A Flow is asked at the first corner of each cell.
Grid staggeredGrid();

/// On smallGrid, member 0 goes east and member 1 west, by one cell in each `interval`.
std::shared_ptr<const FieldSource> oppositeMembers(const std::vector<double>& days,
                                                   Seconds interval);

/// The chance of so many heads in so many tosses.
double binomial(int tosses, int heads);

/// One particle at each seed exactly, with no diffusion.
Scenario tracks(std::vector<Shape> seeds, Seconds duration);

std::vector<Position> positionsOf(const Cloud& cloud);

/// A forecast that has been run to its end.
struct Drift {
    Drift(const std::shared_ptr<Backend>& backend, const std::shared_ptr<const FieldSource>& source,
          const Scenario& scenario, const CacheOptions& options = {});

    void moveTo(Seconds elapsed);
    std::vector<Position> positions() const { return positionsOf(cloud); }
    LonLat end() const { return positions().front().point; }
    std::shared_ptr<const Frame> frame() const;

    Plan plan;
    std::shared_ptr<FieldCache> cache;
    Forecast forecast;
    Cloud cloud;
    Census census;
};

/// A forecast that has been swept to its end.
struct Swept {
    Swept(const std::shared_ptr<Backend>& backend, const std::shared_ptr<const FieldSource>& source,
          const Scenario& scenario,
          const Gathering& gathering = {.footprint = true, .passage = true},
          const std::vector<std::int64_t>& sizes = {}, const std::vector<Seconds>& stops = {},
          const CacheOptions& options = {});

    ShareMap map(MapKind kind, double leastPassage = 0) const {
        return sweep.map(kind, leastPassage).download();
    }

    Plan plan;
    Forecast forecast;
    Sweep sweep;
    Findings findings;
};

double sumOf(const ShareMap& map);
bool identical(const ShareMap& first, const ShareMap& second);
bool identical(const std::vector<Position>& first, const std::vector<Position>& second);

} // namespace driftmap
