// Draws lines of any width with OpenGL.
#pragma once

#include "render/Gl.h"
#include "render/Lines.h"

namespace driftmap {

class Strokes {
public:
    /// The points are in logical pixels from the top left of the picture.
    void add(const std::vector<QPointF>& line, const FigureLayout& layout);

    /// Draws what has been added into the map's viewport, and forgets it.
    void draw(const FigureLayout& layout, Pen pen);

private:
    std::vector<glm::vec4> m_segments;
    Program m_program{{"line.vert"}, "line.frag"};
    Texture m_texture;
};

} // namespace driftmap
