// The choice of what a click on the map does.
#pragma once

#include "ui/MapTools.h"

#include <QToolBar>

namespace driftmap {

class ToolPalette : public QToolBar {
    Q_OBJECT

public:
    ToolPalette(Document& document, MapTools& tools, QWidget* parent);
};

} // namespace driftmap
