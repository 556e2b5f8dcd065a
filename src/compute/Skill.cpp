#include "compute/Skill.h"

#include "compute/Cloud.h"
#include "compute/Water.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

Scenario withOneParticle(Scenario scenario) {
    scenario = withoutRelease(std::move(scenario));
    scenario.duration.reset();
    scenario.backward = false;
    return scenario;
}

class Scorer {
public:
    Scorer(const Scenario& scenario, const Engine& engine)
        : m_scenario(withOneParticle(scenario)),
          m_longest(scenario.duration.value_or(Seconds(INFINITY))), m_engine(engine),
          m_whole(skillPlan(scenario, engine.catalog())), m_cache(engine.cacheFor(m_whole)) {
        // A steady flow holds at any time.
        if (engine.catalog().time.isSteady())
            m_period = {scenario.start.value_or(Instant(-HUGE_VAL)), Instant(INFINITY)};
    }

    const Plan& whole() const { return m_whole; }

    /// The part of a track that can be scored, which may be too short to.
    Drifter usablePart(const Drifter& drifter) {
        const Grid& grid = m_engine.catalog().grid;
        Drifter part{drifter.id, {}};
        for (const Fix& fix : drifter.fixes) {
            const bool isInTime = fix.time >= m_period.first && fix.time <= m_period.second;
            const auto point = isInTime ? grid.locate(fix.point) : std::nullopt;
            if (!part.fixes.empty() && (!point || fix.time > part.fixes.front().time + m_longest))
                break;
            if (point && (!part.fixes.empty() ||
                          (fix.time < m_period.second && isWet(grid.owner(*point), fix.time))))
                part.fixes.push_back(fix);
        }
        return part;
    }

    /// Moves the drifters' particles together, stopping at every fix of any.
    void follow(std::span<ScoredDrifter> group) {
        std::map<Instant, std::vector<std::size_t>> fixes;
        Scenario scenario = m_scenario;
        for (std::size_t index = 0; index < group.size(); ++index) {
            for (const Fix& fix : group[index].drifter.fixes)
                fixes[fix.time].push_back(index);
            scenario.seeds.emplace_back(group[index].drifter.fixes.front().point);
            group[index].tracks.resize(m_whole.members.size());
        }
        scenario.start = fixes.begin()->first;
        scenario.duration = fixes.rbegin()->first - *scenario.start;
        Plan plan = m_engine.planFor(scenario);
        for (const ScoredDrifter& each : group)
            plan.delays.push_back(each.drifter.fixes.front().time - plan.start);
        Forecast forecast(plan, m_cache);
        Cloud cloud(forecast, 0, 1);
        const std::size_t slots = plan.members.size();
        for (const auto& entry : fixes) {
            cloud.moveTo(std::min(entry.first - plan.start, plan.duration));
            std::vector<Cloud::Located> all;
            cloud.eachPiece([&](std::span<const Cloud::Located> piece) {
                all.insert(all.end(), piece.begin(), piece.end());
            });
            for (const std::size_t index : entry.second) {
                for (std::size_t slot = 0; slot < slots; ++slot)
                    group[index].tracks[slot].push_back(
                        m_engine.catalog().grid.position(all[index * slots + slot].point));
            }
        }
    }

private:
    bool isWet(Node node, Instant time) {
        Plan moment = m_whole;
        moment.start = time;
        moment.duration = {};
        return driftmap::isWet(*m_cache, makeSchedule(moment, m_cache->records()).front(), node);
    }

    Scenario m_scenario;
    Seconds m_longest;
    const Engine& m_engine;
    Plan m_whole;
    std::shared_ptr<FieldCache> m_cache;
    std::pair<Instant, Instant> m_period{m_whole.start, m_whole.instant(m_whole.duration)};
};

[[noreturn]] void refuseAll(const std::vector<Drifter>& drifters, const Catalog& catalog) {
    const Drifter& first = drifters.front();
    throw InputError(
        fmt::format("No drifter moves between two fixes in the water of {}, which covers {}, "
                    "within {}. Drifter "
                    "'{}' has {} from {}, at {:g},{:g}. Give drifters of that time and place.",
                    catalog.title, catalog.time.describeRange(), catalog.grid.describeExtent(),
                    first.id, formatCount(std::ssize(first.fixes), "position"),
                    catalog.time.calendar.format(first.fixes.front().time),
                    first.fixes.front().point.lon, first.fixes.front().point.lat));
}

} // namespace

Plan skillPlan(Scenario scenario, const Catalog& catalog) {
    return makePlan(withOneParticle(std::move(scenario)), catalog, 1);
}

Skill scoreDrifters(const std::vector<Drifter>& drifters, const Scenario& scenario, Engine engine) {
    engine.options.replays = true; // each group goes through the record again
    Scorer scorer(scenario, engine);
    Skill skill{scorer.whole().members, std::vector<Score>(scorer.whole().members.size()), {}, {}};
    std::vector<std::string> unscored;
    std::int64_t unusedFixes = 0;
    for (const Drifter& drifter : drifters) {
        Drifter part = scorer.usablePart(drifter);
        if (std::ranges::all_of(part.fixes, [&](const Fix& fix) {
                return fix.point == part.fixes.front().point;
            })) {
            unscored.push_back(drifter.id);
            continue;
        }
        unusedFixes += std::ssize(drifter.fixes) - std::ssize(part.fixes);
        skill.drifters.push_back({std::move(part), {}, {}});
    }
    if (skill.drifters.empty())
        refuseAll(drifters, engine.catalog());
    if (!unscored.empty())
        skill.notes.push_back(fmt::format("Left out, for not moving within the water and the times "
                                          "of the data: {}, such as '{}'.",
                                          formatCount(std::ssize(unscored), "drifter"),
                                          unscored.front()));
    if (unusedFixes > 0)
        skill.notes.push_back(fmt::format(
            "Left out, for being before the start, or past the duration or the data: {}.",
            formatCount(unusedFixes, "position")));

    std::ranges::stable_sort(skill.drifters, {}, [](const ScoredDrifter& each) {
        return each.drifter.fixes.front().time;
    });
    constexpr std::size_t mostAtOnce = 32;
    const auto count = static_cast<double>(skill.drifters.size());
    for (std::span rest(skill.drifters); !rest.empty();) {
        engine.progress(1 - static_cast<double>(rest.size()) / count);
        // A group is afloat without a break, so that it needs no data that its drifters do not.
        std::size_t size = 1;
        for (Instant end = rest.front().drifter.fixes.back().time;
             size < std::min(mostAtOnce, rest.size()) &&
             rest[size].drifter.fixes.front().time <= end;
             ++size)
            end = std::max(end, rest[size].drifter.fixes.back().time);
        scorer.follow(rest.first(size));
        rest = rest.subspan(size);
    }
    for (ScoredDrifter& each : skill.drifters) {
        for (std::size_t slot = 0; slot < skill.members.size(); ++slot) {
            const Score score =
                scoreOf(each.drifter.fixes, each.tracks[slot], engine.catalog().grid.surface())
                    .value_or(Score());
            each.scores.push_back(score);
            skill.scores[slot].skill += score.skill / count;
            skill.scores[slot].separationKm += score.separationKm / count;
        }
    }
    return skill;
}

} // namespace driftmap
