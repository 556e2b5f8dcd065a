// Words on the map itself: the key to its lines, and the names of regions and members.
#pragma once

#include "render/Scene.h"

#include <QImage>

namespace driftmap {

struct Sticker {
    QRect place; ///< in device pixels
    QImage image;
};

std::vector<Sticker> stickersOf(const Scene& scene);

} // namespace driftmap
