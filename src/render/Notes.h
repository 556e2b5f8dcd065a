// Everything in a picture that is text: its margins, and the key and the labels on the map.
#pragma once

#include "render/Canvas.h"
#include "render/Scene.h"

namespace driftmap {

struct Note {
    QRectF box; ///< in logical pixels
    QColor ground;
    std::function<void(Canvas&)> paint;
    bool isDark = false;
};

// The scene must outlive these.
std::vector<Note> marginsOf(const Scene& scene);
std::vector<Note> labelsOf(const Scene& scene);

} // namespace driftmap
