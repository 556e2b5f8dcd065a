// The light and dark themes, and where the window's settings are kept.
#pragma once

#include <QSettings>

class QMenu;

namespace driftmap {

inline QSettings userSettings() {
    return QSettings("Driftmap", "Driftmap");
}

/// Also applies the one that was chosen last. At first it is the desktop's own.
void fillThemeMenu(QMenu& menu);

bool isDarkTheme();

} // namespace driftmap
