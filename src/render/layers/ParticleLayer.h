// A sample of the particles, as dots.
#pragma once

#include "render/GridGeometry.h"
#include "render/SharedTexture.h"

namespace driftmap {

class ParticleLayer final : public Layer {
public:
    explicit ParticleLayer(GridGeometry& geometry) : m_geometry(geometry) {}

    void draw(const Scene& scene) override {
        const Frame& frame = *scene.frame;
        if (!scene.view.showParticles || frame.vertexCount == 0 || scene.panel >= 0)
            return;
        if (m_shown.changeTo(scene.frame))
            m_vertices.write(
                frame.vertices,
                {{Frame::verticesPerRow,
                  static_cast<int>(frame.vertices.size() / Frame::verticesPerRow), 0}});
        m_program.use();
        m_program.set("vertices", m_vertices.texture());
        m_program.set("pointSize", static_cast<float>(2.4 * scene.layout.ratio));
        glEnable(GL_PROGRAM_POINT_SIZE);
        m_geometry.eachCopy(scene, m_program, [&] { glDrawArrays(GL_POINTS, 0, dotsFor(scene)); });
    }

private:
    /// As many as the cloud has room for on the screen, so that its colours show between them.
    static int dotsFor(const Scene& scene) {
        const Frame& frame = *scene.frame;
        const Grid& grid = frame.catalog().grid;
        const double pixels = static_cast<double>(frame.cloudBox.area()) *
                              std::pow(scene.view.pixelsPerCell(grid), 2);
        return static_cast<int>(
            std::min<double>(frame.vertexCount, 3 + pixels / 500 + 0.6 * std::sqrt(pixels)));
    }

    GridGeometry& m_geometry;
    Program m_program{{"grid.glsl", "particle.vert"}, "particle.frag"};
    Shown<Frame> m_shown;
    SharedTexture m_vertices{twoFloats};
};

} // namespace driftmap
