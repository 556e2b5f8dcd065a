// What the window works on: the data, the work and its history, the time shown, and the latest
// frames.
#pragma once

#include "io/output/PendingFiles.h"
#include "jobs/Figures.h"
#include "ui/Analyses.h"
#include "ui/Feed.h"
#include "ui/History.h"

namespace driftmap {

/// No call waits for the disk or for a forecast. A change that fails is undone, with a message.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(EngineOptions engine, QObject* parent = nullptr);
    ~Document() override;

    /// Opens the demo sea if `data` is empty.
    void open(std::vector<std::string> data, OpenOptions options = {});

    /// `file` is where it is saved. `isSaved` says whether that holds it as it is.
    void open(const Project& project, const std::filesystem::path& file, bool isSaved);
    const std::vector<std::string>& data() const { return m_data; } ///< as last asked for
    const OpenOptions& openOptions() const { return m_options; }
    void adopt(std::shared_ptr<const FieldSource> source);

    const EngineOptions& engineOptions() const { return m_engine; }

    const Work& work() const { return m_edition.history.now(); }
    const Scenario& scenario() const { return work().scenario; }
    const Questions& questions() const { return work().questions; }

    /// One step of undo, or part of the one before if that has the same `gesture`.
    void edit(const std::function<void(Work&)>& change, int gesture = 0);
    int newGesture() { return ++m_gestures; }
    void setScenario(const Scenario& scenario, int gesture = 0);
    const History& history() const { return m_edition.history; }
    void undo();
    void redo();

    /// Starts again from the release, with these seeds.
    void release(const std::vector<Shape>& seeds);

    // The settings panel edits the comparison's scenario while that is chosen.
    bool editsOther() const { return m_editsOther && work().comparison; }
    void setEditsOther(bool editsOther);
    Scenario& editedIn(Work& work) const {
        return editsOther() ? work.comparison->scenario : work.scenario;
    }
    const Scenario& editedScenario() const {
        return editsOther() ? work().comparison->scenario : scenario();
    }
    const Frame& editedFrame() const {
        return editsOther() && m_other.frame() ? *m_other.frame() : *frame();
    }

    /// Opens wind or Stokes drift, and adds it to the scenario that is being edited.
    void addForcing(Role role, const std::vector<std::string>& data);
    const Analyses& analyses() const { return m_analyses; }

    /// Reads a file in the background. `work` returns what to do then.
    void read(const std::filesystem::path& path,
              const std::function<std::function<void()>()>& work);

    /// Writes files in the background. They appear only if `work` ends well.
    void write(std::shared_ptr<const FieldSource> source,
               const std::function<void(const Engine&, PendingFiles&)>& work);

    /// The files read besides velocities, which no output may replace.
    std::vector<std::filesystem::path> otherInputs() const;

    const std::filesystem::path& file() const { return m_edition.file; } ///< of the project, if any
    bool isModified() const { return frame() && m_edition.saved != work(); }
    void markSaved(const std::filesystem::path& file);

    Seconds elapsed() const { return m_elapsed; }
    void setElapsed(Seconds elapsed);

    /// Null until data have been opened.
    const std::shared_ptr<const Frame>& frame() const { return m_feed.frame(); }
    Picture picture() const;

    /// Whether the frames are of the latest requests, though perhaps with only some of their
    /// particles.
    bool isCurrent() const {
        return m_feed.isCurrent() && (!work().comparison || m_other.isCurrent());
    }
    bool isWriting() const { return m_writing.isRunning(); }

    /// While it is so, the work is of new data and the frame of the old.
    bool isChangingData() const { return m_before.has_value(); }
    bool isFinished() const { return frame() && !activity(); }

    struct Activity {
        QString title;
        std::optional<double> done;
    };

    /// The foremost work in hand, which is the one that `cancel` stops.
    std::optional<Activity> activity() const;
    void cancel();

    void watch(std::optional<Node> node) { m_feed.watch(node); }

signals:
    void requested();
    void openingBegan();
    void openingFailed(const QString& message);
    void sourceChanged(std::optional<driftmap::Camera> camera);
    void edited(); ///< by the user, and not by a refusal
    void workChanged();
    void scenarioSettled(); ///< it or the questions were accepted, or a bad one undone
    void frameChanged();
    void marksChanged();
    void released();
    void cancelled();
    void probed(driftmap::Node node, driftmap::Share share);
    void failed(const QString& message);

private:
    /// All that goes with one opening of data.
    struct Edition {
        std::shared_ptr<const FieldSource> source;
        History history;
        std::optional<Work> saved;
        std::filesystem::path file;
        std::optional<Camera> camera;
        std::set<std::filesystem::path> imported;
    };

    void begin(Edition edition, Seconds elapsed);
    void apply();
    void send();
    void analyse();
    void loadLinework();
    void receive(const LiveRequest& before);
    void refuse(const QString& message);
    void refuseOther(const QString& message);
    void compare();

    std::vector<std::string> m_data;
    OpenOptions m_options;
    EngineOptions m_engine;
    Edition m_edition;
    std::optional<Edition> m_before; ///< to go back to, until the new data have given a frame
    Seconds m_elapsed{};
    int m_gestures = 0;
    bool m_isReleasing = false;
    bool m_editsOther = false;
    Style m_acceptedStyle;
    std::shared_ptr<const ShownMap> m_difference;
    std::shared_ptr<const Linework> m_shorelines;
    std::shared_ptr<const Linework> m_overlay;
    std::filesystem::path m_overlayPath;
    Analyses m_analyses;
    BackgroundJob m_opening;
    BackgroundJob m_reading;
    BackgroundJob m_readingShorelines;
    BackgroundJob m_readingOverlay;
    BackgroundJob m_writing;
    std::vector<BackgroundJob*> m_jobs; ///< the foremost first
    Feed m_feed;
    Feed m_other;
};

} // namespace driftmap
