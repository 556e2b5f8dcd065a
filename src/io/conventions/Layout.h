// What each dimension of a velocity variable is, found by its coordinate and never by its position.
#pragma once

#include "io/netcdf/Header.h"

namespace driftmap {

/// Positions in the variable's list of dimensions. Any that is not named here has length 1.
struct Layout {
    static constexpr int absent = -1;

    int x = absent;
    int y = absent;
    int time = absent;
    int level = absent;
    int member = absent;
};

/// Throws InputError for a dimension that has no clear meaning.
Layout findLayout(const Header& header, const Variable& variable);

/// The one-dimensional variable that labels a dimension, if there is one.
const Variable* coordinateOf(const Header& header, const Dimension& dimension);

/// Where a staggered variable shares a dimension with the nodes, the coordinate of its own that it
/// names on it, if any.
const Variable* shiftedCoordinateOf(const Header& header, const Variable& variable,
                                    const Dimension& dimension);

bool isLongitude(const Variable& variable);
bool isLatitude(const Variable& variable);
bool isTime(const Variable& variable);
bool isMemberNumber(const Variable& variable);

} // namespace driftmap
