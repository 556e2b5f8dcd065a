// The share of the release in each cell.
#pragma once

#include "render/GridGeometry.h"
#include "render/SharedTexture.h"

namespace driftmap {

class ProbabilityLayer final : public Layer {
public:
    explicit ProbabilityLayer(GridGeometry& geometry) : m_geometry(geometry) {
        defineRamp(m_colours, probabilityRamp());
    }

    TransferPath path() const { return m_shares.path(); }

    void draw(const Scene& scene) override {
        const Frame& frame = *scene.frame;
        const Grid& grid = frame.catalog().grid;
        const Box box = frame.shares.box;
        if (m_shown.changeTo(scene.frame))
            m_shares.write(frame.shares.texels, frame.shares.levels());
        if (box.area() == 0)
            return;
        const Decades decades = probabilityDecades(frame.plan);
        m_program.use();
        m_program.set("shares", m_shares.texture());
        m_program.set("colours", m_colours);
        m_program.set("logRange", glm::vec2(decades.lowest, decades.highest) * std::log2(10.0F));

        // Cells smaller than a pixel spread over their neighbours, so that none can be missed.
        const double cellPixels = scene.layout.ratio * scene.view.pixelsPerCell(grid);
        const double reach = cellPixels < 1 ? 2 / cellPixels : 0.5;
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
    Program m_program{{"grid.glsl", "sheet.vert"}, "share.frag"};
    Shown<Frame> m_shown;
    SharedTexture m_shares{oneFloat};
    Texture m_colours;
};

} // namespace driftmap
