// Everything around the map: titles, the date, axis labels, colour bars and captions.
#pragma once

#include "render/Scene.h"

#include <QImage>

namespace driftmap {

// Each fills its own rectangle of the layout. They need a QGuiApplication, for the fonts.
QImage paintHeader(const Scene& scene);
QImage paintLeftMargin(const Scene& scene);
QImage paintFooter(const Scene& scene);

} // namespace driftmap
