// The graticule, the map's border and the seeds.
#pragma once

#include "render/Gl.h"
#include "render/Graticule.h"
#include "render/Layer.h"

namespace driftmap {

class MarkLayer final : public Layer {
public:
    void draw(const Scene& scene) override {
        const FigureLayout& layout = scene.layout;
        const glm::vec2 size(layout.map.width(), layout.map.height());
        const auto ratio = static_cast<float>(layout.ratio);
        const auto onMap = [&](QPointF logical) {
            const QPointF pixel = logical * layout.ratio - layout.map.topLeft();
            return glm::vec2(pixel.x(), pixel.y());
        };
        const float line = std::max(1.0F, std::floor(ratio));
        const Graticule graticule = graticuleOf(scene);
        std::vector<glm::vec2> ends;
        for (const auto* family : {&graticule.meridians, &graticule.parallels}) {
            for (const GraticuleLine& each : *family) {
                for (std::size_t point = 1; point < each.points.size(); ++point)
                    ends.insert(ends.end(),
                                {onMap(each.points[point - 1]), onMap(each.points[point])});
            }
        }
        if (!ends.empty()) {
            m_segments.define(twoFloats, {2, ends.size() / 2}, ends.data());
            m_lineProgram.use();
            m_lineProgram.set("segments", m_segments);
            m_lineProgram.set("viewport", size);
            m_lineProgram.set("thickness", line);
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(ends.size() / 2));
        }

        m_program.use();
        m_program.set("viewport", size);
        for (const LonLat seed : scene.seeds) {
            const glm::vec2 centre = onMap(scene.place(seed));
            const auto ring = [&](float radius, float thickness, glm::vec4 ink) {
                const float reach = radius + thickness + 1;
                mark({centre - reach, glm::vec2(2 * reach)}, ink, {radius, thickness});
            };
            const auto release = static_cast<float>(scene.frame->plan.radiusMetres /
                                                    metresPerDegree * scene.view.pixelsPerDegree);
            if (release > 11 && release * ratio < 4 * size.x)
                ring(release * ratio, ratio, {1, 1, 1, 0.6});
            ring(7 * ratio, 4.5F * ratio, {0.03, 0.05, 0.1, 0.9});
            ring(7 * ratio, 2.2F * ratio, {0.45, 1, 0.85, 1});
        }

        const glm::vec4 border(0.3, 0.33, 0.38, 1);
        for (const glm::vec2 corner : {glm::vec2(0), size - line}) {
            mark({corner.x, 0, line, size.y}, border);
            mark({0, corner.y, size.x, line}, border);
        }
    }

private:
    void mark(glm::vec4 rectangle, glm::vec4 ink, glm::vec2 ring = glm::vec2(0)) const {
        m_program.set("rectangle", rectangle);
        m_program.set("ink", ink);
        m_program.set("ring", ring);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    Program m_program{{"rectangle.vert"}, "mark.frag"};
    Program m_lineProgram{{"line.vert"}, "line.frag"};
    Texture m_segments;
};

} // namespace driftmap
