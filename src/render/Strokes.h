// Draws lines of any width with OpenGL.
#pragma once

#include "render/Layer.h"
#include "render/Lines.h"

namespace driftmap {

class Strokes {
public:
    void draw(const Viewport& target, const LineGroup& group, float opacity);

private:
    Program m_program{{"line.vert"}, {"line.frag"}};
    Texture m_texture;
};

} // namespace driftmap
