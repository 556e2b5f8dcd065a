// The geometry of a grid that two axes of longitude and latitude cannot describe.
#pragma once

#include "model/Geography.h"
#include "model/Lattice.h"

#include <optional>
#include <vector>

namespace driftmap {

/// What positions lie on. On a plane, a LonLat holds x and y in metres.
struct Surface {
    bool isPlane = false;
    double radiusMetres = earthRadiusMetres; ///< at the equator
    double eccentricitySquared = 0;

    DRIFTMAP_KERNEL Ray toRay(LonLat point) const {
        if (isPlane)
            return {point.lon, point.lat, 1};
        const double lon = point.lon * radiansPerDegree;
        const double lat = point.lat * radiansPerDegree;
        return {cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)};
    }
    LonLat toPoint(Ray ray) const;
    double metresBetween(LonLat from, LonLat to) const;

    /// A small step from a point, in metres east and north.
    LonLat eastAndNorth(Ray at, Ray step) const;

    std::string format(LonLat point) const;
};

class Mesh {
public:
    /// From a stored velocity in m/s to cells a second along i and j.
    struct Turn {
        float iPerU;
        float iPerV;
        float jPerU;
        float jPerV;

        /// `slopes` are as slopesAt gives them.
        static Turn fromEastAndNorth(const std::pair<LonLat, LonLat>& slopes);

        template <class Pair>
        Pair applied(Pair pair) const {
            return {iPerU * pair.u + iPerV * pair.v, jPerU * pair.u + jPerV * pair.v};
        }
    };

    enum class Components {
        EastAndNorth,
        AlongAxes,
        ThroughFaces ///< the nodes are the corners of a staggered grid's cells
    };

    Mesh(Surface surface, std::vector<Ray> points, int columns, bool wraps, Components components);

    const Surface& surface() const { return m_surface; }
    const std::vector<Ray>& points() const { return m_points; }
    const std::vector<Turn>& turns() const { return m_turns; }
    Lattice lattice() const {
        return {m_points.data(), m_columns, static_cast<int>(m_points.size() / m_columns), m_wraps};
    }

    std::optional<GridPoint> locate(LonLat point) const;

    /// The lengths in metres of the sides of the cell at a point, along i and along j.
    std::pair<double, double> sidesAt(GridPoint point) const;

    /// Metres east and north for a step of one cell along i, and along j. They change smoothly.
    std::pair<LonLat, LonLat> slopesAt(GridPoint point) const;

private:
    Turn turnAt(int i, int j, Components components) const;

    Surface m_surface;
    std::vector<Ray> m_points;
    int m_columns;
    bool m_wraps;
    std::vector<Turn> m_turns;
};

} // namespace driftmap
