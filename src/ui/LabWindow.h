// The flow laboratory's own window: its view, its settings and its exports.
#pragma once

#include "jobs/LabJob.h"
#include "ui/LabView.h"

#include <QMainWindow>

namespace driftmap {

class MessageBar;

class LabWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit LabWindow(EngineOptions engine, QWidget* parent = nullptr);
    ~LabWindow() override;

    /// Opens one that belongs to another window, or raises the one that does.
    static void showOver(QWidget& parent, EngineOptions engine);

    LabFeed& feed() { return m_feed; }
    LabView& view() const { return *m_view; }

signals:
    void settled(); ///< an experiment has started, or has been refused

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makePanel();
    void addActions();
    void addStatus();
    void saveFigure();
    void saveEnsemble();
    void write(const std::filesystem::path& path,
               const std::function<void(const Engine&, const std::filesystem::path& draft)>& work);

    LabFeed m_feed;
    LabView* m_view;
    MessageBar* m_messages = nullptr;
    LabRun m_run; ///< its experiment is the one asked for last
    BackgroundJob m_writing;
};

} // namespace driftmap
