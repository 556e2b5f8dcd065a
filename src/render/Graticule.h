// Meridians and parallels at round values, or lines of x and y on a plane.
#pragma once

#include "render/Scene.h"

#include <QPolygonF>

namespace driftmap {

struct GraticuleLine {
    QPolygonF points; ///< logical pixels from the top left of the picture; NaN out of sight
    std::optional<double> labelAt;     ///< where it meets the bottom or the left side of the map
    std::optional<QPointF> labelOnMap; ///< for one that does not
    std::string label;
};

struct Graticule {
    std::vector<GraticuleLine> meridians;
    std::vector<GraticuleLine> parallels;
};

Graticule graticuleOf(const Scene& scene);

} // namespace driftmap
