#include "ui/Document.h"

#include "io/Dataset.h"
#include "io/DemoSea.h"

#include <algorithm>
#include <utility>

namespace driftmap {

Document::Document(EngineOptions engine, QObject* parent)
    : QObject(parent), m_allowGaps(engine.allowGaps),
      m_forecast(engine.backend, engine.cache, listener()) {}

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
    send();
}

void Document::setScenario(Scenario scenario) {
    if (scenario == m_wanted.scenario)
        return;
    m_wanted.scenario = std::move(scenario);
    send();
}

void Document::release(LonLat seed) {
    m_wanted.scenario.seeds = {seed};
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
    if (before.source != request.source || before.scenario != request.scenario)
        emit scenarioSettled();
    emit frameChanged();
    if (isLatest && std::exchange(m_isReleasing, false))
        emit released();
}

void Document::refuse(const Request& request, const std::string& message) {
    if (request.number != m_wanted.number)
        return;
    const bool wasOnScreen = m_frame && request.source == m_accepted.source &&
                             request.scenario == m_accepted.scenario &&
                             request.elapsed == m_frame->elapsed;
    m_wanted = {request.number, m_accepted.source, m_accepted.scenario,
                m_frame ? m_frame->elapsed : Seconds(0)};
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
