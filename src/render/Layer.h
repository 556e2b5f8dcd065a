// One kind of thing on the map.
#pragma once

#include "render/Gl.h"
#include "render/Scene.h"
#include "render/Space.h"

namespace driftmap {

/// What one pass draws into.
struct Viewport {
    Viewport(QRect itsTile, double itsRatio) : tile(itsTile), ratio(itsRatio) {}

    QRect tile;   ///< of the picture; it is the viewport
    double ratio; ///< device pixels to a logical one

    /// Starts to use a program, and tells it the tile.
    void use(Program& program) const {
        program.use();
        program.set("tile", toVector(tile));
    }
    /// Likewise, for one with shaders/space.glsl.
    void use(Program& program, const Space& space) const {
        use(program);
        program.set("toRight",
                    toVector(ratio * space.pixelsPerUnit * scaled(space.right, space.sides)));
        program.set("toUp", toVector(ratio * space.pixelsPerUnit * scaled(space.up, space.sides)));
        program.set("toAway", toVector(1 / std::sqrt(dot(space.sides, space.sides)) *
                                       scaled(space.away, space.sides)));
        program.set("middle", glm::vec2(ratio * space.middle.x(), ratio * space.middle.y()));
    }

    /// Nothing beyond a part of the picture is drawn, while the scissor test is on.
    void confineTo(QRect area) const {
        const QRect part = (area & tile).translated(-tile.topLeft());
        glScissor(part.x(), tile.height() - part.y() - part.height(), part.width(), part.height());
    }

    static glm::vec3 toVector(Ray ray) { return {ray.x, ray.y, ray.z}; }
    static glm::vec4 toVector(QRectF box) { return {box.x(), box.y(), box.width(), box.height()}; }
};

struct Target : Viewport {
    Target(const Scene& itsScene, QRect itsTile)
        : Viewport(itsTile, itsScene.layout.ratio), scene(itsScene) {}

    const Scene& scene;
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
