// The frame's map: probability, or whichever was asked for.
#pragma once

#include "render/GridGeometry.h"
#include "render/Scale.h"
#include "render/SharedTexture.h"

#include <deque>

namespace driftmap {

class ValueLayer final : public Layer {
public:
    explicit ValueLayer(GridGeometry& geometry) : m_geometry(geometry) {}

    TransferPath path() const { return m_shares.path(); }

    void draw(const Target& target, float opacity) override {
        const Scene& scene = target.scene;
        const Frame& frame = *scene.frame;
        const Grid& grid = frame.catalog().grid;
        if (m_shownMap.changeTo(scene.map()))
            m_shares.write(scene.map()->pyramid.texels, scene.map()->pyramid.levels());
        if (m_shownFrame.changeTo(scene.frame)) {
            while (m_members.size() < frame.memberMaps.size())
                m_members.emplace_back(oneFloat);
            for (std::size_t slot = 0; slot < frame.memberMaps.size(); ++slot)
                m_members[slot].write(frame.memberMaps[slot].texels,
                                      frame.memberMaps[slot].levels());
        }
        const Box box =
            (scene.panel < 0 ? scene.map()->pyramid : frame.memberMaps[scene.panel]).box;
        if (box.area() == 0)
            return;
        const Scale scale = scaleOf(scene);
        const auto along = [&](double value) {
            return scale.isLogarithmic ? std::log2(value) : value;
        };
        defineRamp(m_colours, *scale.ramp);
        target.use(m_program);
        m_program.set("opacity", opacity);
        m_program.set("shares", (scene.panel < 0 ? m_shares : m_members[scene.panel]).texture());
        m_program.set("colours", m_colours);
        m_program.set("isLogarithmic", scale.isLogarithmic ? 1.0F : 0.0F);
        m_program.set("range", glm::vec2(along(scale.least), along(scale.most)));
        m_program.set("least", static_cast<float>(scale.floor));

        // Cells smaller than a pixel spread over their neighbours, so that none can be missed.
        const double cellPixels = scene.layout.ratio * scene.view.pixelsPerCell(grid);
        const double reach = cellPixels < 1 && scale.isLogarithmic ? 2 / cellPixels : 0.5;
        const auto drawAt = [&](int i) {
            m_program.set("firstNode", glm::vec2(i, box.j));
            m_geometry.drawSheet(scene, m_program, {i - reach, box.j - reach},
                                 {i + box.columns - 1 + reach, box.j + box.rows - 1 + reach});
        };
        drawAt(box.i);
        if (grid.x.wraps() && box.i == 0)
            drawAt(grid.x.size()); // the first node's western half
    }

private:
    GridGeometry& m_geometry;
    Program m_program{{"grid.glsl", "sheet.vert"}, {"share.frag"}};
    Shown<Frame> m_shownFrame;
    Shown<ShownMap> m_shownMap;
    std::deque<SharedTexture> m_members;
    SharedTexture m_shares{oneFloat};
    Texture m_colours;
};

} // namespace driftmap
