// Incompressible Schrödinger flow (Chern, Knöppel, Pinkall, Schröder and Weißmann, 2016).
#pragma once

#include "compute/Backend.h"
#include "model/Experiment.h"

namespace driftmap {

/// Throws InputError for one that is not sound, or does not fit in the back end's memory.
void requireFeasible(const Experiment& experiment, const Backend& backend, bool hasTracers,
                     std::optional<std::size_t> mostBytes = {});

/// The nozzle or the sphere.
Solid solidOf(const Experiment& experiment);

class Laboratory {
public:
    /// At step 0 of member 0. Throws as requireFeasible does.
    Laboratory(Experiment experiment, Backend& backend);

    ~Laboratory();

    /// Goes back to step 0. Every member but 0 is perturbed.
    void restart(int member);
    void step();

    const Experiment& experiment() const { return m_experiment; }
    const LabGrid& grid() const { return m_grid; }
    int steps() const { return m_steps; }
    /// See EdgesJob. They hold until the next step.
    const Buffer<float>& turns();
    /// u, v and w in m/s, one after another, on the edge from each node to the next.
    std::vector<float> velocities();

    /// The wave function, in one precision.
    class State;

private:
    Experiment m_experiment;
    LabGrid m_grid;
    Buffer<float> m_turns;
    std::unique_ptr<State> m_state;
    int m_steps = 0;
    bool m_hasTurns = false;
};

} // namespace driftmap
