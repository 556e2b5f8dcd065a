// Any of the layers that are lines.
#pragma once

#include "render/Strokes.h"

namespace driftmap {

class LineLayer final : public Layer {
public:
    LineLayer(Strokes& strokes, LayerKind kind) : m_strokes(strokes), m_kind(kind) {}

    void draw(const Target& target, float opacity) override {
        for (const LineGroup& group : linesOf(target.scene, m_kind))
            m_strokes.draw(target, group, opacity);
    }

private:
    Strokes& m_strokes;
    LayerKind m_kind;
};

} // namespace driftmap
