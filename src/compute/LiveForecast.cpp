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

/// Clouds that double in size, so that the first arrives at once and the last soon after.
std::vector<Cloud> cloudsOf(Forecast& forecast) {
    const Plan& plan = forecast.plan();
    if (plan.seeds.empty())
        return {};
    // A cloud from one seed covers a small part of a large grid, so its regions usually stay too.
    const bool staysLoaded =
        forecast.staysLoaded() ||
        forecast.cache().canKeep(
            1.0 * static_cast<double>(forecast.spans().size() * plan.members.size()) * 256 * 256);
    constexpr std::int64_t checkpointBytes = 512 << 20;
    const auto checkpoints = static_cast<int>(std::min<std::int64_t>(
        15, checkpointBytes / (plan.totalParticles() * std::int64_t{sizeof(Particle)})));
    const std::int64_t smallest =
        std::max<std::int64_t>(1, forecast.backend().particlesPerFrame() / plan.groups());

    std::vector<Cloud> clouds;
    for (std::int64_t first = 0; first < plan.particles;) {
        const std::int64_t left = plan.particles - first;
        // Where the data do not stay in memory each cloud reads them all again, so there are two.
        const std::int64_t size = first > 0 && !staysLoaded
                                      ? left
                                      : std::min(left, std::clamp(first, smallest, 64 * smallest));
        clouds.emplace_back(forecast, first, size, checkpoints);
        first += size;
    }
    return clouds;
}

} // namespace

/// What outlives a change of seed or time.
struct LiveForecast::Fields {
    Fields(const Request& request, const Plan& plan, const std::shared_ptr<Backend>& backend,
           const CacheOptions& options)
        : cache(std::make_shared<FieldCache>(request.source, backend, plan, options)),
          census(*cache) {}

    std::shared_ptr<FieldCache> cache;
    Census census;
    FrameMaker frames;
};

struct LiveForecast::Run {
    Run(Scenario wanted, Plan plan, const Fields& fields)
        : scenario(std::move(wanted)), forecast(std::move(plan), fields.cache),
          clouds(cloudsOf(forecast)) {}

    Scenario scenario;
    Forecast forecast;
    std::vector<Cloud> clouds;
    bool isSettled = false; ///< all the clouds are at the time of the last frame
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
        if (m_run && m_run->scenario == request->scenario)
            m_run.reset(); // its particles may have stopped part-way through a span
        m_listener.failed(*request, error.what());
    }
}

void LiveForecast::prepare(const Request& request) {
    const bool sameSource = m_fields && m_fields->cache->source() == request.source;
    if (sameSource && m_run && m_run->scenario == request.scenario)
        return;
    if (!m_backend)
        m_backend = makeBackend(m_choice, m_options.threads);
    Plan plan = makePlan(request.scenario, request.source->catalog(), m_backend->usualParticles());
    if (!sameSource || !m_fields->cache->serves(plan)) {
        m_run.reset(); // frees the old regions before the budget for the new ones is set
        m_fields.reset();
        m_fields = std::make_shared<Fields>(request, plan, m_backend, m_options);
    }
    m_run = std::make_unique<Run>(request.scenario, std::move(plan), *m_fields);
}

void LiveForecast::publish(const Request& request, std::size_t clouds, Seconds elapsed) {
    m_listener.frameReady(request, m_fields->frames.make(m_run->forecast,
                                                         std::span(m_run->clouds).first(clouds),
                                                         m_fields->census, elapsed));
}

void LiveForecast::answer(const Request& request) {
    auto due = Clock::now() + firstAnswerWithin;
    auto progressDue = Clock::now() + progressEvery;
    prepare(request);
    m_run->isSettled = false;
    const Forecast& forecast = m_run->forecast;
    const Seconds elapsed = std::clamp(request.elapsed, Seconds(0), forecast.plan().duration);
    Census& census = m_fields->census;
    census.clear();

    std::size_t shown = 0;
    for (std::size_t done = 0; done < m_run->clouds.size(); ++done) {
        Cloud& cloud = m_run->clouds[done];
        for (bool arrived = false; !arrived;) {
            if (done > shown && Clock::now() > due) {
                publish(request, done, elapsed);
                shown = done;
                due = Clock::now() + laterAnswersEvery;
            }
            if (shown > 0 && isSuperseded())
                return;
            arrived = cloud.stepToward(elapsed);
            if (cloud.batch().size() > forecast.backend().particlesPerFrame())
                forecast.backend().finish(); // or the clock would time only the queueing
            if (done == 0 && !arrived && Clock::now() > progressDue) {
                census.add(cloud);
                publish(request, 1, cloud.elapsed());
                census.clear();
                progressDue = Clock::now() + progressEvery;
                if (isSuperseded())
                    return;
            }
        }
        census.add(cloud);
    }
    publish(request, m_run->clouds.size(), elapsed);
    m_run->isSettled = true;
    report();
}

void LiveForecast::report() {
    std::unique_lock lock(m_mutex);
    const std::optional<Node> node = m_watched;
    lock.unlock();
    if (node && m_run && m_run->isSettled && !m_run->clouds.empty())
        m_listener.probed(*node, probe(*m_fields->cache, m_run->clouds, *node));
}

} // namespace driftmap
