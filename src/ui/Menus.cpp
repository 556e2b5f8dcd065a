#include "ui/Menus.h"

#include "ui/Icons.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMessageBox>
#include <QToolBar>

namespace driftmap {

void fillEditMenu(QMenu& menu, QToolBar& bar, Document& document, Projects& projects,
                  MapView& map) {
    QAction* undo = menu.addAction(iconOf(Glyph::Undo), QObject::tr("&Undo"), QKeySequence::Undo,
                                   &document, &Document::undo);
    QAction* redo =
        menu.addAction(iconOf(Glyph::Redo), QObject::tr("&Redo"), &document, &Document::redo);
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    bar.addActions({undo, redo});
    const auto refresh = [&document, undo, redo] {
        undo->setEnabled(document.history().canUndo());
        redo->setEnabled(document.history().canRedo());
    };
    refresh();
    QObject::connect(&document, &Document::workChanged, &menu, refresh);
    menu.addSeparator();
    menu.addAction(QObject::tr("Copy as Co&mmand"), Qt::CTRL | Qt::ALT | Qt::Key_C, &projects,
                   &Projects::copyAsCommand)
        ->setObjectName("copyCommand");
    menu.addAction(QObject::tr("&Copy Screenshot"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, &map,
                   [&map] { QApplication::clipboard()->setImage(map.screenshot()); })
        ->setObjectName("copyScreenshot");
    menu.addSeparator();
    menu.addAction(QObject::tr("Cancel the &Work in Hand"), Qt::CTRL | Qt::Key_Period, &document,
                   &Document::cancel);
}

void fillViewMenu(QMenu& menu, Document& document, MapView& map) {
    menu.addAction(QObject::tr("Zoom &In"), QKeySequence::ZoomIn, &map, [&map] { map.zoom(1.5); });
    menu.addAction(QObject::tr("Zoom &Out"), QKeySequence::ZoomOut, &map,
                   [&map] { map.zoom(1 / 1.5); });
    menu.addAction(QObject::tr("Zoom to &All"), Qt::CTRL | Qt::Key_0, &map, &MapView::showAll);
    menu.addAction(QObject::tr("Zoom to the &Cloud"), Qt::CTRL | Qt::Key_1, &map,
                   &MapView::showCloud);
    menu.addSeparator();
    QAction* space = menu.addAction(
        QObject::tr("In &3D"), Qt::CTRL | Qt::Key_3, &document, [&document](bool isOn) {
            document.edit([&](Work& work) { work.style.isInSpace = isOn; });
        });
    space->setObjectName("inSpace");
    space->setIconText(QObject::tr("3D"));
    space->setToolTip(QObject::tr("Show the sea under this part of the map (Ctrl+3)"));
    space->setCheckable(true);
    QObject::connect(&document, &Document::workChanged, space,
                     [&document, space] { space->setChecked(document.work().style.isInSpace); });
    QMenu* layers = menu.addMenu(QObject::tr("&Layers"));
    for (const LayerTraits& layer : allLayers()) {
        QAction* action = layers->addAction(
            QString::fromUtf8(layer.label.data()), &document,
            [&document, kind = layer.kind](bool isOn) {
                document.edit([&](Work& work) { work.style[kind].isVisible = isOn; });
            });
        action->setObjectName(QString::fromUtf8(layer.name.data()) + "Layer");
        action->setCheckable(true);
        QObject::connect(&document, &Document::workChanged, action,
                         [&document, action, kind = layer.kind] {
                             action->setChecked(document.work().style.shows(kind));
                         });
    }
}

void fillHelpMenu(QMenu& menu, QWidget& window) {
    menu.addAction(QObject::tr("&Mouse and Keys"), QKeySequence::HelpContents, &window, [&window] {
        QMessageBox::information(
            &window, QObject::tr("Mouse and Keys"),
            QObject::tr(
                "Click in the water to release particles; Shift-click adds a seed.\nDrag a seed to "
                "move it, and right-click it to delete it.\nDrag the map to pan, and scroll to "
                "zoom.\n\nCtrl+M goes to the map. There the arrows pan, + and - zoom, and Insert "
                "clicks at the centre.\nSpace plays; Home and End go to the ends of the run.\nF2 "
                "to F12 choose a tool, Alt+1 to Alt+8 a map, and Ctrl+Alt+1 to 4 a panel."));
    });
    menu.addAction(QObject::tr("&About"), &window, [&window] {
        QMessageBox::about(
            &window, "Driftmap",
            QObject::tr(
                "Driftmap %1\n\nWhere things drift, and with what probability. MIT licence.")
                .arg(DRIFTMAP_VERSION));
    });
}

} // namespace driftmap
