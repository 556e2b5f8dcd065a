#include "compute/LiveRun.h"
#include "compute/Sweep.h"

#include <algorithm>

namespace driftmap {
namespace {

/// Clouds that double in size, so that the first arrives at once and the last soon after.
std::vector<std::int64_t> cloudSizesOf(const Forecast& forecast) {
    const Plan& plan = forecast.plan();
    if (plan.seeds.empty())
        return {};
    // A cloud from one seed covers a small part of a large grid, so its regions usually stay too.
    const bool staysLoaded =
        forecast.staysLoaded() ||
        forecast.cache().canKeep(std::size_t{256} * 256, forecast.spans().front(),
                                 forecast.spans().back());
    const std::int64_t smallest =
        std::max<std::int64_t>(1, forecast.backend().particlesPerFrame() / plan.groups());
    std::vector<std::int64_t> sizes;
    for (std::int64_t first = 0; first < plan.particles; first += sizes.back()) {
        const std::int64_t left = plan.particles - first;
        // Where the data do not stay in memory each cloud reads them all again, so there are two.
        sizes.push_back(first > 0 && !staysLoaded
                            ? left
                            : std::min(left, std::clamp(first, smallest, 64 * smallest)));
    }
    return sizes;
}

class LiveParticles final : public LiveRun {
public:
    LiveParticles(Plan plan, LiveFields& fields)
        : m_fields(fields), m_forecast(std::move(plan), fields.cache),
          m_sizes(cloudSizesOf(m_forecast)) {
        constexpr std::int64_t checkpointBytes = 512 << 20;
        const std::int64_t bytes =
            m_forecast.plan().totalParticles() * std::int64_t{sizeof(Particle)};
        std::int64_t first = 0;
        for (const std::int64_t size : m_sizes) {
            m_clouds.emplace_back(
                m_forecast, first, size,
                static_cast<int>(std::min<std::int64_t>(15, checkpointBytes / bytes)));
            first += size;
        }
    }

    bool answer(Seconds elapsed, const Questions& questions, const Answers& others,
                Audience& audience) override {
        const auto show = [&](std::size_t clouds, Seconds at) {
            Answers answers = m_answers;
            answers.add(others);
            audience.show(m_fields.frames.make(m_forecast, std::span(m_clouds).first(clouds),
                                               m_fields.census, at, questions, answers, &m_trails));
        };
        const auto showFirstCloud = [&](Seconds at) {
            m_clouds.front().moveTo(at);
            m_fields.census.clear();
            m_fields.census.add(m_clouds.front());
            show(1, m_clouds.front().elapsed() + sameTime < at ? m_clouds.front().elapsed() : at);
            m_fields.census.clear();
        };

        for (ask(questions); m_sweep && !m_sweep->isDone();) {
            if (m_sweep->step())
                takeAnswers();
            m_forecast.backend().finish();
            m_answers.done = m_sweep->isDone() ? 1 : std::min(m_sweep->progress(), 0.99);
            if (!m_sweep->isDone() &&
                (m_answers.findings ? audience.wantsAnswer() : audience.wantsProgress()))
                showFirstCloud(m_answers.findings ? elapsed
                                                  : std::min(elapsed, m_sweep->cloud().elapsed()));
            if (audience.hasLeft())
                return false;
        }

        m_fields.census.clear();
        std::size_t shown = 0;
        for (std::size_t done = 0; done < m_clouds.size(); ++done) {
            Cloud& cloud = m_clouds[done];
            for (bool arrived = false; !arrived;) {
                if (done > shown && audience.wantsAnswer())
                    show(shown = done, elapsed);
                if (audience.hasLeft())
                    return false;
                arrived = cloud.stepToward(elapsed);
                if (cloud.batch().size() > m_forecast.backend().particlesPerFrame())
                    m_forecast.backend().finish(); // or the clock would time only the queueing
                if (done == 0 && !arrived && audience.wantsProgress())
                    showFirstCloud(cloud.elapsed());
            }
            m_fields.census.add(cloud);
        }
        show(m_clouds.size(), elapsed);
        return true;
    }

    std::optional<Share> probe(Node node) const override {
        return m_clouds.empty() ? std::nullopt
                                : std::optional(driftmap::probe(*m_fields.cache, m_clouds, node));
    }

private:
    /// Starts a sweep, unless the one in hand gathers all that is asked.
    void ask(const Questions& questions) {
        const Gathering wanted = Gathering::of(questions);
        if (m_clouds.empty() || (wanted == Gathering() && questions.map != MapKind::Beached)) {
            m_answers = {};
            m_asked.reset();
            if (m_sweep && !m_sweep->isDone())
                m_sweep.reset();
            return;
        }
        if (m_asked == questions)
            return;
        Gathering held = m_sweep ? m_sweep->gathering() : Gathering();
        held.footprint = held.passage = held.footprint && wanted.footprint;
        if (m_sweep && m_sweep->isDone() && held == wanted) {
            m_asked = questions;
            return takeAnswers();
        }
        m_asked.reset();
        m_sweep.emplace(m_forecast, wanted, m_sizes);
        m_asked = questions;
        m_answers = {};
    }

    void takeAnswers() {
        const MapKind kind = m_asked->map;
        m_answers = {nullptr, std::make_shared<const Findings>(m_sweep->findings())};
        if (needsFootprint(kind) || kind == MapKind::Beached)
            m_answers.map =
                std::make_shared<const ShownMap>(kind, m_sweep->map(kind, m_asked->leastPassage));
    }

    LiveFields& m_fields;
    Forecast m_forecast;
    std::vector<std::int64_t> m_sizes;
    std::vector<Cloud> m_clouds;
    Trails m_trails{m_forecast};
    std::optional<Sweep> m_sweep;
    std::optional<Questions> m_asked; ///< that the answers are, or will be, to
    Answers m_answers;
};

} // namespace

std::unique_ptr<LiveRun> liveParticles(Plan plan, LiveFields& fields) {
    return std::make_unique<LiveParticles>(std::move(plan), fields);
}

} // namespace driftmap
