#include "ui/FileActions.h"

#include "io/output/Provenance.h"
#include "render/FigureRenderer.h"
#include "ui/Exchange.h"
#include "ui/FileDialogs.h"
#include "ui/OpenDialog.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>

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

FileActions::FileActions(Document& document, MapView& map, QMenu& menu, QWidget& window)
    : QObject(&window), m_document(document), m_map(map), m_window(window),
      m_openDialog(new OpenDialog(document, &window)) {
    menu.addAction(tr("&Open Files…"), QKeySequence::Open, this,
                   [this] { open(askForData(m_window, tr("Open Files")), true); })
        ->setObjectName("openFiles");
    menu.addAction(tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(&m_window, tr("Open Folder"));
        open(toPaths(folder.isEmpty() ? QStringList() : QStringList{folder}), true);
    });
    menu.addAction(tr("Open &Demo Sea"), this, [this] { m_document.open({}); });
    menu.addAction(tr("Correct &What Was Found…"), m_openDialog, &QWidget::show);
    menu.addSeparator();
    const QList<QMenu*> exchange{menu.addMenu(tr("&Import")), menu.addMenu(tr("&Export"))};
    fillImportMenu(*exchange[0], document, window);
    fillExportMenu(*exchange[1], document, window);
    for (QAction* each : exchange[0]->actions() + exchange[1]->actions()) {
        each->setEnabled(false);
        connect(&document, &Document::sourceChanged, each, [each] { each->setEnabled(true); });
    }
    menu.addAction(tr("&Save Screenshot…"), QKeySequence::Save, this, &FileActions::saveScreenshot)
        ->setObjectName("saveScreenshot");
    menu.addAction(tr("&Copy Screenshot"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                   [this] { QApplication::clipboard()->setImage(m_map.screenshot()); })
        ->setObjectName("copyScreenshot");
    menu.addSeparator();
    menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);
    window.setAcceptDrops(true);
    window.installEventFilter(this);
    map.installEventFilter(this);
}

void FileActions::open(const std::vector<std::string>& data, bool showsFindings) {
    if (data.empty())
        return;
    m_document.open(data);
    if (showsFindings)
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
        savePng(image, files.add(path, provenance.inputs()), provenance.text());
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
    if (event->type() == QEvent::Drop)
        open(toPaths(paths), false);
    return true;
}

} // namespace driftmap
