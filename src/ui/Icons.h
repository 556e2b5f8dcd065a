// The toolbar's icons, drawn in the theme's ink at any size.
#pragma once

#include <QIcon>

namespace driftmap {

enum class Glyph {
    Open,
    Save,
    Undo,
    Redo,
    Figure,
    Point,
    Line,
    Polygon,
    Probe,
    ProbeRegion,
    Region,
    MaterialLine,
    MaterialRing,
    Boom,
    Section,
    Follow,
    Play,
    Pause,
    Reverse,
    First,
    Last,
    Up,
    Down
};

QIcon iconOf(Glyph glyph);

} // namespace driftmap
