// Long work off the GUI thread, with progress and a way to cancel it.
#pragma once

#include "compute/Engine.h"

#include <QObject>

namespace driftmap {

struct EngineOptions {
    BackendChoice backend = BackendChoice::Auto;
    CacheOptions cache = {};
    bool allowGaps = false;
};

/// Runs one job at a time. Starting another cancels the one before.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    /// Runs on the job's thread, and returns what to do then on the GUI thread.
    using Work = std::function<std::function<void()>(const Engine&)>;

    explicit BackgroundJob(EngineOptions engine, QObject* parent = nullptr);
    ~BackgroundJob() override;

    void start(QString title, std::shared_ptr<const FieldSource> source, Work work);
    void cancel();

    /// From within a job: does something on the GUI thread, unless the job is cancelled first.
    void deliver(const std::function<void()>& action);

    bool isRunning() const { return m_finished != m_started; }
    const QString& title() const { return m_title; }
    double progress() const { return m_progress; }

signals:
    void failed(const QString& message);

private:
    EngineOptions m_options;
    QString m_title;
    std::atomic<int> m_started = 0;
    int m_finished = 0;
    std::atomic<double> m_progress = 0;
    int m_running = 0; // these two are the job's thread's alone
    std::shared_ptr<Backend> m_backend;
    TaskThread m_thread;
};

} // namespace driftmap
