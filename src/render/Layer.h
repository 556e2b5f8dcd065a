// One kind of thing on the map.
#pragma once

#include "render/Gl.h"
#include "render/Scene.h"

namespace driftmap {

/// What one pass over a scene draws into.
struct Target {
    const Scene& scene;
    QRect tile; ///< of the picture; it is the viewport

    /// Starts to use a program, and tells it the tile.
    void use(Program& program) const {
        program.use();
        program.set("tile", toVector(tile));
    }
    static glm::vec4 toVector(QRect box) { return {box.x(), box.y(), box.width(), box.height()}; }
};

class Layer {
public:
    virtual ~Layer() = default;

    /// The scissor is the map's rectangle, and blending is on.
    virtual void draw(const Target& target, float opacity) = 0;
};

/// Remembers which object a layer last took its textures from, without keeping it alive.
template <class T>
class Shown {
public:
    /// True if it is another than last time.
    bool changeTo(const std::shared_ptr<const T>& now) {
        const bool changed = m_last.lock() != now;
        m_last = now;
        return changed;
    }

private:
    std::weak_ptr<const T> m_last;
};

} // namespace driftmap
