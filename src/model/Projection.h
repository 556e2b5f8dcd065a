// From positions to the flat map and back.
#pragma once

#include "model/Grid.h"

namespace driftmap {

/// Map coordinates are in degrees of arc, or their equal in metres.
class Projection {
public:
    enum class Kind { Equirectangular, Stereographic, Plane };

    /// The one that shows the grid in its true shape.
    static Projection suiting(const Grid& grid);

    Kind kind() const { return m_kind; }
    bool wraps() const { return m_kind == Kind::Equirectangular; }

    LonLat toMap(LonLat point) const;
    LonLat toPoint(LonLat map) const;

private:
    Kind m_kind = Kind::Equirectangular;
    Ray m_centre{};
    Ray m_right{};
    Ray m_up{};
};

} // namespace driftmap
