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

    /// Covers the part of the domain between two points; see shaders/sheet.vert.
    void drawSheet(const Scene& scene, Program& program, GridPoint first, GridPoint last);

private:
    Shown<FieldSource> m_source;
    Texture m_nodeDegrees;
};

void defineRamp(const Texture& texture, const ColourRamp& ramp);
glm::vec3 toRgb(QColor colour);

} // namespace driftmap
