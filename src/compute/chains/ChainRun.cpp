#include "compute/chains/ChainRun.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Paths.h"

#include <fmt/format.h>

namespace driftmap {

Scenario chainScenario(const Scenario& scenario) {
    Scenario plain = withoutRelease(scenario);
    plain.coast = Coast::Slide;
    plain.randomSeed = 0;
    return plain;
}

ChainRun::ChainRun(const Scenario& scenario, const ChainQuestions& asked, const Catalog& catalog,
                   const CacheFor& cacheFor)
    : m_plan(makePlan(chainScenario(scenario), catalog, 1)) {
    const std::int64_t points =
        std::ssize(asked.lines) * std::ssize(m_plan.members) * asked.mostPoints;
    if (std::max(asked.lines.size(), asked.booms.size()) > limits::lines ||
        points > limits::allLinePoints)
        throw InputError(fmt::format("The limits are {} material lines, as many booms, and {} over "
                                     "all lines and members. Give fewer, or lower --line-points.",
                                     limits::lines, formatCount(limits::allLinePoints, "point")));
    const auto planFor = [&](const std::vector<Shape>& shapes, std::string_view role) {
        Scenario seeded = chainScenario(scenario);
        for (const Shape& shape : shapes) {
            Path path = pathOf(shape, catalog.grid.surface(), role);
            locateAll(path, catalog.grid, role, catalog.title);
            seeded.seeds.emplace_back(Shape::Kind::Line, std::vector<Path>{std::move(path)},
                                      shape.name);
        }
        return makePlan(seeded, catalog, 1);
    };
    if (!asked.booms.empty()) {
        Plan plan = planFor(asked.booms, "boom");
        plan.forcings.clear();
        m_booms.emplace(plan, cacheFor(plan), asked);
    }
    if (!asked.lines.empty()) {
        const Plan plan = planFor(asked.lines, "material line");
        m_lines.emplace(plan, cacheFor(plan), asked);
    }
}

ChainMoment ChainRun::at(Seconds elapsed) {
    return {elapsed, m_plan.members.size(), m_lines ? m_lines->at(elapsed) : std::vector<Chain>(),
            m_booms ? m_booms->at(elapsed) : std::vector<BoomShape>()};
}

void ChainRun::step() {
    ChainMoment moment = at(nextTime());
    for (Chain& chain : moment.chains)
        chain.points = Path();
    for (BoomShape& boom : moment.booms) {
        boom.points = Path();
        boom.across = std::vector<float>();
    }
    m_history->push_back(std::move(moment));
}

} // namespace driftmap
