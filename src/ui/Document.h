// What the window works on: the data, the scenario, the time shown, and the latest frame.
#pragma once

#include "compute/LiveForecast.h"
#include "io/OpenOptions.h"

#include <QObject>

namespace driftmap {

struct EngineOptions {
    BackendChoice backend = BackendChoice::Auto;
    CacheOptions cache = {};
    bool allowGaps = false;
};

/// No call waits for the disk or for a forecast. A change that fails is undone, with a message.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(EngineOptions engine, QObject* parent = nullptr);
    ~Document() override;

    /// Opens the demo sea if `data` is empty.
    void open(std::vector<std::string> data, OpenOptions options = {});
    const std::vector<std::string>& data() const { return m_data; } ///< as last asked for
    const OpenOptions& openOptions() const { return m_options; }
    void adopt(std::shared_ptr<const FieldSource> source);

    const Scenario& scenario() const { return m_wanted.scenario; }
    void setScenario(Scenario scenario);

    /// Starts again from the release, with the seed here.
    void release(LonLat seed);

    Seconds elapsed() const { return m_wanted.elapsed; }
    void setElapsed(Seconds elapsed);

    /// Null until data have been opened.
    const std::shared_ptr<const Frame>& frame() const { return m_frame; }

    /// Whether the frame is of the latest request, though perhaps with only some of its particles.
    bool isCurrent() const { return m_isCurrent; }
    bool isFinished() const { return m_isCurrent && m_frame->isSharp() && !isOpening(); }
    bool isOpening() const { return m_opened != m_openings; }

    void watch(std::optional<Node> node) { m_forecast.watch(node); }

signals:
    void requested();
    void openingBegan();
    void openingFailed(const QString& message);
    void sourceChanged();
    void scenarioSettled(); ///< a new one was accepted, or a bad one undone
    void frameChanged();
    void released();
    void probed(driftmap::Node node, driftmap::Share share);
    void failed(const QString& message);

private:
    using Request = LiveForecast::Request;

    LiveForecast::Listener listener();
    void index(int number, const std::vector<std::string>& data, const OpenOptions& options);
    void send();
    void receive(const Request& request, std::shared_ptr<const Frame> frame);
    void refuse(const Request& request, const std::string& message);

    std::vector<std::string> m_data;
    OpenOptions m_options;
    bool m_allowGaps;
    Request m_wanted;
    Request m_accepted;
    std::shared_ptr<const Frame> m_frame;
    bool m_isCurrent = false;
    bool m_isReleasing = false;
    std::atomic<int> m_openings = 0;
    int m_opened = 0;
    LiveForecast m_forecast;
    TaskThread m_opener;
};

} // namespace driftmap
