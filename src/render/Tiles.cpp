#include "render/Tiles.h"

#include "render/Gl.h"

#include <cmath>
#include <cstring>
#include <stdexcept>

namespace driftmap {

QImage drawInTiles(QRect whole, double ratio, int tileSide,
                   const std::function<void(double)>& keepGoing,
                   const std::function<void(QRect)>& draw) {
    QImage image(whole.size(), QImage::Format_RGB888);
    if (image.isNull())
        throw std::bad_alloc();
    // A dot whose centre is off a tile is not drawn at all, so tiles overlap.
    const auto overlap = static_cast<int>(3 * std::ceil(ratio));
    const Texture texture;
    for (int top = 0; top < whole.height(); top += tileSide) {
        for (int left = 0; left < whole.width(); left += tileSide) {
            if (keepGoing)
                keepGoing(1.0 * top / whole.height());
            const QRect part = QRect(left, top, tileSide, tileSide) & whole;
            const QRect tile = part.adjusted(-overlap, -overlap, overlap, overlap);
            texture.define(rgbaBytes, {tile.width(), tile.height()}, nullptr);
            const Framebuffer into(texture);
            draw(tile);
            QImage piece(part.size(), QImage::Format_RGBX8888);
            glReadPixels(overlap, overlap, part.width(), part.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                         piece.bits());
            piece.convertTo(image.format());
            for (int row = 0; row < part.height(); ++row)
                std::memcpy(image.scanLine(part.bottom() - row) + std::size_t{3} * left,
                            piece.constScanLine(row), std::size_t{3} * part.width());
        }
    }
    if (glGetError() != GL_NO_ERROR)
        throw std::runtime_error("OpenGL could not draw the figure. Try a smaller --figure-size.");
    return image;
}

} // namespace driftmap
