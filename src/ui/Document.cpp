#include "ui/Document.h"

#include "io/Dataset.h"
#include "io/DemoSea.h"
#include "io/Shorelines.h"

#include <algorithm>
#include <utility>

namespace driftmap {
namespace {

const EngineOptions forFiles{BackendChoice::Cpu};

} // namespace

Document::Document(EngineOptions engine, QObject* parent)
    : QObject(parent), m_engine(engine), m_analyses(engine), m_opening(forFiles),
      m_reading(forFiles), m_readingShorelines(forFiles), m_readingOverlay(forFiles),
      m_writing(engine), m_jobs{&m_writing,           &m_opening,        &m_reading,
                                &m_readingShorelines, &m_readingOverlay, m_analyses.jobs()[0],
                                m_analyses.jobs()[1]},
      m_feed(engine), m_other(engine) {
    for (const BackgroundJob* job : m_jobs)
        connect(job, &BackgroundJob::failed, this, &Document::failed);
    connect(&m_opening, &BackgroundJob::failed, this, &Document::openingFailed);
    connect(&m_readingOverlay, &BackgroundJob::failed, this, [this] {
        Work without = work();
        without.style.overlay.clear();
        m_edition.history.amend(without);
        loadLinework();
        emit workChanged();
    });
    connect(&m_analyses, &Analyses::changed, this, &Document::marksChanged);
    connect(&m_feed, &Feed::received, this, &Document::receive);
    connect(&m_feed, &Feed::refused, this, &Document::refuse);
    connect(&m_feed, &Feed::probed, this, &Document::probed);
    connect(&m_other, &Feed::refused, this, &Document::refuseOther);
    connect(&m_other, &Feed::received, this, [this](const LiveRequest& before) {
        compare();
        if (before.scenario != m_other.accepted().scenario && frame())
            emit scenarioSettled();
        emit marksChanged();
    });
}

Document::~Document() = default;

void Document::open(std::vector<std::string> data, OpenOptions options) {
    m_data = std::move(data);
    m_options = std::move(options);
    m_opening.start(
        tr("Opening"), nullptr, [this, asked = m_data, how = m_options](const Engine& engine) {
            std::shared_ptr<const FieldSource> preview;
            const OpenProgress progress{[&] { engine.progress(0); },
                                        [&](const std::shared_ptr<const FieldSource>& part) {
                                            preview = part;
                                            m_opening.deliver([this, part] { adopt(part); });
                                        }};
            const auto source = asked.empty() ? std::make_shared<const DemoSea>(smallDemo)
                                              : openDataset(asked, how, progress);
            return [this, source, preview] {
                if (!preview || m_edition.source != preview)
                    return adopt(source);
                m_edition.source = source; // the seed that was set meanwhile stays
                send();
            };
        });
    emit openingBegan();
}

void Document::open(const Project& project, const std::filesystem::path& file, bool isSaved) {
    m_data = project.data.paths;
    static_cast<DataOrigin&>(m_options) = project.data;
    m_opening.start(tr("Opening"), nullptr,
                    [=, this, chunkBytes = m_options.chunkCacheBytes](const Engine& engine) {
                        return [=, this, opened = openProject(project, chunkBytes, [&] {
                                             engine.progress(0);
                                         })] {
                            begin({opened.source,
                                   History(opened.work),
                                   isSaved ? std::optional(opened.work) : std::nullopt,
                                   file,
                                   project.camera,
                                   {}},
                                  project.elapsed.value_or(Seconds(INFINITY)));
                        };
                    });
    emit openingBegan();
}

void Document::adopt(std::shared_ptr<const FieldSource> source) {
    Work fresh;
    fresh.scenario.allowGaps = m_engine.allowGaps;
    fresh.style = Style::forWindow(source->catalog());
    fresh.style[LayerKind::Shorelines].isVisible =
        fresh.style.shows(LayerKind::Shorelines) && hasShorelines();
    begin({std::move(source), History(fresh), fresh, {}, {}, {}}, {});
}

void Document::begin(Edition edition, Seconds elapsed) {
    if (!m_before)
        m_before = std::move(m_edition);
    m_edition = std::move(edition);
    m_elapsed = elapsed;
    m_editsOther = m_isReleasing = false;
    m_other.clear();
    m_reading.cancel();
    apply();
}

void Document::edit(const std::function<void(Work&)>& change, int gesture) {
    Work changed = work();
    change(changed);
    changed.questions.map = possibleOf(changed.questions, changed.scenario).map;
    if (!m_edition.source || changed == work())
        return;
    m_edition.history.record(std::move(changed), gesture);
    apply();
}

void Document::setScenario(const Scenario& scenario, int gesture) {
    edit([&](Work& work) { work.scenario = scenario; }, gesture);
}

void Document::undo() {
    m_edition.history.undo();
    apply();
}

void Document::redo() {
    m_edition.history.redo();
    apply();
}

void Document::release(const std::vector<Shape>& seeds) {
    m_elapsed = {};
    m_isReleasing = true;
    edit([&](Work& work) { work.scenario.seeds = seeds; });
    send();
}

void Document::setEditsOther(bool editsOther) {
    m_editsOther = editsOther;
    if (frame())
        emit scenarioSettled();
}

void Document::setElapsed(Seconds elapsed) {
    if (!frame() || m_before)
        return;
    m_elapsed = std::clamp(elapsed, Seconds(0), frame()->plan.duration);
    send();
}

void Document::apply() {
    send();
    analyse();
    compare();
    loadLinework();
    emit edited();
    emit workChanged();
}

void Document::send() {
    if (!m_edition.source)
        return;
    const Questions asked = work().asked();
    m_feed.ask(m_edition.source, scenario(), possibleOf(asked, scenario()), m_elapsed);
    if (work().comparison)
        m_other.ask(m_edition.source, work().otherScenario(),
                    possibleOf(asked, work().comparison->scenario),
                    m_elapsed + work().comparison->later);
    else
        m_other.clear();
    emit requested();
}

void Document::analyse() {
    if (frame() && m_feed.accepted().source == m_edition.source)
        m_analyses.update(
            {m_edition.source, m_feed.accepted().scenario, work().regions, work().drifters});
}

void Document::compare() {
    const bool hasBoth = frame() && m_other.frame() && frame()->source == m_other.frame()->source;
    m_difference = hasBoth ? differenceFor(work(), *frame(), *m_other.frame()) : nullptr;
}

void Document::loadLinework() {
    const auto keepIn = [this](std::shared_ptr<const Linework>& place,
                               const std::shared_ptr<const Linework>& lines) {
        return [this, &place, lines] {
            place = lines;
            emit marksChanged();
        };
    };
    if (work().style.shows(LayerKind::Shorelines) && hasShorelines() && !m_shorelines &&
        !m_readingShorelines.isRunning())
        m_readingShorelines.start(tr("Reading"), nullptr, [=, this](const Engine&) {
            return keepIn(m_shorelines, loadShorelines());
        });
    if (std::exchange(m_overlayPath, work().style.overlay) == m_overlayPath)
        return;
    m_overlay.reset();
    m_readingOverlay.cancel();
    if (!m_overlayPath.empty())
        m_readingOverlay.start(tr("Reading"), nullptr,
                               [=, this, path = m_overlayPath](const Engine&) {
                                   return keepIn(m_overlay, loadOverlay(path));
                               });
}

void Document::receive(const LiveRequest& before) {
    const LiveRequest& now = m_feed.accepted();
    if (m_feed.isCurrent()) {
        m_elapsed = frame()->elapsed;
        m_acceptedStyle = work().style;
    }
    if (now.source == m_edition.source)
        m_before.reset();
    compare();
    if (before.source != now.source)
        emit sourceChanged(m_edition.camera);
    if (before.source != now.source || before.scenario != now.scenario ||
        before.questions != now.questions) {
        analyse();
        emit scenarioSettled();
    }
    emit frameChanged();
    if (m_feed.isCurrent() && std::exchange(m_isReleasing, false))
        emit released();
}

void Document::refuse(const QString& message) {
    m_isReleasing = false;
    if (m_before)
        m_edition = *std::exchange(m_before, std::nullopt);
    if (frame()) {
        const LiveRequest& accepted = m_feed.accepted();
        m_edition.source = accepted.source;
        m_elapsed = frame()->elapsed;
        Work restored = work();
        restored.scenario = accepted.scenario;
        if (possibleOf(restored.asked(), restored.scenario) != accepted.questions) {
            restored.questions = accepted.questions;
            restored.questions.looks = {};
            restored.style = m_acceptedStyle;
        }
        m_edition.history.amend(restored);
        if (work().comparison)
            m_other.ask(m_edition.source, work().otherScenario(),
                        possibleOf(work().asked(), work().comparison->scenario),
                        m_elapsed + work().comparison->later);
        emit workChanged();
        emit scenarioSettled();
    }
    emit failed(message);
}

void Document::refuseOther(const QString& message) {
    Work restored = work();
    if (!restored.comparison || !frame())
        return;
    // If it was a shared seed that failed, the two must part, or they would seem to be one release.
    if (m_other.frame()) {
        restored.comparison->scenario = m_other.accepted().scenario;
        restored.comparison->sharesSeeds =
            restored.comparison->sharesSeeds &&
            m_other.accepted().scenario.seeds == m_feed.accepted().scenario.seeds;
    } else {
        restored.comparison.reset();
    }
    m_edition.history.amend(restored);
    emit workChanged();
    emit scenarioSettled();
    emit failed(message);
}

Picture Document::picture() const {
    const bool hasOther = m_other.frame() && frame() &&
                          m_other.frame()->source == frame()->source && work().comparison;
    return {frame(),
            {scenario().seeds,
             work().regions,
             questions().probe,
             {},
             m_analyses.skill().result,
             m_shorelines,
             m_overlay},
            work().style,
            hasOther ? m_other.frame() : nullptr,
            m_difference};
}

void Document::addForcing(Role role, const std::vector<std::string>& data) {
    if (data.empty())
        return;
    m_reading.start(tr("Opening"), nullptr, [this, role, data](const Engine& engine) {
        return [this, role,
                source = openDataset(data, {{}, role}, {[&] { engine.progress(0); }, {}})] {
            edit([&](Work& work) {
                (role == Role::Wind ? editedIn(work).wind : editedIn(work).stokes) = source;
            });
        };
    });
}

void Document::read(const std::filesystem::path& path,
                    const std::function<std::function<void()>()>& work) {
    m_edition.imported.insert(path);
    m_reading.start(tr("Reading"), nullptr, [work](const Engine&) { return work(); });
}

void Document::write(std::shared_ptr<const FieldSource> source,
                     const std::function<void(const Engine&, PendingFiles&)>& work) {
    if (m_writing.isRunning()) {
        emit failed(tr(
            "Another file is still being written. Wait for it, or cancel it, and then try again."));
        return;
    }
    m_writing.start(tr("Writing"), std::move(source), [work](const Engine& engine) {
        PendingFiles files;
        work(engine, files);
        engine.progress(1);
        files.commit();
        return nullptr;
    });
}

std::vector<std::filesystem::path> Document::otherInputs() const {
    std::vector<std::filesystem::path> paths(m_edition.imported.begin(), m_edition.imported.end());
    paths.insert(paths.end(), {work().drifters, work().style.overlay, file()});
    std::erase(paths, std::filesystem::path());
    return paths;
}

void Document::markSaved(const std::filesystem::path& file) {
    m_edition.file = file;
    m_edition.saved = work();
    emit workChanged();
}

std::optional<Document::Activity> Document::activity() const {
    for (const BackgroundJob* job : m_jobs) {
        if (job->isRunning())
            return Activity{job->title(),
                            job->progress() > 0 ? std::optional(job->progress()) : std::nullopt};
    }
    for (const Feed* feed : {&m_feed, &m_other}) {
        if (feed->isWorking())
            return Activity{tr("Computing"), feed->frame() && !feed->frame()->isSharp()
                                                 ? std::optional(feed->frame()->done)
                                                 : std::nullopt};
    }
    return std::nullopt;
}

void Document::cancel() {
    if (const auto running = std::ranges::find_if(m_jobs, &BackgroundJob::isRunning);
        running != m_jobs.end())
        return (*running)->cancel();
    m_feed.stop();
    m_other.stop();
    emit cancelled();
}

} // namespace driftmap
