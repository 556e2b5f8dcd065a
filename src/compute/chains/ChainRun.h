// The material lines and booms of one scenario: their history, and their shapes at any time.
#pragma once

#include "compute/chains/Booms.h"
#include "compute/chains/MaterialLines.h"

namespace driftmap {

/// The flow and the period that the lines feel: on one level, sliding along the coast.
Scenario chainScenario(const Scenario& scenario);

class ChainRun {
public:
    using CacheFor = std::function<std::shared_ptr<FieldCache>(const Plan&)>;

    /// Throws InputError, before any work.
    ChainRun(const Scenario& scenario, const ChainQuestions& asked, const Catalog& catalog,
             const CacheFor& cacheFor);

    /// Adds a time to the history.
    void step();
    Seconds nextTime() const { return m_plan.duration * m_history->size() / MaterialLines::parts; }
    double progress() const {
        return static_cast<double>(m_history->size()) / (MaterialLines::parts + 1);
    }
    bool isDone() const { return progress() == 1; }
    /// Once it is done.
    std::shared_ptr<const ChainHistory> history() const { return m_history; }
    ChainMoment at(Seconds elapsed);

private:
    Plan m_plan;
    std::optional<MaterialLines> m_lines;
    std::optional<Booms> m_booms;
    std::shared_ptr<ChainHistory> m_history = std::make_shared<ChainHistory>();
};

} // namespace driftmap
