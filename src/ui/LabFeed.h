// A live laboratory, as the GUI thread sees it.
#pragma once

#include "compute/lab/TracedFlow.h"
#include "ui/BackgroundJob.h"

namespace driftmap {

/// It works one step ahead of what is drawn.
class LabFeed : public QObject {
    Q_OBJECT

public:
    explicit LabFeed(EngineOptions engine) : m_options(engine) {}

    /// One that is refused leaves the flow as it was.
    void restart(const Experiment& experiment);
    void setPlaying(bool isPlaying);
    bool isPlaying() const { return m_isPlaying; }
    void step();
    void release(Triple centre);
    /// Says that the frame is being drawn, and so that the next is wanted.
    void take();

    /// Null until the first experiment has started.
    const std::shared_ptr<const LabFrame>& frame() const { return m_frame; }
    const QString& backend() const { return m_backendName; }
    bool isWorking() const { return m_pending > 0; }

signals:
    void frameChanged();
    void failed(const QString& message);

private:
    void post(std::function<void()> work);

    EngineOptions m_options;
    std::shared_ptr<const LabFrame> m_frame;
    QString m_backendName;
    bool m_isPlaying = true;
    int m_pending = 0;
    std::shared_ptr<Backend> m_backend; // these two are the thread's alone
    std::optional<TracedFlow> m_flow;
    TaskThread m_thread;
};

} // namespace driftmap
