// Puts notes into the picture, by way of a texture.
#pragma once

#include "render/Layer.h"
#include "render/Notes.h"

namespace driftmap {

class NotePainter {
public:
    void draw(const Viewport& target, const Note& note);
    /// For a note that is as it was last time, if it is in the same place.
    void drawAgain(const Viewport& target, const Note& note);

private:
    void show(const Viewport& target);

    Program m_program{{"rectangle.vert"}, {"image.frag"}};
    Texture m_texture;
    QRect m_place;
};

} // namespace driftmap
