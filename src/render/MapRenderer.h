// Draws a scene with OpenGL. The window and the figures both use it.
#pragma once

#include "render/Scene.h"
#include "render/TransferPath.h"

#include <QImage>

namespace driftmap {

/// An OpenGL 3.3 context, always the same, must be current for every call and for destruction.
class MapRenderer {
public:
    MapRenderer();
    ~MapRenderer();

    /// Fills the bound framebuffer, which is of the layout's size. Without a frame it is left
    /// blank.
    void draw(const Scene& scene);

    /// Leaves the default framebuffer bound.
    QImage drawImage(const Scene& scene);

    TransferPath transferPath() const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace driftmap
