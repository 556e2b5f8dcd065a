// A flow in three dimensions, written as each kind of model writes it.
#pragma once

#include "model/FieldSource.h"
#include "support/Fixture.h"

namespace driftmap {

struct WaterPoint {
    double x;
    double y;
    double depth;
    double seconds;
    int member;
};

/// On a plane, with cell centres a kilometre apart from 0,0.
struct Basin {
    enum class Kind {
        Collocated, ///< on depths, with land as missing values
        Staggered,  ///< as MITgcm: on negative heights, with w on the upper faces
        Roms
    };

    int columns = 41;
    int rows = 21;
    std::vector<double> depths{1, 4, 9, 16, 25, 38, 55, 75, 100};
    std::vector<double> hours{0, 24, 48};
    int members = 1;
    int transform = 2; ///< for ROMS, which has as many levels
    /// u, v and w in m/s, with w upward.
    std::function<std::array<double, 3>(WaterPoint)> flow = [](WaterPoint) {
        return std::array{0.0, 0.0, 0.0};
    };
    /// Zero for land. The levels end at 112.5 m.
    std::function<double(double x, double y)> floor = [](double, double) { return 112.5; };
    std::function<double(double seconds)> tide = [](double) { return 0.0; }; ///< for ROMS

    Fixture as(Kind kind) const;
};

inline constexpr std::array everyBasinKind{Basin::Kind::Collocated, Basin::Kind::Staggered,
                                           Basin::Kind::Roms};

} // namespace driftmap
