// What the 3D view and the section need of the whole water column.
#pragma once

#include "compute/Cloud.h"
#include "model/Section.h"

namespace driftmap {

struct SeaFloor {
    Box box;
    std::vector<float> depths; ///< at each owner: zero on land, and NaN where there is no floor
    Range column;              ///< the least and the most depth that there is

    float at(Node node) const { return box.contains(node) ? depths[box.offset(node)] : NAN; }
};

/// On fixed levels, every one has to be read, so a large grid's is only of the part around this.
Box seaFloorBox(const Forecast& forecast);

/// As the first member has it at the first time. Throws InputError if the levels are not placed.
SeaFloor soundSeaFloor(FieldCache& cache, Box box);

/// `particleDepths` are those that must be in sight. Throws InputError for a line off the grid.
Section sectionOf(const Forecast& forecast, std::span<const Cloud> clouds, Seconds elapsed,
                  const Questions& questions, Range particleDepths);

} // namespace driftmap
