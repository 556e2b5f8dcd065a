// Streaks, arrows and line integral convolution, from one image of the flow across the map.
#pragma once

#include "render/GridGeometry.h"
#include "render/Scale.h"

namespace driftmap {

class FlowImage {
public:
    explicit FlowImage(GridGeometry& geometry) : m_geometry(geometry) {}

    /// Draws it for the whole map, unless it is up to date. Changes the viewport.
    void prepare(const Scene& scene) {
        const Frame& frame = *scene.frame;
        const Grid& grid = frame.catalog().grid;
        const Pixel size = scene.layout.logicalMapSize();
        const std::array key{size.x,
                             size.y,
                             scene.view.centre.lon,
                             scene.view.centre.lat,
                             scene.view.pixelsPerDegree,
                             1.0 * frame.afterWeight};
        const bool isSameSea = !m_backdrop.changeTo(frame.backdrop);
        m_isReady = !frame.backdrop->before->flow.empty();
        if (!m_isReady || (isSameSea && key == m_key && scene.view.projection == m_projection))
            return;
        m_key = key;
        m_projection = scene.view.projection;
        for (const int which : {0, 1}) {
            const auto& state = which == 0 ? frame.backdrop->before : frame.backdrop->after;
            if (!m_states.at(which).changeTo(state))
                continue;
            m_flows.at(which).define(twoFloats, {grid.x.size(), grid.y.size()}, state->flow.data());
            m_flows.at(which).setSampling(GL_LINEAR, GL_LINEAR,
                                          grid.x.wraps() ? GL_REPEAT : GL_CLAMP_TO_EDGE,
                                          GL_CLAMP_TO_EDGE);
        }
        const double coarseness = isSoftware() ? 4 : 2;
        const glm::ivec2 texels(size.x / coarseness + 1, size.y / coarseness + 1);
        m_image.define(fourFloats, texels, nullptr);
        m_image.setSampling(GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
        const Framebuffer into(m_image);
        glViewport(0, 0, texels.x, texels.y);
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        Target{scene, scene.layout.map}.use(m_program);
        m_program.set("before", m_flows[0]);
        m_program.set("after", m_flows[1]);
        m_program.set("weights", glm::vec2(1 - frame.afterWeight, frame.afterWeight) /
                                     frame.backdrop->fullSpeed);
        m_geometry.drawSheet(scene, m_program);
    }

    /// False if the frame does not have the flow yet.
    bool use(const Target& target, Program& program, float opacity) const {
        const Scene& scene = target.scene;
        target.use(program);
        program.set("flow", m_image);
        program.set("map", Target::toVector(scene.layout.map));
        program.set("ratio", static_cast<float>(scene.layout.ratio));
        program.set("opacity", opacity);
        program.set("ink", toRgb(inkOver(scene)));
        return m_isReady && scene.panel < 0;
    }

private:
    GridGeometry& m_geometry;
    Program m_program{{"grid.glsl", "sheet.vert"}, {"flow.frag"}};
    Shown<Backdrop> m_backdrop;
    std::array<Shown<SeaState>, 2> m_states;
    std::array<Texture, 2> m_flows;
    std::array<double, 6> m_key{};
    Projection m_projection;
    Texture m_image;
    bool m_isReady = false;
};

class StreakLayer final : public Layer {
public:
    explicit StreakLayer(const FlowImage& flow) : m_flow(flow) {}

    void draw(const Target& target, float opacity) override {
        if (!m_flow.use(target, m_program, opacity))
            return;
        const Pixel size = target.scene.layout.logicalMapSize();
        m_program.set("clock", static_cast<float>(std::fmod(target.scene.clock, 3600)));
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 12,
                              static_cast<int>(size.x * size.y / (isSoftware() ? 700 : 260)));
    }

private:
    const FlowImage& m_flow;
    Program m_program{{"flow.glsl", "streak.vert"}, {"thread.frag"}};
};

class ArrowLayer final : public Layer {
public:
    explicit ArrowLayer(const FlowImage& flow) : m_flow(flow) {}

    void draw(const Target& target, float opacity) override {
        if (!m_flow.use(target, m_program, opacity))
            return;
        constexpr float spacing = 26;
        const Pixel size = target.scene.layout.logicalMapSize();
        const int columns = std::max(1, static_cast<int>(size.x / spacing));
        m_program.set("spacing", spacing);
        m_program.set("columns", columns);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4,
                              columns * static_cast<int>(size.y / spacing));
    }

private:
    const FlowImage& m_flow;
    Program m_program{{"flow.glsl", "arrow.vert"}, {"flow.glsl", "arrow.frag"}};
};

class TextureLayer final : public Layer {
public:
    explicit TextureLayer(const FlowImage& flow) : m_flow(flow) {}

    void draw(const Target& target, float opacity) override {
        if (!m_flow.use(target, m_program, opacity))
            return;
        m_program.set("rectangle", Target::toVector(target.scene.layout.map));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

private:
    const FlowImage& m_flow;
    Program m_program{{"rectangle.vert"}, {"flow.glsl", "lic.frag"}};
};

} // namespace driftmap
