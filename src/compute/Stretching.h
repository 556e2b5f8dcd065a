// Finite-time Lyapunov exponents: how fast neighbouring particles part, in each member.
#pragma once

#include "compute/Census.h"

namespace driftmap {

/// The plan for a scenario's stretching, which has no seeds, diffusion or beaching.
Plan stretchingPlan(Scenario scenario, const Catalog& catalog);

/// It may be left and taken up again between steps.
class Stretching {
public:
    /// Members go in batches of up to about `mostParticles`; by default, as many as fit.
    Stretching(Plan plan, std::shared_ptr<FieldCache> cache, std::int64_t mostParticles = 0);

    const Forecast& forecast() const { return m_forecast; }

    /// Does one span's work.
    void step();
    bool isDone() const { return m_slots.first == std::ssize(m_forecast.plan().members); }
    double progress() const;

    /// The mean or the spread, in 1/day. NaN on land, and where no member's particles stayed
    /// afloat.
    GridImage map(MapKind kind) const;

    std::uint64_t particleSteps() const { return m_steps.total(); }

private:
    BatchView batch() const;
    void locate(int member, const Buffer<Ray>& rays) const;

    Forecast m_forecast;
    Box m_box;
    Slots m_slots;
    int m_span = 0;
    Buffer<Particle> m_particles;
    Buffer<Ray> m_starts;
    Buffer<Moments> m_moments;
    StepCounter m_steps;
};

} // namespace driftmap
