// The 3D view: the sea floor, and the particles and their trails in colours for their depth.
#pragma once

#include "render/SeaSpace.h"
#include "render/layers/ParticleLayer.h"

namespace driftmap {

class SpaceLayer final : public Layer {
public:
    SpaceLayer(GridGeometry& geometry, VertexTexture& vertices)
        : m_geometry(geometry), m_vertices(vertices) {
        defineRamp(m_floorRamp, floorRamp());
        defineRamp(m_depthRamp, depthRamp());
    }

    /// In a framebuffer of its own, since the window's need have no depths.
    void draw(const Target& target, float /*opacity*/) override {
        const Scene& scene = target.scene;
        const SeaSpace sea(scene);
        const glm::ivec2 size(target.tile.width(), target.tile.height());
        if (std::exchange(m_size, size) != size) {
            m_image.define(rgbaBytes, size, nullptr);
            m_depths.define({GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT}, size, nullptr);
        }
        GLint shown = 0;
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &shown);
        const Framebuffer into(m_image);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, m_depths.name(), 0);
        clearTo(scene.isDark ? darkPaperColour : paperColour);
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_TEST);
        if (scene.style.shows(LayerKind::Land))
            drawFloor(target, sea);
        glDepthMask(GL_FALSE);
        if (scene.style.shows(LayerKind::Trails) && scene.frame->trails.size() > 0)
            drawTrails(target, sea);
        if (scene.style.shows(LayerKind::Particles) && scene.frame->vertexCount > 0) {
            drawParticles(target, sea, 0.9F);
            glDepthFunc(GL_GREATER); // those behind the floor show faintly through it
            drawParticles(target, sea, 0.06F);
            glDepthFunc(GL_LESS);
        }
        glDepthMask(GL_TRUE);
        glDisable(GL_DEPTH_TEST);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shown);
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }

private:
    void drawFloor(const Target& target, const SeaSpace& sea) {
        const int side = isSoftware() ? 140 : 240;
        const std::array sight{sea.placeAt(0.4, 0.4), sea.placeAt(0.6, 0.6),
                               LonLat{sea.depths().least, sea.depths().most}};
        if (m_floor.changeTo(target.scene.frame->seaFloor) || m_sight != sight) {
            m_sight = sight;
            std::vector<glm::vec4> samples;
            Box{0, 0, side, side}.forEach([&](Node node) {
                const double depth = sea.floorAt(node.i / (side - 1.0), node.j / (side - 1.0));
                samples.emplace_back(std::isnan(depth) ? 0
                                                       : std::clamp(sea.heightOf(depth), 0.0, 1.0),
                                     depth == 0, !std::isnan(depth), 0);
            });
            m_samples.define(fourFloats, {side, side}, samples.data());
        }
        target.use(m_floorProgram, sea.space());
        m_floorProgram.set("samples", m_samples);
        m_floorProgram.set("ramp", m_floorRamp);
        m_floorProgram.set("landTint", toRgb(landColour));
        m_floorProgram.set("sides", Viewport::toVector(sea.space().sides));
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (side + 4), side + 3);
    }

    void use(Program& program, const Target& target, const SeaSpace& sea) {
        const Texture& vertices = m_vertices.of(target.scene);
        const Range shades = sea.shades();
        target.use(program, sea.space());
        program.set("vertices", vertices);
        program.set("ramp", m_depthRamp);
        program.set("ground", static_cast<float>(target.ratio) * Viewport::toVector(sea.ground()));
        program.set("heights", glm::vec2(sea.heightOf(0), sea.heightOf(1) - sea.heightOf(0)));
        program.set("shades", glm::vec2(-shades.least / shades.size(), 1 / shades.size()));
    }

    void drawParticles(const Target& target, const SeaSpace& sea, float opacity) {
        const Scene& scene = target.scene;
        use(m_particleProgram, target, sea);
        m_particleProgram.set(
            "pointSize",
            static_cast<float>((scene.frame->vertexCount < 300 ? 5.5 : 3.2) * target.ratio));
        m_particleProgram.set(
            "opacity", opacity * static_cast<float>(scene.style[LayerKind::Particles].opacity));
        glEnable(GL_PROGRAM_POINT_SIZE);
        m_geometry.eachCopy(scene, m_particleProgram, [&] {
            glDrawArrays(GL_POINTS, 0, static_cast<int>(scene.frame->vertexCount));
        });
    }

    void drawTrails(const Target& target, const SeaSpace& sea) {
        const Scene& scene = target.scene;
        const Texture& earlier = m_earlier.of(scene);
        use(m_trailProgram, target, sea);
        m_trailProgram.set("earlier", earlier);
        m_trailProgram.set("ratio", static_cast<float>(target.ratio));
        m_trailProgram.set("opacity", static_cast<float>(scene.style[LayerKind::Trails].opacity));
        const int count = std::min(static_cast<int>(scene.frame->vertexCount), 300);
        m_geometry.eachCopy(scene, m_trailProgram, [&] {
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count * Trails::rows);
        });
    }

    GridGeometry& m_geometry;
    VertexTexture& m_vertices;
    VertexTexture m_earlier{&Frame::trails};
    Shown<SeaFloor> m_floor;
    std::array<LonLat, 3> m_sight; ///< two places and the depths that the samples are of
    glm::ivec2 m_size{0};
    Texture m_image;
    Texture m_depths;
    Texture m_samples;
    Texture m_floorRamp;
    Texture m_depthRamp;
    Program m_floorProgram{{"space.glsl", "floor.vert"}, {"floor.frag"}};
    Program m_particleProgram{{"grid.glsl", "space.glsl", "sea.glsl", "deepparticle.vert"},
                              {"particle.frag"}};
    Program m_trailProgram{{"grid.glsl", "space.glsl", "sea.glsl", "deeptrail.vert"},
                           {"tint.frag"}};
};

} // namespace driftmap
