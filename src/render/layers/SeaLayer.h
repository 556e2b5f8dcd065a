// Land, and the speed of the flow.
#pragma once

#include "render/GridGeometry.h"

namespace driftmap {

class SeaLayer final : public Layer {
public:
    explicit SeaLayer(GridGeometry& geometry) : m_geometry(geometry) {
        defineRamp(m_colours, speedRamp());
    }

    void draw(const Scene& scene) override {
        const Frame& frame = *scene.frame;
        const Grid& grid = frame.catalog().grid;
        if (m_shown.changeTo(frame.backdrop)) {
            m_backdrop.define(rgbaBytes, {grid.x.size(), grid.y.size()},
                              frame.backdrop->texels.data());
            m_backdrop.setSampling(GL_LINEAR, GL_LINEAR,
                                   grid.x.wraps() ? GL_REPEAT : GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
        }
        m_program.use();
        m_program.set("backdrop", m_backdrop);
        m_program.set("colours", m_colours);
        m_program.set("weights", scene.view.showSpeed && !isStretching(frame.map->kind)
                                     ? glm::vec2(1 - frame.afterWeight, frame.afterWeight)
                                     : glm::vec2(0));
        m_program.set("land", toRgb(landColour));
        m_program.set("shore", toRgb(shoreColour));
        m_program.set("shorePixels", static_cast<float>(scene.layout.ratio));
        glDisable(GL_BLEND);
        m_geometry.drawSheet(scene, m_program, {-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL});
        glEnable(GL_BLEND);
    }

private:
    GridGeometry& m_geometry;
    Program m_program{{"grid.glsl", "sheet.vert"}, "sea.frag"};
    Shown<Backdrop> m_shown;
    Texture m_backdrop;
    Texture m_colours;
};

} // namespace driftmap
