#include "compute/LiveSession.h"

#include <algorithm>

namespace driftmap {
namespace {

/// Waits for the whole answer, and passes on the progress.
class Patient final : public Audience {
public:
    explicit Patient(const std::function<void(double)>& progress) : m_progress(progress) {}

    void show(std::shared_ptr<const Frame> shown) override { frame = std::move(shown); }
    bool wantsAnswer() const override { return false; }
    bool wantsProgress() const override { return false; }
    bool hasLeft() const override {
        m_progress(0);
        return false;
    }

    std::shared_ptr<const Frame> frame;

private:
    const std::function<void(double)>& m_progress;
};

} // namespace

LiveSession::LiveSession(std::shared_ptr<Backend> backend, CacheOptions options)
    : m_backend(std::move(backend)), m_options(options) {
    m_options.replays = true;
}

void LiveSession::prepare(const LiveRequest& request) {
    const bool sameSource = m_fields && m_fields->cache->source() == request.source;
    if (sameSource && m_run && m_scenario == request.scenario)
        return;
    Plan plan = makePlan(request.scenario, request.source->catalog(), m_backend->usualParticles());
    const Plan& advected = plan.isTransfer() ? advectionOf(plan) : plan;
    if (!sameSource || !m_fields->cache->serves(advected)) {
        m_run.reset(); // frees the old regions before the budget for the new ones is set
        m_stretching.reset();
        m_chains.reset();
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
std::optional<Answers> LiveSession::stretchingFor(const LiveRequest& request, Audience& asker) {
    const MapKind kind = request.questions.map;
    if (!isStretching(kind))
        return Answers();
    if (const Scenario wanted = withoutRelease(request.scenario);
        !m_stretching || m_stretched != wanted) {
        Plan plan = stretchingPlan(wanted, request.source->catalog());
        const auto cache = cacheFor(plan);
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

std::shared_ptr<FieldCache> LiveSession::cacheFor(const Plan& plan) {
    return m_fields->cache->serves(plan) ? m_fields->cache : m_fields->cache->companionFor(plan);
}

/// False if the asker leaves first.
bool LiveSession::addChains(const LiveRequest& request, Audience& asker, Answers& answers) {
    const std::pair wanted(chainScenario(request.scenario), request.questions.chains);
    if (m_chained != wanted)
        m_chains.reset();
    if (!wanted.second.asksAnything())
        return true;
    if (!m_chains)
        m_chains =
            std::make_unique<ChainRun>(wanted.first, wanted.second, request.source->catalog(),
                                       std::bind_front(&LiveSession::cacheFor, this));
    m_chained = wanted;
    const Seconds elapsed = std::clamp(request.elapsed, Seconds(0), m_duration);
    while (!m_chains->isDone()) {
        m_chains->step();
        if (!m_chains->isDone() && asker.wantsProgress())
            m_run->answer(elapsed, request.questions, {answers.map, nullptr, m_chains->progress()},
                          asker);
        if (asker.hasLeft())
            return false;
    }
    answers.chains = std::make_shared<const ChainMoment>(m_chains->at(elapsed));
    answers.chainHistory = m_chains->history();
    return true;
}

void LiveSession::answer(const LiveRequest& request, Audience& audience) {
    try {
        prepare(request);
        m_isSettled = false;
        if (auto others = stretchingFor(request, audience);
            others && addChains(request, audience, *others))
            m_isSettled = m_run->answer(std::clamp(request.elapsed, Seconds(0), m_duration),
                                        request.questions, *others, audience);
    } catch (...) {
        m_stretching.reset(); // these may have stopped part-way through a span
        m_chains.reset();
        if (m_scenario == request.scenario)
            m_run.reset();
        throw;
    }
}

std::shared_ptr<const Frame> LiveSession::frameFor(const LiveRequest& request,
                                                   const std::function<void(double)>& keepGoing) {
    Patient audience(keepGoing);
    answer(request, audience);
    return audience.frame;
}

std::optional<Share> LiveSession::probe(Node node) const {
    return m_run && m_isSettled ? m_run->probe(node) : std::nullopt;
}

} // namespace driftmap
