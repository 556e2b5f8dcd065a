// Probability on its way through a transfer's matrices.
#pragma once

#include "compute/Transfer.h"
#include "model/Findings.h"

namespace driftmap {

/// Forward, it is where a release has got to. Backward, it is the chance of getting from each cell
/// to those of the seeds.
class Spread {
public:
    /// Throws InputError for a seed on land.
    Spread(const Plan& plan, Transfer& transfer, const std::shared_ptr<FieldCache>& cache);

    /// Going back starts again from the seeds.
    void moveTo(std::size_t step);
    std::size_t step() const { return m_step; }

    /// The forward one, which holds the seeds.
    const Forecast& forecast() const { return m_forecast; }

    /// Probability or reach now; or what is beached, or the exposure, so far.
    GridImage map(MapKind kind) const;
    Tally tally() const;

    /// Backward, it is the mean over the cells.
    double shareIn(const Zone& zone) const;

    /// Goes through all the steps from the first, and gives the curve of the probe if there is one.
    std::optional<ProbeCurves> run(const std::optional<Shape>& probe,
                                   const std::function<void(std::size_t step)>& atEach = {});

private:
    Transfer& m_transfer;
    Forecast m_forecast;
    std::size_t m_nodes;
    Buffer<float> m_start;
    Buffer<float> m_now;
    Buffer<float> m_next;
    Buffer<float> m_totals; ///< see TransferTotalsJob
    std::size_t m_step = 0;
};

} // namespace driftmap
