#include "ui/Theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>

namespace driftmap {
namespace {

QPalette paletteOf(bool isDark) {
    QPalette palette = isDark ? QPalette(QColor(58, 61, 68), QColor(44, 46, 52))
                              : QPalette(QColor(239, 240, 242), QColor(239, 240, 242));
    const QColor ink = isDark ? QColor(226, 228, 232) : QColor(24, 28, 36);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, ink);
        palette.setColor(QPalette::Disabled, role,
                         isDark ? QColor(120, 124, 132) : QColor(160, 164, 170));
    }
    palette.setColor(QPalette::Base, isDark ? QColor(30, 32, 36) : QColor(Qt::white));
    palette.setColor(QPalette::PlaceholderText,
                     isDark ? QColor(150, 154, 162) : QColor(112, 116, 124));
    palette.setColor(QPalette::Highlight, QColor(48, 124, 198));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

void apply(const QString& name) {
    static const QPalette desktops = QApplication::palette();
    QApplication::setPalette(name == "desktop" ? desktops : paletteOf(name == "dark"));
}

} // namespace

void fillThemeMenu(QMenu& menu) {
    const QString chosen = userSettings().value("theme", "desktop").toString();
    apply(chosen);
    auto* group = new QActionGroup(&menu);
    for (const auto& [name, text] :
         {std::pair<QString, QString>("desktop", QObject::tr("As the Des&ktop")),
          {"light", QObject::tr("&Light")},
          {"dark", QObject::tr("&Dark")}}) {
        QAction* action = group->addAction(menu.addAction(text, &menu, [name = name] {
            userSettings().setValue("theme", name);
            apply(name);
        }));
        action->setObjectName(name + "Theme");
        action->setCheckable(true);
        action->setChecked(name == chosen);
    }
}

bool isDarkTheme() {
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

} // namespace driftmap
