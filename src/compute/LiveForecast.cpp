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
    m_options.replays = true;
    // Drawing comes first. On Linux this is for the one thread, and for those that it starts.
    m_thread.post([] { setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 3); });
}

LiveForecast::~LiveForecast() {
    const std::scoped_lock lock(m_mutex);
    m_pending.reset();
    m_closing = true;
}

void LiveForecast::request(Request request) {
    const std::scoped_lock lock(m_mutex);
    m_pending = std::move(request);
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
    return m_pending || m_closing;
}

void LiveForecast::serve() {
    std::unique_lock lock(m_mutex);
    const std::optional<Request> request = std::exchange(m_pending, std::nullopt);
    lock.unlock();
    if (!request)
        return;
    try {
        answer(*request);
    } catch (const std::exception& error) {
        m_stretching.reset(); // these may have stopped part-way through a span
        if (m_scenario == request->scenario)
            m_run.reset();
        m_listener.failed(*request, error.what());
    }
}

void LiveForecast::prepare(const Request& request) {
    const bool sameSource = m_fields && m_fields->cache->source() == request.source;
    if (sameSource && m_run && m_scenario == request.scenario)
        return;
    if (!m_backend)
        m_backend = makeBackend(m_choice, m_options.threads);
    Plan plan = makePlan(request.scenario, request.source->catalog(), m_backend->usualParticles());
    const Plan& advected = plan.isTransfer() ? advectionOf(plan) : plan;
    if (!sameSource || !m_fields->cache->serves(advected)) {
        m_run.reset(); // frees the old regions before the budget for the new ones is set
        m_stretching.reset();
        m_fields.reset();
        m_fields = std::make_unique<LiveFields>(
            std::make_shared<FieldCache>(request.source, m_backend, advected, m_options));
    }
    const Seconds duration = plan.duration;
    if (m_scenario.method == Method::Transfer)
        m_run.reset(); // its matrices may be about to go
    if (plan.isTransfer()) {
        m_run = liveTransfer(std::move(plan), request.scenario, *m_fields);
    } else {
        m_fields->transfer.reset();
        m_run = liveParticles(std::move(plan), *m_fields);
    }
    m_scenario = request.scenario;
    m_duration = duration;
}

/// Nothing if the asker leaves first.
std::optional<Answers> LiveForecast::stretchingFor(const Request& request, Asker& asker) {
    const MapKind kind = request.questions.map;
    if (!isStretching(kind))
        return Answers();
    if (const Scenario wanted = withoutRelease(request.scenario);
        !m_stretching || m_stretched != wanted) {
        Plan plan = stretchingPlan(wanted, request.source->catalog());
        const auto cache =
            m_fields->cache->serves(plan) ? m_fields->cache : m_fields->cache->companionFor(plan);
        m_stretchingMap.reset();
        m_stretching.reset();
        m_stretching = std::make_unique<Stretching>(std::move(plan), cache);
        m_stretched = wanted;
    }
    while (!m_stretching->isDone()) {
        m_stretching->step();
        m_backend->finish();
        if (!m_stretching->isDone() && asker.wantsProgress())
            m_run->answer(std::clamp(request.elapsed, Seconds(0), m_duration), request.questions,
                          {nullptr, nullptr, m_stretching->progress()}, asker);
        if (asker.hasLeft())
            return std::nullopt;
    }
    if (!m_stretchingMap || m_stretchingMap->kind != kind)
        m_stretchingMap = std::make_shared<const ShownMap>(kind, m_stretching->map(kind));
    return Answers{m_stretchingMap, nullptr};
}

void LiveForecast::answer(const Request& request) {
    Asker asker(*this, request);
    prepare(request);
    m_isSettled = false;
    if (const auto others = stretchingFor(request, asker))
        m_isSettled = m_run->answer(std::clamp(request.elapsed, Seconds(0), m_duration),
                                    request.questions, *others, asker);
    report();
}

void LiveForecast::report() {
    std::unique_lock lock(m_mutex);
    const std::optional<Node> node = m_watched;
    lock.unlock();
    if (!node || !m_run || !m_isSettled)
        return;
    if (const auto share = m_run->probe(*node))
        m_listener.probed(*node, *share);
}

} // namespace driftmap
