#include "compute/LiveForecast.h"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

namespace driftmap {
namespace {

using namespace std::chrono_literals;

constexpr auto firstAnswerWithin = 15ms;
constexpr auto laterAnswersEvery = 120ms;
constexpr auto progressEvery = 200ms; // for earlier times, which would flicker if shown sooner

} // namespace

class LiveForecast::Asker final : public Audience {
public:
    Asker(LiveForecast& forecast, const Request& request)
        : m_forecast(forecast), m_request(request) {}

    void show(std::shared_ptr<const Frame> frame) override {
        m_forecast.m_listener.frameReady(m_request, std::move(frame));
        m_hasSeen = true;
        m_since = Clock::now();
    }
    bool wantsAnswer() const override {
        return Clock::now() - m_since > (m_hasSeen ? laterAnswersEvery : firstAnswerWithin);
    }
    bool wantsProgress() const override { return Clock::now() - m_since > progressEvery; }
    bool hasLeft() const override { return m_hasSeen && m_forecast.isSuperseded(); }

private:
    using Clock = std::chrono::steady_clock;

    LiveForecast& m_forecast;
    const Request& m_request;
    Clock::time_point m_since = Clock::now();
    bool m_hasSeen = false;
};

LiveForecast::LiveForecast(BackendChoice backend, CacheOptions options, Listener listener)
    : m_choice(backend), m_options(options), m_listener(std::move(listener)) {
    // Drawing comes first. On Linux this is for the one thread, and for those that it starts.
    m_thread.post([] { setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 3); });
}

LiveForecast::~LiveForecast() {
    stop();
}

void LiveForecast::stop() {
    const std::scoped_lock lock(m_mutex);
    m_pending.reset();
    m_isStopped = true;
}

void LiveForecast::request(Request request) {
    const std::scoped_lock lock(m_mutex);
    m_pending = std::move(request);
    m_isStopped = false;
    m_thread.post([this] { serve(); });
}

void LiveForecast::watch(std::optional<Node> node) {
    const std::scoped_lock lock(m_mutex);
    m_watched = node;
    m_thread.post([this, node] {
        std::unique_lock stillLock(m_mutex);
        const bool isLatest = m_watched == node && !m_pending;
        stillLock.unlock();
        if (isLatest)
            report();
    });
}

bool LiveForecast::isSuperseded() {
    const std::scoped_lock lock(m_mutex);
    return m_pending || m_isStopped;
}

void LiveForecast::serve() {
    std::unique_lock lock(m_mutex);
    const std::optional<Request> request = std::exchange(m_pending, std::nullopt);
    lock.unlock();
    if (!request)
        return;
    try {
        Asker asker(*this, *request);
        if (!m_session)
            m_session.emplace(makeBackend(m_choice, m_options.threads), m_options);
        m_session->answer(*request, asker);
        report();
    } catch (const std::exception& error) {
        m_listener.failed(*request, error.what());
    }
}

void LiveForecast::report() {
    std::unique_lock lock(m_mutex);
    const std::optional<Node> node = m_watched;
    lock.unlock();
    if (!node || !m_session)
        return;
    if (const auto share = m_session->probe(*node))
        m_listener.probed(*node, *share);
}

} // namespace driftmap
