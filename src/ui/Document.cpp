#include "ui/Document.h"

#include "io/Dataset.h"
#include "io/DemoSea.h"

#include <algorithm>
#include <utility>

namespace driftmap {

Document::Document(EngineOptions engine, QObject* parent)
    : QObject(parent), m_allowGaps(engine.allowGaps), m_analyses(engine),
      m_reading({BackendChoice::Cpu}), m_writing(engine),
      m_forecast(engine.backend, engine.cache, listener()) {
    for (const BackgroundJob* job : jobs())
        connect(job, &BackgroundJob::failed, this, &Document::failed);
    connect(this, &Document::scenarioSettled, this, &Document::analyse);
}

Document::~Document() {
    ++m_openings;
}

LiveForecast::Listener Document::listener() {
    return {
        [this](const Request& request, const std::shared_ptr<const Frame>& frame) {
            QMetaObject::invokeMethod(this, [this, request, frame] { receive(request, frame); });
        },
        [this](const Request& request, const std::string& message) {
            QMetaObject::invokeMethod(this, [this, request, message] { refuse(request, message); });
        },
        [this](Node node, Share share) {
            QMetaObject::invokeMethod(this, [this, node, share] { emit probed(node, share); });
        }};
}

void Document::open(std::vector<std::string> data, OpenOptions options) {
    m_data = std::move(data);
    m_options = std::move(options);
    m_opener.post([this, number = ++m_openings, asked = m_data, how = m_options] {
        index(number, asked, how);
    });
    emit openingBegan();
}

/// On the opener's thread.
void Document::index(int number, const std::vector<std::string>& data, const OpenOptions& options) {
    const auto deliver = [this, number](auto action) {
        QMetaObject::invokeMethod(this, [this, number, action] {
            if (number == m_openings)
                action();
        });
    };
    struct Superseded {};
    std::shared_ptr<const FieldSource> preview;
    const OpenProgress progress{[&] {
                                    if (number != m_openings)
                                        throw Superseded();
                                },
                                [&](const std::shared_ptr<const FieldSource>& part) {
                                    preview = part;
                                    deliver([this, part] { adopt(part); });
                                }};
    try {
        const auto source = data.empty() ? std::make_shared<const DemoSea>(smallDemo)
                                         : openDataset(data, options, progress);
        deliver([this, number, source, preview] {
            m_opened = number;
            if (preview && m_wanted.source == preview) { // the seed that was set meanwhile stays
                m_wanted.source = source;
                send();
            } else {
                adopt(source);
            }
        });
    } catch (const Superseded&) {
        return;
    } catch (const std::exception& error) {
        deliver([this, number, message = QString::fromUtf8(error.what())] {
            m_opened = number;
            emit openingFailed(message);
            emit failed(message);
        });
    }
}

void Document::adopt(std::shared_ptr<const FieldSource> source) {
    m_wanted = {m_wanted.number, std::move(source), {}, {}};
    m_wanted.scenario.allowGaps = m_allowGaps;
    m_regions.clear();
    m_drifters.clear();
    m_imported.clear();
    send();
}

void Document::ask(Scenario scenario, Questions questions) {
    Plan method;
    method.method = scenario.method;
    method.backward = scenario.backward;
    if (!isStretching(questions.map) && !mapsOf(method).contains(questions.map))
        questions.map = MapKind::Probability;
    if (scenario == m_wanted.scenario && questions == m_wanted.questions)
        return;
    m_wanted.scenario = std::move(scenario);
    m_wanted.questions = std::move(questions);
    send();
}

void Document::setProbe(std::optional<Shape> probe) {
    m_wanted.questions.probe = std::move(probe);
    send();
}

void Document::addForcing(Role role, const std::vector<std::string>& data) {
    if (data.empty())
        return;
    m_reading.start(tr("Opening"), nullptr, [this, role, data](const Engine& engine) {
        return [this, role,
                source = openDataset(data, {.role = role}, {[&] { engine.progress(0); }, {}})] {
            Scenario changed = scenario();
            (role == Role::Wind ? changed.wind : changed.stokes) = source;
            setScenario(changed);
        };
    });
}

void Document::setRegions(std::vector<Shape> regions) {
    m_regions = std::move(regions);
    analyse();
}

void Document::setDrifters(std::filesystem::path path) {
    m_drifters.clear();
    analyse(); // so that a file that has been mended is read again
    m_drifters = std::move(path);
    analyse();
}

void Document::analyse() {
    if (m_frame && m_accepted.source == m_wanted.source)
        m_analyses.update({m_accepted.source, m_accepted.scenario, m_regions, m_drifters});
}

void Document::read(const std::filesystem::path& path,
                    const std::function<std::function<void()>()>& work) {
    m_imported.insert(path);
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
    std::vector<std::filesystem::path> paths(m_imported.begin(), m_imported.end());
    if (!m_drifters.empty())
        paths.push_back(m_drifters);
    return paths;
}

std::vector<BackgroundJob*> Document::jobs() {
    return {&m_writing, &m_reading, m_analyses.jobs()[0], m_analyses.jobs()[1]};
}

void Document::release(std::vector<Shape> seeds) {
    m_wanted.scenario.seeds = std::move(seeds);
    m_wanted.elapsed = {};
    m_isReleasing = true;
    send();
}

void Document::setElapsed(Seconds elapsed) {
    if (!m_frame)
        return;
    elapsed = std::clamp(elapsed, Seconds(0), m_frame->plan.duration);
    if (elapsed == m_wanted.elapsed)
        return;
    m_wanted.elapsed = elapsed;
    send();
}

void Document::send() {
    if (!m_wanted.source)
        return;
    ++m_wanted.number;
    m_isCurrent = false;
    m_forecast.request(m_wanted);
    emit requested();
}

void Document::receive(const Request& request, std::shared_ptr<const Frame> frame) {
    const Request before = std::exchange(m_accepted, request);
    m_frame = std::move(frame);
    const bool isLatest = request.number == m_wanted.number;
    if (isLatest)
        m_wanted.elapsed = std::min(m_wanted.elapsed, m_frame->plan.duration);
    m_isCurrent = isLatest && m_frame->elapsed == m_wanted.elapsed;
    if (before.source != request.source)
        emit sourceChanged();
    if (before.source != request.source || before.scenario != request.scenario ||
        before.questions != request.questions)
        emit scenarioSettled();
    emit frameChanged();
    if (isLatest && std::exchange(m_isReleasing, false))
        emit released();
}

void Document::refuse(const Request& request, const std::string& message) {
    if (request.number != m_wanted.number)
        return;
    const bool wasOnScreen =
        m_frame && request.source == m_accepted.source && request.scenario == m_accepted.scenario &&
        request.questions == m_accepted.questions && request.elapsed == m_frame->elapsed;
    m_wanted = {request.number, m_accepted.source, m_accepted.scenario,
                m_frame ? m_frame->elapsed : Seconds(0), m_accepted.questions};
    m_isReleasing = false;
    m_isCurrent = m_frame != nullptr;
    if (m_frame) {
        if (!wasOnScreen && !m_frame->isSharp())
            send(); // the failed request interrupted it
        emit scenarioSettled();
    }
    emit failed(QString::fromStdString(message));
}

} // namespace driftmap
