#include "ui/Feed.h"

#include <utility>

namespace driftmap {
namespace {

bool asksTheSame(const LiveRequest& first, const LiveRequest& second) {
    return first.source == second.source && first.elapsed == second.elapsed &&
           first.scenario == second.scenario && first.questions == second.questions;
}

} // namespace

Feed::Feed(EngineOptions engine) : m_forecast(engine.backend, engine.cache, listener()) {}

LiveForecast::Listener Feed::listener() {
    const auto receive = [this](const LiveRequest& request,
                                const std::shared_ptr<const Frame>& frame) {
        if (!m_wanted.source)
            return;
        m_frame = frame;
        m_isCurrent =
            request.number == m_wanted.number &&
            frame->elapsed == std::clamp(request.elapsed, Seconds(0), frame->plan.duration);
        emit received(std::exchange(m_accepted, request));
    };
    const auto refuse = [this](const LiveRequest& request, const std::string& message) {
        if (request.number != m_wanted.number)
            return;
        // Going back to what is on the screen needs no more work, unless this cut that work short.
        const bool wasOnScreen = m_frame && asksTheSame(request, m_accepted);
        m_wanted = {request.number, m_accepted.source, m_accepted.scenario,
                    m_frame ? m_frame->elapsed : Seconds(0), m_accepted.questions};
        m_isCurrent = m_frame != nullptr;
        m_isStopped = wasOnScreen;
        if (m_frame && !wasOnScreen && !m_frame->isSharp()) {
            ++m_wanted.number;
            m_forecast.request(m_wanted);
        }
        emit refused(QString::fromStdString(message));
    };
    return {[=, this](const LiveRequest& request, const std::shared_ptr<const Frame>& frame) {
                QMetaObject::invokeMethod(this, [=] { receive(request, frame); });
            },
            [=, this](const LiveRequest& request, const std::string& message) {
                QMetaObject::invokeMethod(this, [=] { refuse(request, message); });
            },
            [this](Node node, Share share) {
                QMetaObject::invokeMethod(this, [this, node, share] { emit probed(node, share); });
            }};
}

void Feed::ask(std::shared_ptr<const FieldSource> source, Scenario scenario, Questions questions,
               Seconds elapsed) {
    LiveRequest request{m_wanted.number + 1, std::move(source), std::move(scenario), elapsed,
                        std::move(questions)};
    if (asksTheSame(request, m_wanted) && !m_isStopped)
        return;
    m_wanted = std::move(request);
    m_isCurrent = m_isStopped = false;
    m_forecast.request(m_wanted);
}

void Feed::stop() {
    m_isStopped = isWorking() || m_isStopped;
    m_forecast.stop();
}

void Feed::clear() {
    m_forecast.stop();
    m_wanted = {m_wanted.number + 1, nullptr, {}, {}};
    m_accepted = {};
    m_frame.reset();
    m_isCurrent = false;
}

} // namespace driftmap
