// The graticule, the map's border and the seeds.
#pragma once

#include "render/Gl.h"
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
        m_program.use();
        m_program.set("viewport", size);

        const float line = std::max(1.0F, std::floor(ratio));
        const glm::vec4 faint(0.55, 0.6, 0.66, 0.3);
        const Graticule graticule = graticuleOf(scene);
        for (const GraticuleLine& meridian : graticule.meridians)
            mark({std::round(onMap({meridian.pixel, 0}).x - line / 2), 0, line, size.y}, faint);
        for (const GraticuleLine& parallel : graticule.parallels)
            mark({0, std::round(onMap({0, parallel.pixel}).y - line / 2), size.x, line}, faint);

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
};

} // namespace driftmap
