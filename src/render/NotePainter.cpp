#include "render/NotePainter.h"

namespace driftmap {
namespace {

QRect placeOf(const Note& note, const Viewport& target) {
    return QRectF(note.box.topLeft() * target.ratio, note.box.size() * target.ratio).toRect() &
           target.tile;
}

} // namespace

void NotePainter::draw(const Viewport& target, const Note& note) {
    m_place = placeOf(note, target);
    if (m_place.isEmpty())
        return;
    Canvas canvas(m_place, target.ratio, note.ground, note.isDark);
    note.paint(canvas);
    const QImage image = canvas.finish();
    m_texture.define(rgbaBytes, {image.width(), image.height()}, image.constBits());
    show(target);
}

void NotePainter::drawAgain(const Viewport& target, const Note& note) {
    m_place == placeOf(note, target) && !m_place.isEmpty() ? show(target) : draw(target, note);
}

void NotePainter::show(const Viewport& target) {
    target.use(m_program);
    m_program.set("image", m_texture);
    m_program.set("rectangle", Viewport::toVector(m_place));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace driftmap
