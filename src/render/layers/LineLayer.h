// Contours, tracks, stretches of coast, and shapes.
#pragma once

#include "render/Layer.h"
#include "render/Strokes.h"

namespace driftmap {

class LineLayer final : public Layer {
public:
    void draw(const Scene& scene) override {
        for (const LineGroup& group : linesOf(scene)) {
            for (const auto& line : group.lines)
                m_strokes.add(line, scene.layout);
            m_strokes.draw(scene.layout, group.pen);
        }
    }

private:
    Strokes m_strokes;
};

} // namespace driftmap
