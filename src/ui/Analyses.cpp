#include "ui/Analyses.h"

#include "compute/Connectivity.h"
#include "compute/Skill.h"

#include <utility>

namespace driftmap {

Analyses::Analyses(EngineOptions engine, QObject* parent)
    : QObject(parent), m_connecting(engine), m_scoring(engine) {}

void Analyses::update(Subject subject) {
    Scenario& scenario = subject.scenario;
    scenario.seeds.clear();
    scenario.radiusMetres.reset();
    scenario.smoothMetres.reset();
    if (std::exchange(scenario.method, Method::Particles) == Method::Transfer)
        scenario.particles.reset(); // which were for each cell
    const Subject before = std::exchange(m_subject, std::move(subject));
    const bool isSameSea = before.source == m_subject.source;
    const bool connects =
        !isSameSea || before.scenario != m_subject.scenario || before.regions != m_subject.regions;
    const bool scores = !isSameSea ||
                        withoutRelease(before.scenario) != withoutRelease(m_subject.scenario) ||
                        before.drifters != m_subject.drifters;
    if (connects)
        startConnecting();
    if (scores)
        startScoring();
    if (connects || scores)
        emit changed();
}

void Analyses::startConnecting() {
    m_connectivity = {};
    if (m_subject.regions.empty())
        return m_connecting.cancel();
    Scenario scenario = m_subject.scenario;
    scenario.seeds = m_subject.regions;
    m_connecting.start(
        tr("Connecting the regions"), m_subject.source, [this, scenario](const Engine& engine) {
            const Plan plan = engine.planFor(scenario);
            return [this, plan,
                    found = std::make_shared<const Connectivity>(driftmap::connect(plan, engine))] {
                m_connectivity = {found, plan};
                emit changed();
            };
        });
}

void Analyses::startScoring() {
    m_skill = {};
    if (m_subject.drifters.empty())
        return m_scoring.cancel();
    m_scoring.start(
        tr("Following the drifters"), m_subject.source,
        [this, subject = m_subject](const Engine& engine) {
            const DrifterFile file = readDrifters(subject.drifters, engine.catalog().time.calendar);
            auto found =
                std::make_shared<Skill>(scoreDrifters(file.drifters, subject.scenario, engine));
            found->notes.insert(found->notes.begin(), file.notes.begin(), file.notes.end());
            return [this, found, plan = skillPlan(subject.scenario, engine.catalog())] {
                m_skill = {found, plan};
                emit changed();
            };
        });
}

} // namespace driftmap
