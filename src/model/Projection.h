// From positions to the flat map and back.
#pragma once

#include "model/Grid.h"

#include <array>
#include <span>

namespace driftmap {

enum class ProjectionChoice { Auto, Equirectangular, Mercator, Polar, Globe, Own };

std::span<const std::string_view> projectionNames(); ///< in the order above
ProjectionChoice parseProjection(std::string_view text);

/// Map coordinates are in degrees of arc, or their equal in metres.
class Projection {
public:
    enum class Kind { Equirectangular, Mercator, Stereographic, Globe, Plane, GridAxes };

    /// Auto gives the one that shows the grid in its true shape. A plane has only itself.
    static Projection of(ProjectionChoice choice, const Grid& grid);

    Kind kind() const { return m_kind; }
    bool wraps() const { return m_kind == Kind::Equirectangular || m_kind == Kind::Mercator; }
    bool isCurved() const { return !wraps() && m_kind != Kind::Plane; }

    /// Right, up, and out of the map, for a stereographic one or a globe.
    const std::array<Ray, 3>& axes() const { return m_axes; }
    void turnTo(LonLat centre);

    /// x and y; and z, which is negative where the point is out of sight.
    Ray project(LonLat point) const;
    Ray project(const Grid& grid, GridPoint point) const;

    // These give NaN for what is out of sight, or off the globe.
    LonLat toMap(LonLat point) const;
    LonLat toPoint(LonLat map) const;

    bool operator==(const Projection&) const = default;

private:
    void face(Ray centre, Ray up);

    Kind m_kind = Kind::Equirectangular;
    std::array<Ray, 3> m_axes{};
    std::shared_ptr<const Mesh> m_mesh; ///< for GridAxes, as is the next
    LonLat m_perCell;
};

} // namespace driftmap
