// Draws the flow laboratory: vorticity as a volume, and the tracers in it.
#pragma once

#include "compute/lab/TracedFlow.h"
#include "render/Space.h"
#include "render/TransferPath.h"

#include <QImage>

namespace driftmap {

struct LabScene {
    std::shared_ptr<const LabFrame> frame;
    QSize size; ///< in device pixels
    double ratio = 1;
    Orbit orbit = {};
    double zoom = 1;
    bool showsVorticity = true;
    bool showsTracers = true;
    bool isLive = false; ///< without a GPU, the volume is then coarser

    /// Between the title and the caption, in logical pixels.
    QRectF stage() const;
    Space space() const;
    /// As a figure of this size.
    LabScene forFigure(QSize pixels) const;
};

/// An OpenGL 3.3 context, always the same, must be current for every call and for destruction.
class LabRenderer {
public:
    LabRenderer();
    ~LabRenderer();

    /// Fills the bound framebuffer with a tile of the picture. It is blank without a frame.
    void draw(const LabScene& scene, QRect tile);
    QImage drawImage(const LabScene& scene);
    TransferPath transferPath() const;

private:
    class Parts;

    std::unique_ptr<Parts> m_parts;
};

} // namespace driftmap
