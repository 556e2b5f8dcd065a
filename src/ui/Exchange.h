// The Import and Export menus.
#pragma once

#include "ui/Document.h"

class QMenu;

namespace driftmap {

void fillImportMenu(QMenu& menu, Document& document, QWidget& window);
void fillExportMenu(QMenu& menu, Document& document, QWidget& window);

} // namespace driftmap
