// The graticule, the map's border and the seeds that are points.
#pragma once

#include "render/Graticule.h"
#include "render/GridGeometry.h"
#include "render/Strokes.h"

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
        const Graticule graticule = scene.panel < 0 ? graticuleOf(scene) : Graticule();
        for (const auto* family : {&graticule.meridians, &graticule.parallels}) {
            for (const GraticuleLine& each : *family)
                m_lines.add(each.points, layout);
        }
        m_lines.draw(layout, {QColor(140, 153, 168, 89), line / ratio});

        m_program.use();
        m_program.set("viewport", size);
        // Hundreds of large rings would hide the map.
        const float scale = scene.marks.seeds.size() > 30 ? 0.45F * ratio : ratio;
        for (const Shape& seed : scene.marks.seeds) {
            if (!seed.isPoint())
                continue;
            const glm::vec2 centre = onMap(scene.place(seed.first()));
            const auto ring = [&](float radius, float thickness, glm::vec4 ink) {
                const float reach = radius + thickness + 1;
                mark({centre - reach, glm::vec2(2 * reach)}, ink, {radius, thickness});
            };
            const auto release = static_cast<float>(scene.frame->plan.radiusMetres /
                                                    metresPerDegree * scene.view.pixelsPerDegree);
            if (release > 11 && release * ratio < 4 * size.x)
                ring(release * ratio, ratio, {1, 1, 1, 0.6});
            ring(7 * scale, 4.5F * scale, {0.03, 0.05, 0.1, 0.9});
            ring(7 * scale, 2.2F * scale, glm::vec4(toRgb(seedColour), 1));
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
    Strokes m_lines;
};

} // namespace driftmap
