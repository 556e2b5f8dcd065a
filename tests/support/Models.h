// One flow, written as each kind of model writes it.
#pragma once

#include "support/Drift.h"
#include "support/Fixture.h"

namespace driftmap {

enum class Model { LonLat, Curvilinear, AlongAxes, Mitgcm, Mnc, Nemo, Roms, Croco, Wrf };

/// A grid of cell centres, and a flow on it.
struct ModelRun {
    int columns = 24;
    int rows = 20;
    /// The position at fractional indices. Models with one-dimensional axes need it to be straight.
    std::function<LonLat(double i, double j)> position = [](double i, double j) {
        return LonLat{10 + 0.05 * i, 50 + 0.04 * j};
    };
    Flow flow; ///< eastward and northward; NaN at a centre makes that cell land
    std::vector<double> days{0, 1, 2};
    int member = 0;

    /// A file each, by name, with variables u and v.
    std::map<std::string, Fixture> as(Model model) const;
};

/// A grid of 4 km cells around a point, turned anticlockwise from east.
std::function<LonLat(double, double)> turnedGrid(LonLat first, double degrees);

void writeAll(const std::map<std::string, Fixture>& files, const std::string& folder);

} // namespace driftmap
