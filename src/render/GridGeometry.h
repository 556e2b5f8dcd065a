// Puts grid coordinates on the screen for the layers that draw on the grid; see shaders/grid.glsl.
#pragma once

#include "render/Colours.h"
#include "render/Gl.h"
#include "render/Layer.h"

#include <functional>

namespace driftmap {

class GridGeometry {
public:
    /// Calls `draw` for each turn of the Earth in which the grid is in sight.
    void eachCopy(const Scene& scene, Program& program, const std::function<void()>& draw);

    /// Covers the part of the domain between two points, which count in owners; see
    /// shaders/sheet.vert.
    void drawSheet(const Scene& scene, Program& program, GridPoint first = {-HUGE_VAL, -HUGE_VAL},
                   GridPoint last = {HUGE_VAL, HUGE_VAL});

private:
    void load(const Grid& grid, const Projection& projection);

    LonLat m_origin;   ///< in map coordinates; those in the texture count from it
    double m_west = 0; ///< the least and the most x on the map
    double m_east = 0;
    Shown<FieldSource> m_source;
    Projection m_projection;
    Texture m_nodes;
};

void defineRamp(const Texture& texture, const ColourRamp& ramp);
glm::vec3 toRgb(QColor colour);

void clearTo(QColor colour);

} // namespace driftmap
