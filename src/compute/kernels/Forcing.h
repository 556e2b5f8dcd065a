// Wind and Stokes drift, folded into the corners of a cell so that a step need not know of them.
#pragma once

#include "compute/kernels/Coast.h"

namespace driftmap {

DRIFTMAP_KERNEL bool hasGap(const Corners& corners) {
    return std::isnan(corners.at[0].uChange + corners.at[1].uChange + corners.at[2].uChange +
                      corners.at[3].uChange);
}

/// From the corners of a part of a cell to those at the cell's own that give the same in the part.
DRIFTMAP_KERNEL void extendOverCell(Corners& corners, float partX, float partY, float split) {
    const auto extend = [&](NodeFlow& first, NodeFlow& last, float part) {
        const auto along = [&](float NodeFlow::*value) {
            const float slope = last.*value - first.*value;
            last.*value = fmaf(split - part, slope, first.*value);
            first.*value = fmaf(-part, slope, first.*value);
        };
        along(&NodeFlow::u);
        along(&NodeFlow::v);
        along(&NodeFlow::uChange);
        along(&NodeFlow::vChange);
    };
    extend(corners.at[0], corners.at[1], partX);
    extend(corners.at[2], corners.at[3], partX);
    extend(corners.at[0], corners.at[2], partY);
    extend(corners.at[1], corners.at[3], partY);
}

/// Within a span both are linear in time, so one can be put on the other's clock.
DRIFTMAP_KERNEL void addInStep(Corners& current, const Corners& added, const AddedFlow& clock) {
    for (int corner = 0; corner < 4; ++corner) {
        NodeFlow& sum = current.at[corner];
        const NodeFlow& more = added.at[corner];
        sum.u += fmaf(clock.weightAt, more.uChange, more.u);
        sum.v += fmaf(clock.weightAt, more.vChange, more.v);
        sum.uChange = fmaf(clock.weightSlope, more.uChange, sum.uChange);
        sum.vChange = fmaf(clock.weightSlope, more.vChange, sum.vChange);
    }
}

} // namespace driftmap
