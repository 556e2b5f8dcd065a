// What the window works on: the data, the scenario, the time shown, and the latest frame.
#pragma once

#include "compute/LiveForecast.h"
#include "io/OpenOptions.h"
#include "io/output/PendingFiles.h"
#include "ui/Analyses.h"

namespace driftmap {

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
    const Questions& questions() const { return m_wanted.questions; }
    void ask(Scenario scenario, Questions questions);
    void setScenario(Scenario scenario) { ask(std::move(scenario), questions()); }
    void setQuestions(Questions questions) { ask(scenario(), std::move(questions)); }

    void setProbe(std::optional<Shape> probe);

    /// Starts again from the release, with these seeds.
    void release(std::vector<Shape> seeds);

    /// Opens wind or Stokes drift, and adds it to the scenario.
    void addForcing(Role role, const std::vector<std::string>& data);

    const std::vector<Shape>& regions() const { return m_regions; }
    void setRegions(std::vector<Shape> regions);
    const std::filesystem::path& drifters() const { return m_drifters; }
    void setDrifters(std::filesystem::path path);
    const Analyses& analyses() const { return m_analyses; }

    /// Reads a file in the background. `work` returns what to do then.
    void read(const std::filesystem::path& path,
              const std::function<std::function<void()>()>& work);

    /// Writes files in the background. They appear only if `work` ends well.
    void write(std::shared_ptr<const FieldSource> source,
               const std::function<void(const Engine&, PendingFiles&)>& work);

    /// The files read besides velocities, which no output may replace.
    std::vector<std::filesystem::path> otherInputs() const;
    std::vector<BackgroundJob*> jobs();

    Seconds elapsed() const { return m_wanted.elapsed; }
    void setElapsed(Seconds elapsed);

    /// Null until data have been opened.
    const std::shared_ptr<const Frame>& frame() const { return m_frame; }

    /// Whether the frame is of the latest request, though perhaps with only some of its particles.
    bool isCurrent() const { return m_isCurrent; }
    bool isFinished() const {
        return m_isCurrent && m_frame->isSharp() && !isOpening() && !m_analyses.isRunning() &&
               !m_reading.isRunning() && !m_writing.isRunning();
    }
    bool isOpening() const { return m_opened != m_openings; }

    void watch(std::optional<Node> node) { m_forecast.watch(node); }

signals:
    void requested();
    void openingBegan();
    void openingFailed(const QString& message);
    void sourceChanged();
    void scenarioSettled(); ///< it or the questions were accepted, or a bad one undone
    void frameChanged();
    void released();
    void probed(driftmap::Node node, driftmap::Share share);
    void failed(const QString& message);

private:
    using Request = LiveForecast::Request;

    LiveForecast::Listener listener();
    void index(int number, const std::vector<std::string>& data, const OpenOptions& options);
    void send();
    void analyse();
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
    std::vector<Shape> m_regions;
    std::filesystem::path m_drifters;
    std::set<std::filesystem::path> m_imported;
    Analyses m_analyses;
    BackgroundJob m_reading;
    BackgroundJob m_writing;
    LiveForecast m_forecast;
    TaskThread m_opener;
};

} // namespace driftmap
