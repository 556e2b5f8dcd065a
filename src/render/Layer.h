// One kind of thing on the map.
#pragma once

#include "render/Scene.h"

namespace driftmap {

class Layer {
public:
    virtual ~Layer() = default;

    /// The viewport is the map's rectangle, and blending is on.
    virtual void draw(const Scene& scene) = 0;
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
