// Draws scenes with OpenGL. The window and the figures both use it.
#pragma once

#include "render/Scene.h"
#include "render/TransferPath.h"

#include <QImage>

namespace driftmap {

/// Whether the layer is lines, which a PDF has as vectors.
bool isLinework(LayerKind kind);

/// An OpenGL 3.3 context, always the same, must be current for every call and for destruction.
class MapRenderer {
public:
    enum class Parts { All, RasterOnly };

    MapRenderer();
    ~MapRenderer();

    /// Fills the bound framebuffer with a tile of the picture. A scene with no frame is left blank.
    void draw(std::span<const Scene> scenes, QRect tile, Parts parts = Parts::All);

    /// Of any size: it is drawn tile by tile. `keepGoing` is told the share done.
    QImage drawImage(std::span<const Scene> scenes, Parts parts = Parts::All,
                     const std::function<void(double)>& keepGoing = {}, int tileSide = 2048);

    TransferPath transferPath() const;
    bool isSoftware() const;

private:
    class Side;
    std::array<std::unique_ptr<Side>, 2> m_sides;
};

} // namespace driftmap
