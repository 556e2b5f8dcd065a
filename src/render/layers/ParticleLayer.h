// A sample of the particles as dots, and the trails of the first of them.
#pragma once

#include "render/GridGeometry.h"
#include "render/Scale.h"
#include "render/SharedTexture.h"

namespace driftmap {

class VertexTexture {
public:
    explicit VertexTexture(Buffer<Vertex> Frame::*which) : m_which(which) {}

    const Texture& of(const Scene& scene) {
        const Buffer<Vertex>& vertices = (*scene.frame).*m_which;
        if (m_shown.changeTo(scene.frame))
            m_texture.write(vertices,
                            {{Frame::verticesPerRow,
                              static_cast<int>(vertices.size() / Frame::verticesPerRow), 0}});
        return m_texture.texture();
    }

private:
    Buffer<Vertex> Frame::*m_which;
    Shown<Frame> m_shown;
    SharedTexture m_texture{fourFloats};
};

/// As many as the cloud has room for on the screen, so that its colours show between them.
inline int dotsFor(const Scene& scene) {
    const Frame& frame = *scene.frame;
    const double pixels = static_cast<double>(frame.cloudBox.area()) *
                          std::pow(scene.view.pixelsPerCell(frame.catalog().grid), 2);
    return scene.panel >= 0 ? 0
                            : static_cast<int>(std::min<double>(
                                  frame.vertexCount, 3 + pixels / 500 + 0.6 * std::sqrt(pixels)));
}

class ParticleLayer final : public Layer {
public:
    ParticleLayer(GridGeometry& geometry, VertexTexture& vertices)
        : m_geometry(geometry), m_vertices(vertices) {}

    void draw(const Target& target, float opacity) override {
        const Scene& scene = target.scene;
        if (dotsFor(scene) == 0)
            return;
        const bool drawsAll = scene.style.drawsEveryParticle;
        const Texture& vertices = m_vertices.of(scene);
        target.use(m_program);
        m_program.set("vertices", vertices);
        m_program.set("pointSize", static_cast<float>((drawsAll ? 1.6 : 2.4) * scene.layout.ratio));
        m_program.set("ink", glm::vec4(toRgb(inkOver(scene)), (drawsAll ? 0.3F : 0.8F) * opacity));
        glEnable(GL_PROGRAM_POINT_SIZE);
        m_geometry.eachCopy(scene, m_program, [&] {
            glDrawArrays(GL_POINTS, 0,
                         drawsAll ? static_cast<int>(scene.frame->vertexCount) : dotsFor(scene));
        });
    }

private:
    GridGeometry& m_geometry;
    VertexTexture& m_vertices;
    Program m_program{{"grid.glsl", "particle.vert"}, {"particle.frag"}};
};

class TrailLayer final : public Layer {
public:
    TrailLayer(GridGeometry& geometry, VertexTexture& vertices)
        : m_geometry(geometry), m_vertices(vertices) {}

    void draw(const Target& target, float opacity) override {
        const Scene& scene = target.scene;
        const Frame& frame = *scene.frame;
        const int count = std::min(dotsFor(scene) / 2 + 1, isSoftware() ? 200 : Trails::width);
        if (frame.trails.size() == 0 || dotsFor(scene) == 0)
            return;
        const Texture& vertices = m_vertices.of(scene);
        const Texture& earlier = m_earlier.of(scene);
        target.use(m_program);
        m_program.set("vertices", vertices);
        m_program.set("earlier", earlier);
        m_program.set("sinceLatest",
                      static_cast<float>(std::fmod(frame.elapsed / Trails::stepOf(frame.plan), 1)));
        m_program.set("ratio", static_cast<float>(scene.layout.ratio));
        m_program.set("ink", toRgb(inkOver(scene)));
        m_program.set("opacity", opacity);
        m_geometry.eachCopy(scene, m_program, [&] {
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count * Trails::rows);
        });
    }

private:
    GridGeometry& m_geometry;
    VertexTexture& m_vertices;
    VertexTexture m_earlier{&Frame::trails};
    Program m_program{{"grid.glsl", "trail.vert"}, {"thread.frag"}};
};

} // namespace driftmap
