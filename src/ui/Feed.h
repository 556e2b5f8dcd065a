// A live forecast, as the GUI thread sees it.
#pragma once

#include "compute/LiveForecast.h"
#include "ui/BackgroundJob.h"

namespace driftmap {

class Feed : public QObject {
    Q_OBJECT

public:
    explicit Feed(EngineOptions engine);

    /// Does nothing if that is what was asked last, unless it was stopped or refused.
    void ask(std::shared_ptr<const FieldSource> source, Scenario scenario, Questions questions,
             Seconds elapsed);
    void stop();
    void clear();
    void watch(std::optional<Node> node) { m_forecast.watch(node); }

    const std::shared_ptr<const Frame>& frame() const { return m_frame; }
    const LiveRequest& accepted() const { return m_accepted; } ///< that the frame is of

    /// Whether the frame is of the latest request, though perhaps with only some of its particles.
    bool isCurrent() const { return m_isCurrent; }
    bool isWorking() const {
        return m_wanted.source && !m_isStopped && !(m_isCurrent && m_frame->isSharp());
    }

signals:
    void received(const driftmap::LiveRequest& before);
    void refused(const QString& message); ///< the latest request
    void probed(driftmap::Node node, driftmap::Share share);

private:
    LiveForecast::Listener listener();

    LiveRequest m_wanted;
    LiveRequest m_accepted;
    std::shared_ptr<const Frame> m_frame;
    bool m_isCurrent = false;
    bool m_isStopped = false;
    LiveForecast m_forecast;
};

} // namespace driftmap
