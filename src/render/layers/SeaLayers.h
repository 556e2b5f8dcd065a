// The background field, and the land.
#pragma once

#include "render/GridGeometry.h"
#include "render/Scale.h"

namespace driftmap {

class BackdropTexture {
public:
    const Texture& of(const Frame& frame) {
        const Grid& grid = frame.catalog().grid;
        if (m_shown.changeTo(frame.backdrop)) {
            m_texture.define(rgbaBytes, {grid.x.size(), grid.y.size()},
                             frame.backdrop->texels.data());
            m_texture.setSampling(GL_LINEAR, GL_LINEAR,
                                  grid.x.wraps() ? GL_REPEAT : GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
        }
        return m_texture;
    }

private:
    Shown<Backdrop> m_shown;
    Texture m_texture;
};

/// At an opacity of zero it is a plain sea.
class BackgroundLayer final : public Layer {
public:
    BackgroundLayer(GridGeometry& geometry, BackdropTexture& backdrop)
        : m_geometry(geometry), m_backdrop(backdrop) {}

    void draw(const Target& target, float opacity) override {
        const Frame& frame = *target.scene.frame;
        defineRamp(m_colours, backgroundRampOf(target.scene));
        const Texture& backdrop = m_backdrop.of(frame);
        target.use(m_program);
        m_program.set("backdrop", backdrop);
        m_program.set("colours", m_colours);
        m_program.set("weights", glm::vec2(1 - frame.afterWeight, frame.afterWeight));
        m_program.set("plain", toRgb(colourOn(speedRamp(), 0)));
        m_program.set("opacity", opacity);
        glDisable(GL_BLEND);
        m_geometry.drawSheet(target.scene, m_program);
        glEnable(GL_BLEND);
    }

private:
    GridGeometry& m_geometry;
    BackdropTexture& m_backdrop;
    Program m_program{{"grid.glsl", "sheet.vert"}, {"background.frag"}};
    Texture m_colours;
};

class LandLayer final : public Layer {
public:
    LandLayer(GridGeometry& geometry, BackdropTexture& backdrop)
        : m_geometry(geometry), m_backdrop(backdrop) {}

    void draw(const Target& target, float opacity) override {
        const Texture& backdrop = m_backdrop.of(*target.scene.frame);
        target.use(m_program);
        m_program.set("backdrop", backdrop);
        m_program.set("land", toRgb(landColour));
        m_program.set("shore", toRgb(shoreColour));
        m_program.set("shorePixels", static_cast<float>(target.scene.layout.ratio));
        m_program.set("opacity", opacity);
        m_geometry.drawSheet(target.scene, m_program);
    }

private:
    GridGeometry& m_geometry;
    BackdropTexture& m_backdrop;
    Program m_program{{"grid.glsl", "sheet.vert"}, {"land.frag"}};
};

} // namespace driftmap
