#include "render/Strokes.h"

#include "render/GridGeometry.h"

namespace driftmap {

void Strokes::draw(const Viewport& target, const LineGroup& group, float opacity) {
    const double reach = (group.pen.width + haloWidth) * target.ratio + 1;
    const QRectF inSight = target.tile;
    std::vector<glm::vec4> segments;
    for (const QPolygonF& line : group.lines) {
        for (qsizetype index = 1; index < line.size(); ++index) {
            const QPointF from = line[index - 1] * target.ratio;
            const QPointF to = line[index] * target.ratio;
            if (inSight.intersects(
                    QRectF(from, to).normalized().adjusted(-reach, -reach, reach, reach)))
                segments.emplace_back(from.x(), from.y(), to.x(), to.y());
        }
    }
    if (segments.empty())
        return;
    const auto count = static_cast<GLsizei>(segments.size());
    const std::size_t perRow = std::min<std::size_t>(segments.size(), 4096);
    segments.resize((segments.size() + perRow - 1) / perRow * perRow);
    m_texture.define(fourFloats, {perRow, segments.size() / perRow}, segments.data());
    target.use(m_program);
    m_program.set("segments", m_texture);
    for (const Pen& pen : group.pen.passes()) {
        const auto thickness = static_cast<float>(pen.width * target.ratio);
        const float alpha = pen.ink.alphaF() * opacity;
        m_program.set("ink", glm::vec4(toRgb(pen.ink), alpha));
        m_program.set("thickness", thickness);
        // Round ends make smooth joints, but would show as dots on a line that is not opaque.
        m_program.set("cap", alpha == 1 ? (thickness + 1) / 2 : 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
}

} // namespace driftmap
