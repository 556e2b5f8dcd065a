// How a stored array lies on the grid.
#pragma once

namespace driftmap {

/// Node n of a grid axis is stored at index `first + step * n`, where the step is 1 or -1. An index
/// outside the array is a missing value, unless the axis has a period.
struct StoredAxis {
    int first = 0;
    int step = 1;
    int period = 0;
};

struct Placement {
    StoredAxis x;
    StoredAxis y;
};

} // namespace driftmap
