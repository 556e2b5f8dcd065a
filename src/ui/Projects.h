// Opening and saving projects, the recent files, and the care of unsaved work.
#pragma once

#include "ui/MapView.h"

#include <QLockFile>
#include <QTimer>

class QMenu;

namespace driftmap {

class Projects : public QObject {
    Q_OBJECT

public:
    Projects(Document& document, MapView& map, QWidget& window);
    ~Projects() override;

    /// A project, an exported figure, or data. False if the user keeps what is open.
    bool open(const std::vector<std::string>& paths, const OpenOptions& options = {});

    /// These are false if nothing was saved.
    bool save();
    bool saveAs();

    /// Asks about unsaved work, and says whether it may go.
    bool mayDiscard();

    /// Offers what a window that crashed has left, and says whether it was taken.
    bool offerRecovery();

    void copyAsCommand();
    void fillRecentMenu(QMenu& menu);

signals:
    void failed(const QString& message);

private:
    Project project() const;
    bool saveTo(const std::filesystem::path& path);
    bool locate(Project& project, const std::filesystem::path& file);
    void remember(const std::vector<std::string>& paths);
    void keepDraft();

    Document& m_document;
    MapView& m_map;
    QWidget& m_window;
    std::filesystem::path m_draft; ///< holds unsaved work, for as long as there is any
    QLockFile m_lock;              ///< tells other windows that this one lives
    QTimer m_draftTimer;
    std::filesystem::path m_recovered; ///< to delete once its work has a draft of this window's
    std::vector<std::string> m_opening;
};

} // namespace driftmap
