#include "render/Strokes.h"

#include "render/GridGeometry.h"

namespace driftmap {

void Strokes::add(const std::vector<QPointF>& line, const FigureLayout& layout) {
    const QRectF inSight = QRectF({}, layout.map.size()).adjusted(-20, -20, 20, 20);
    for (std::size_t index = 1; index < line.size(); ++index) {
        const QPointF from = line[index - 1] * layout.ratio - layout.map.topLeft();
        const QPointF to = line[index] * layout.ratio - layout.map.topLeft();
        if (inSight.intersects(QRectF(from, to).normalized().adjusted(-1, -1, 1, 1)))
            m_segments.emplace_back(from.x(), from.y(), to.x(), to.y());
    }
}

void Strokes::draw(const FigureLayout& layout, Pen pen) {
    if (m_segments.empty())
        return;
    constexpr std::size_t perRow = 1024;
    const auto count = static_cast<GLsizei>(m_segments.size());
    m_segments.resize((m_segments.size() + perRow - 1) / perRow * perRow);
    m_texture.define(fourFloats, {perRow, m_segments.size() / perRow}, m_segments.data());
    m_segments.clear();
    m_program.use();
    m_program.set("segments", m_texture);
    m_program.set("viewport", glm::vec2(layout.map.width(), layout.map.height()));
    const auto pass = [&](QColor ink, double width) {
        const auto thickness = static_cast<float>(width * layout.ratio);
        m_program.set("ink", glm::vec4(toRgb(ink), ink.alphaF()));
        m_program.set("thickness", thickness);
        // Round ends make smooth joints, but would show as dots on a line that is not opaque.
        m_program.set("cap", ink.alpha() == 255 ? (thickness + 1) / 2 : 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    };
    if (pen.hasHalo)
        pass(haloColour, pen.width + haloWidth);
    pass(pen.ink, pen.width);
}

} // namespace driftmap
