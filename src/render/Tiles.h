// A picture of any size, from a framebuffer of a modest one.
#pragma once

#include <QImage>

#include <functional>

namespace driftmap {

/// `draw` fills the bound framebuffer with a tile. `keepGoing`, if given, is told the share done.
QImage drawInTiles(QRect whole, double ratio, int tileSide,
                   const std::function<void(double)>& keepGoing,
                   const std::function<void(QRect)>& draw);

} // namespace driftmap
