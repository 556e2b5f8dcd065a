#include "ui/FileActions.h"

#include "io/output/Provenance.h"
#include "render/FigureRenderer.h"
#include "ui/Exchange.h"
#include "ui/ExportDialog.h"
#include "ui/FileDialogs.h"
#include "ui/Icons.h"
#include "ui/OpenDialog.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QToolBar>

namespace driftmap {
namespace {

QStringList localFilesIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

FileActions::FileActions(Document& document, MapView& map, Projects& projects, QMenu& menu,
                         QToolBar& bar, QWidget& window)
    : QObject(&window), m_document(document), m_map(map), m_projects(projects), m_window(window),
      m_openDialog(new OpenDialog(document, projects, &window)) {
    addOpening(menu, bar);
    menu.addSeparator();
    const auto named = [](QAction* action, const char* name) {
        action->setObjectName(name);
        return action;
    };
    bar.addAction(named(menu.addAction(iconOf(Glyph::Save), tr("&Save Project"), QKeySequence::Save,
                                       &projects, &Projects::save),
                        "save"));
    named(menu.addAction(tr("Save Project &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &projects,
                         &Projects::saveAs),
          "saveAs");
    menu.addSeparator();
    auto* exporting = new ExportDialog(document, map, &window);
    bar.addAction(
        named(menu.addAction(iconOf(Glyph::Figure), tr("Export Fi&gure…"), Qt::CTRL | Qt::Key_E,
                             exporting, [exporting] { exporting->showFor(false); }),
              "exportFigure"));
    named(
        menu.addAction(tr("Export &Video…"), exporting, [exporting] { exporting->showFor(true); }),
        "exportVideo");
    named(menu.addAction(tr("Save Scree&nshot…"), this, &FileActions::saveScreenshot),
          "saveScreenshot");
    const QList<QMenu*> exchange{menu.addMenu(tr("&Import")), menu.addMenu(tr("&Export Data"))};
    fillImportMenu(*exchange[0], document, window);
    fillExportMenu(*exchange[1], document, window);
    for (QAction* each : exchange[0]->actions() + exchange[1]->actions()) {
        each->setEnabled(false);
        connect(&document, &Document::sourceChanged, each, [each] { each->setEnabled(true); });
    }
    menu.addSeparator();
    menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);
    window.setAcceptDrops(true);
    window.installEventFilter(this);
    map.installEventFilter(this);
}

void FileActions::addOpening(QMenu& menu, QToolBar& bar) {
    QAction* files =
        menu.addAction(iconOf(Glyph::Open), tr("&Open…"), QKeySequence::Open, this, [this] {
            open(toPaths(
                QFileDialog::getOpenFileNames(&m_window, tr("Open"), {},
                                              tr("Data, projects and figures (*.nc *.nc4 *.cdf "
                                                 "*.driftmap *.png);;All files (*)"))));
        });
    files->setObjectName("openFiles");
    bar.addAction(files);
    menu.addAction(tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(&m_window, tr("Open Folder"));
        open(toPaths(folder.isEmpty() ? QStringList() : QStringList{folder}));
    });
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this,
            [this, recent] { m_projects.fillRecentMenu(*recent); });
    menu.addAction(tr("Open &Demo Sea"), this, [this] { m_projects.open({}); });
    menu.addAction(tr("Correct &What Was Found…"), m_openDialog, &QWidget::show);
}

void FileActions::open(const std::vector<std::string>& data) {
    if (!data.empty() && m_projects.open(data) && m_document.data() == data)
        m_openDialog->show();
}

void FileActions::saveScreenshot() {
    if (!m_document.frame())
        return;
    const QImage image = m_map.screenshot(); // now, for the map may be playing
    const auto source = m_document.frame()->source;
    const Plan plan = m_document.frame()->plan;
    const auto path = askWhereToSave(m_window, tr("Save Screenshot"), "driftmap.png");
    if (path.empty())
        return;
    m_document.write(source, [image, plan, path, others = m_document.otherInputs()](
                                 const Engine& engine, PendingFiles& files) {
        const Provenance provenance{plan, engine.catalog(), others};
        savePng(image, files.add(path, provenance.inputs()), {{"scenario", provenance.text()}});
    });
}

bool FileActions::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove &&
        event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const QStringList paths = localFilesIn(*drop->mimeData());
    drop->setDropAction(Qt::CopyAction); // never a move, after which the source deletes its files
    drop->setAccepted(!paths.isEmpty());
    if (event->type() == QEvent::Drop && !paths.isEmpty())
        QTimer::singleShot(
            0, this, [this, paths] { m_projects.open(toPaths(paths)); }); // it may ask questions
    return true;
}

} // namespace driftmap
