// The Edit, View and Help menus.
#pragma once

#include "ui/Projects.h"

class QToolBar;

namespace driftmap {

void fillEditMenu(QMenu& menu, QToolBar& bar, Document& document, Projects& projects, MapView& map);
void fillViewMenu(QMenu& menu, Document& document, MapView& map);
void fillHelpMenu(QMenu& menu, QWidget& window);

} // namespace driftmap
