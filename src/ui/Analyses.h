// Connectivity and skill, kept up to date with the scenario.
#pragma once

#include "io/Drifters.h"
#include "ui/BackgroundJob.h"

namespace driftmap {

template <class Result>
struct Analysed {
    std::shared_ptr<const Result> result; ///< null until it is of the latest scenario
    Plan plan;
};

class Analyses : public QObject {
    Q_OBJECT

public:
    explicit Analyses(EngineOptions engine, QObject* parent = nullptr);

    struct Subject {
        std::shared_ptr<const FieldSource> source;
        Scenario scenario;
        std::vector<Shape> regions;
        std::filesystem::path drifters;
    };

    /// Starts again whichever of them the change bears on.
    void update(Subject subject);

    const Analysed<Connectivity>& connectivity() const { return m_connectivity; }
    const Analysed<Skill>& skill() const { return m_skill; }
    std::array<BackgroundJob*, 2> jobs() { return {&m_connecting, &m_scoring}; }

signals:
    void changed();

private:
    void startConnecting();
    void startScoring();

    Subject m_subject;
    Analysed<Connectivity> m_connectivity;
    Analysed<Skill> m_skill;
    BackgroundJob m_connecting;
    BackgroundJob m_scoring;
};

} // namespace driftmap
