// The chances of going from each cell to each other in each data interval, as sparse matrices.
#pragma once

#include "compute/Census.h"

namespace driftmap {

/// The same period and flow, forward in time and with no seeds: what a transfer advects.
Plan advectionOf(Plan plan);

/// It serves every plan with the same advection and direction, whatever its seeds.
class Transfer {
public:
    /// The cache must serve the plan's advection. With `keeps`, no matrix is built twice. The ranks
    /// of a team build the matrices in turn, and the leader must then ask for each once, in order.
    Transfer(const Plan& plan, std::shared_ptr<FieldCache> cache, bool keeps, Team team = {});

    const Forecast& advection() const { return m_advection; }
    bool isBackward() const { return m_backward; }

    /// Elapsed, at the start of each step and at the end of the last.
    const std::vector<Seconds>& times() const { return m_times; }
    std::size_t steps() const { return m_times.size() - 1; }

    /// The nodes afloat, the nodes beached, and one for out of the domain.
    std::size_t states() const { return 2 * m_advection.cache().catalog().grid.nodeCount() + 1; }

    /// Forward, it takes what is afloat to the states one step later. Backward it is the transpose
    /// of that, for the step that far from the end. Throws OutOfMemory if they cannot all be kept.
    std::shared_ptr<const Product> matrix(std::size_t step);
    /// What the other ranks do meanwhile.
    void buildForLeader();
    std::uint64_t particleSteps() const { return m_steps.total(); } ///< taken so far
    std::size_t kept() const { return m_kept.size(); }

private:
    struct Rows {
        Buffer<int> indices;
        Buffer<float> values;
    };

    bool isSteady() const;
    std::size_t intervalOf(std::size_t step) const {
        return m_backward ? steps() - 1 - step : step;
    }
    SparseMatrix receive(int rank) const;
    SparseMatrix build(std::size_t interval);
    Buffer<Particle> advect(Box band, std::size_t interval);
    Rows rowsOf(Box band, const Buffer<Particle>& particles, std::vector<int>& sizes) const;

    bool m_backward;
    bool m_keeps;
    Team m_team;
    Forecast m_advection;
    std::vector<Seconds> m_bounds; ///< of the intervals, in the advection's own time
    std::vector<Seconds> m_times;
    std::vector<std::shared_ptr<const Product>> m_kept;
    std::shared_ptr<const Product> m_last;
    Seconds m_lastLength{};
    StepCounter m_steps;
};

} // namespace driftmap
