// A scene in 3D: the sea under the part of the map that its view holds.
#pragma once

#include "render/Lines.h"
#include "render/Space.h"

namespace driftmap {

/// The scene must be in space, and must outlive it.
class SeaSpace {
public:
    explicit SeaSpace(const Scene& scene);

    const Space& space() const { return m_space; }
    /// The part of the map that the box stands on, in logical pixels.
    QRectF ground() const { return m_ground; }
    Range depths() const { return m_depths; }
    /// The ends of the particles' colours.
    Range shades() const;
    double exaggeration() const { return m_exaggeration; }

    /// From 0 at the box's bottom to 1 at its top.
    double heightOf(double depth) const;
    /// `x` and `y` are of the box.
    LonLat placeAt(double x, double y) const;
    /// As SeaFloor::at, and smooth between the cells.
    double floorAt(double x, double y) const;

    /// The box's edges, and a map's lines laid on the sea's surface.
    std::vector<LineGroup> lift(const std::vector<LineGroup>& groups) const;

private:
    Range depthsInSight() const;
    Space fitted();

    const Scene& m_scene;
    QRectF m_ground;
    Range m_depths;
    double m_exaggeration = 1;
    Space m_space;
};

} // namespace driftmap
