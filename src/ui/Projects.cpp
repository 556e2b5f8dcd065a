#include "ui/Projects.h"

#include "io/CommandLine.h"
#include "io/output/Provenance.h"
#include "io/text/TextFile.h"
#include "model/Errors.h"
#include "ui/FileDialogs.h"
#include "ui/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>
#include <QUuid>

namespace driftmap {
namespace {

namespace fs = std::filesystem;

QDir draftsFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
            "/driftmap/unsaved"};
}

QString shown(const fs::path& path) {
    return QFile::decodeName(path.c_str());
}

void write(const Project& project, const fs::path& path, const std::vector<fs::path>& inputs) {
    PendingFiles files;
    const fs::path draft = files.add(path, inputs);
    writeText(draft, toJson(project, draft.parent_path().parent_path()));
    files.commit();
}

QMessageBox::StandardButton ask(QWidget& window, const QString& question,
                                QMessageBox::StandardButtons buttons, const QString& yes = {}) {
    QMessageBox box(QMessageBox::Question, "Driftmap", question, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    if (!yes.isEmpty())
        box.button(QMessageBox::Yes)->setText(yes);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

Projects::Projects(Document& document, MapView& map, QWidget& window)
    : QObject(&window), m_document(document), m_map(map), m_window(window),
      m_draft(toPaths({draftsFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) +
                                               ".driftmap")})
                  .front()),
      m_lock(shown(m_draft) + ".lock") {
    m_draftTimer.setSingleShot(true);
    connect(&m_draftTimer, &QTimer::timeout, this, &Projects::keepDraft);
    const auto soon = [this] {
        if (!m_draftTimer.isActive())
            m_draftTimer.start(1000);
    };
    connect(&document, &Document::workChanged, this, soon);
    connect(&document, &Document::sourceChanged, this, soon);
    connect(&document, &Document::sourceChanged, this,
            [this] { remember(std::exchange(m_opening, {})); });
    connect(&document, &Document::failed, this, [this] {
        m_opening.clear();
        m_recovered.clear();
    });
}

Projects::~Projects() {
    std::error_code ignored;
    fs::remove(m_draft, ignored);
}

Project Projects::project() const {
    Project now = Project::of(m_document.frame()->catalog(), m_document.work());
    now.camera = m_map.camera();
    now.elapsed = m_document.elapsed();
    return now;
}

void Projects::keepDraft() {
    if (m_document.isChangingData())
        return m_draftTimer.start(1000);
    try {
        if (!m_document.isModified()) {
            fs::remove(m_draft);
        } else if (m_lock.isLocked() || (draftsFolder().mkpath(".") && m_lock.tryLock())) {
            write(project(), m_draft, {});
            fs::remove(std::exchange(m_recovered, {}));
        }
    } catch (const std::exception& error) {
        qWarning("Unsaved work cannot be kept for recovery: %s", error.what());
    }
}

bool Projects::offerRecovery() {
    for (const QFileInfo& left :
         draftsFolder().entryInfoList({"*.driftmap"}, QDir::Files, QDir::Time)) {
        QLockFile lock(left.filePath() + ".lock");
        lock.setStaleLockTime(0); // only the death of its owner frees it
        if (!lock.tryLock())
            continue;
        const fs::path path = toPaths({left.filePath()}).front();
        const auto answer =
            ask(m_window,
                tr("Driftmap did not close properly, and left unsaved work from %1.")
                    .arg(left.lastModified().toString("yyyy-MM-dd hh:mm")),
                QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel, tr("&Recover"));
        if (answer == QMessageBox::Discard)
            QFile::remove(left.filePath());
        if (answer != QMessageBox::Yes)
            continue;
        try {
            Project found = readProject(path);
            if (!locate(found, path))
                return false;
            m_document.open(found, {}, false);
            m_recovered = path;
            return true;
        } catch (const InputError& error) {
            emit failed(QString::fromUtf8(error.what()));
        }
    }
    return false;
}

bool Projects::locate(Project& project, const fs::path& file) {
    // The names alone, as a figure has them, may be those of data that are open or were lately.
    relocate(project, fs::absolute(file).parent_path());
    for (const QVariant& recent :
         isProjectName(file) ? QVariantList() : userSettings().value("recent").toList()) {
        for (const std::string& path : toPaths(recent.toStringList()))
            relocate(project, fs::path(path).parent_path());
    }
    while (const auto missing = firstMissingPath(project)) {
        if (ask(m_window,
                tr("%1 needs %2, which is not there.").arg(shown(file.filename()), shown(*missing)),
                QMessageBox::Yes | QMessageBox::Cancel, tr("&Locate…")) != QMessageBox::Yes)
            return false;
        const QString folder = QFileDialog::getExistingDirectory(
            &m_window, tr("The Folder That Holds %1").arg(shown(fs::path(*missing).filename())));
        if (folder.isEmpty())
            return false;
        relocate(project, toPaths({folder}).front());
    }
    return true;
}

bool Projects::open(const std::vector<std::string>& paths, const OpenOptions& options) {
    const fs::path first = paths.size() == 1 ? paths.front() : "";
    const bool isFigure = lowerCase(first.extension().string()) == ".png";
    try {
        if (!isProjectName(first) && !isFigure) {
            if (!mayDiscard())
                return false;
            m_document.open(paths, options);
        } else {
            Project found = isFigure ? projectInFigure(first) : readProject(first);
            const bool isWhole = !firstMissingPath(found);
            // Saving first may replace the very file that is being opened.
            if (!mayDiscard() || !locate(found = isFigure ? found : readProject(first), first))
                return false;
            m_document.open(found, isFigure ? fs::path() : fs::absolute(first),
                            isWhole || isFigure);
        }
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
        return false;
    }
    m_opening = paths;
    return true;
}

bool Projects::saveTo(const fs::path& path) {
    try {
        const Frame& frame = *m_document.frame();
        std::vector<fs::path> inputs =
            Provenance{frame.plan, frame.catalog(), m_document.otherInputs()}.inputs();
        std::erase(inputs, m_document.file());
        write(project(), path, inputs);
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
        return false;
    }
    m_document.markSaved(path);
    remember({path});
    return true;
}

bool Projects::save() {
    return m_document.file().empty() || m_document.isChangingData() ? saveAs()
                                                                    : saveTo(m_document.file());
}

bool Projects::saveAs() {
    if (m_document.isChangingData())
        emit failed(tr("The data are still being opened. Save once they are."));
    if (!m_document.frame() || m_document.isChangingData())
        return false;
    fs::path path =
        askWhereToSave(m_window, tr("Save Project"),
                       m_document.file().empty() ? "forecast.driftmap" : shown(m_document.file()));
    if (!path.empty() && !isProjectName(path))
        emit failed(tr("A project's name must end in .driftmap, or it could not be opened again."));
    return isProjectName(path) && saveTo(path);
}

bool Projects::mayDiscard() {
    if (!m_document.isModified())
        return true;
    const auto answer = ask(m_window, tr("The work has changes that are not saved."),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void Projects::copyAsCommand() {
    const auto& frame = m_document.frame();
    if (!frame || m_document.scenario().seeds.empty())
        return emit failed(tr("There is no forecast to repeat yet. Release particles first."));
    const std::int64_t particles = m_document.scenario().particles.value_or(frame->plan.particles);
    // Left to itself, a small job would go to the CPU, which rounds differently.
    const bool isOnGpu = frame->map->pyramid.texels.backend().usesDeviceMemory();
    QApplication::clipboard()->setText(QString::fromStdString(commandFor(project(), particles)) +
                                       (isOnGpu ? " --backend cuda" : ""));
}

void Projects::remember(const std::vector<std::string>& paths) {
    QStringList entry;
    for (const std::string& path : paths)
        entry << shown(fs::absolute(path));
    QVariantList recent = userSettings().value("recent").toList();
    recent.removeIf([&](const QVariant& each) { return each.toStringList() == entry; });
    recent.prepend(entry);
    if (!entry.isEmpty())
        userSettings().setValue("recent", recent.mid(0, 10));
}

void Projects::fillRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QVariant& each : userSettings().value("recent").toList()) {
        const QStringList paths = each.toStringList();
        const QString more =
            paths.size() > 1 ? tr(" and %1 more").arg(paths.size() - 1) : QString();
        menu.addAction(QString(paths.value(0)).replace('&', "&&") + more, this,
                       [this, paths] { open(toPaths(paths)); });
    }
    menu.addSeparator();
    menu.addAction(tr("&Clear the List"), [] { userSettings().remove("recent"); });
}

} // namespace driftmap
