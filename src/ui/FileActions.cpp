#include "ui/FileActions.h"

#include "io/output/PendingFiles.h"
#include "render/FigureRenderer.h"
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
    menu.addAction(
            tr("&Open Files…"), QKeySequence::Open, this,
            [this] {
                open(QFileDialog::getOpenFileNames(&m_window, tr("Open Files"), {},
                                                   tr("netCDF (*.nc *.nc4 *.cdf);;All files (*)")),
                     true);
            })
        ->setObjectName("openFiles");
    menu.addAction(tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(&m_window, tr("Open Folder"));
        open(folder.isEmpty() ? QStringList() : QStringList{folder}, true);
    });
    menu.addAction(tr("Open &Demo Sea"), this, [this] { m_document.open({}); });
    menu.addAction(tr("Correct &What Was Found…"), m_openDialog, &QWidget::show);
    menu.addSeparator();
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

void FileActions::open(const QStringList& paths, bool showsFindings) {
    std::vector<std::string> data;
    for (const QString& path : paths)
        data.push_back(QFile::encodeName(path).toStdString());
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
    const std::vector<std::filesystem::path> inputs = m_document.frame()->catalog().files;
    QFileDialog dialog(&m_window, tr("Save Screenshot"), "driftmap.png", tr("PNG image (*.png)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    if (dialog.exec() != QDialog::Accepted)
        return;
    m_writer.post([this, image, inputs, path = QFile::encodeName(dialog.selectedFiles().front())] {
        try {
            PendingFiles files;
            savePng(image, files.add(path.toStdString(), inputs));
            files.commit();
        } catch (const std::exception& error) {
            emit failed(QString::fromUtf8(error.what()));
        }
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
        open(paths, false);
    return true;
}

} // namespace driftmap
