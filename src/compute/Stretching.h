// Finite-time Lyapunov exponents: how fast neighbouring particles part, in each member.
#pragma once

#include "compute/Census.h"

namespace driftmap {

/// The plan for a scenario's stretching, which has no seeds, diffusion or beaching.
Plan stretchingPlan(Scenario scenario, const Catalog& catalog);

/// It may be left and taken up again between steps.
class Stretching {
public:
    /// Members go in batches of up to about `mostParticles`; by default, as many as fit. A team
    /// shares out members, or rows of cells, and its leader has the maps.
    Stretching(Plan plan, std::shared_ptr<FieldCache> cache, std::int64_t mostParticles = 0,
               Team team = {});

    const Forecast& forecast() const { return m_forecast; }

    /// Does one span's work.
    void step();
    bool isDone() const { return !m_portion.members.holds(m_slots.first); }
    double progress() const;

    /// The mean or the spread, in 1/day. NaN on land, and where no member's particles stayed
    /// afloat.
    GridImage map(MapKind kind) const;

    std::uint64_t particleSteps() const { return m_steps.total(); } ///< of this rank

private:
    BatchView batch() const;
    void sow(Box box, BatchView batch, Particle* particles) const;
    void locate(const Particle* particles, const Buffer<Ray>& rays) const;
    void addMember(int slot, const Particle* own);
    void finishBatch();

    Forecast m_forecast;
    Team m_team;
    Box m_box;
    Portion m_portion; ///< whose items are rows
    Box m_band;
    Slots m_slots;
    int m_span = 0;
    Buffer<Particle> m_particles;
    Buffer<Ray> m_starts;
    Buffer<Moments> m_moments;
    std::vector<std::vector<Particle>>
        m_unsent; ///< the ends of each member, until the leader is free
    StepCounter m_steps;
};

} // namespace driftmap
