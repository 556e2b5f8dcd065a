// Answers one request after another, keeping whatever work the next can use.
#pragma once

#include "compute/LiveRun.h"
#include "compute/Stretching.h"
#include "compute/chains/ChainRun.h"

namespace driftmap {

struct LiveRequest {
    std::uint64_t number = 0;
    std::shared_ptr<const FieldSource> source;
    Scenario scenario;
    Seconds elapsed{}; ///< cut to the run's duration
    Questions questions = {};
};

/// For use by one thread.
class LiveSession {
public:
    LiveSession(std::shared_ptr<Backend> backend, CacheOptions options);

    void answer(const LiveRequest& request, Audience& audience);

    /// Waits for the whole frame. What `keepGoing` throws ends the work.
    std::shared_ptr<const Frame> frameFor(const LiveRequest& request,
                                          const std::function<void(double)>& keepGoing);

    /// The share at a node, if the last answer was whole.
    std::optional<Share> probe(Node node) const;

private:
    void prepare(const LiveRequest& request);
    std::optional<Answers> stretchingFor(const LiveRequest& request, Audience& asker);
    bool addChains(const LiveRequest& request, Audience& asker, Answers& answers);
    std::shared_ptr<FieldCache> cacheFor(const Plan& plan);

    std::shared_ptr<Backend> m_backend;
    CacheOptions m_options;
    std::unique_ptr<LiveFields> m_fields;
    std::unique_ptr<LiveRun> m_run;
    Scenario m_scenario; ///< of the run
    Seconds m_duration{};
    bool m_isSettled = false; ///< the last frame was whole
    std::unique_ptr<Stretching> m_stretching;
    Scenario m_stretched;
    std::shared_ptr<const ShownMap> m_stretchingMap;
    std::unique_ptr<ChainRun> m_chains;
    std::pair<Scenario, ChainQuestions> m_chained;
};

} // namespace driftmap
