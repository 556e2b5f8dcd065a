#include "compute/Stretching.h"

#include <algorithm>

namespace driftmap {

Plan stretchingPlan(Scenario scenario, const Catalog& catalog) {
    scenario = withoutRelease(std::move(scenario));
    scenario.coast = Coast::Slide;
    Plan plan = makePlan(scenario, catalog, 1);
    requireRecords(plan, catalog);
    return plan;
}

Stretching::Stretching(Plan plan, std::shared_ptr<FieldCache> cache, std::int64_t mostParticles,
                       Team team)
    : m_forecast(std::move(plan), std::move(cache)), m_team(team),
      m_box(m_forecast.cache().catalog().grid.ownersInDomain()),
      m_portion(team.portionOf(team.rank(), m_forecast.plan(), m_box.rows)),
      m_band{m_box.i, m_box.j + static_cast<int>(m_portion.first), m_box.columns,
             static_cast<int>(m_portion.count)},
      m_slots(m_portion.members), m_steps(m_forecast.cache()) {
    Backend& backend = m_forecast.backend();
    const auto cells = static_cast<std::int64_t>(m_box.area());
    requireRoomFor(4 * cells, backend); // with the rays and the moments
    if (mostParticles == 0)
        mostParticles = std::min<std::int64_t>(
            1 << 28, static_cast<std::int64_t>(backend.freeBytes() / 4 / sizeof(Particle)));
    m_slots.count =
        static_cast<int>(std::clamp<std::int64_t>(mostParticles / cells, 1, m_slots.count));
    m_particles = Buffer<Particle>(backend, m_box.area() * m_slots.count);
    m_starts = Buffer<Ray>(backend, m_box.area());
    m_moments = Buffer<Moments>::zeroed(backend, m_box.area());
    BatchView oneMember = m_forecast.batch(0, cells);
    oneMember.groupCount = 1;
    sow(m_box, oneMember, m_particles.data());
    locate(m_particles.data(), m_starts);
}

BatchView Stretching::batch() const {
    BatchView view = m_forecast.batch(0, static_cast<std::int64_t>(m_band.area()));
    view.groups += m_slots.first;
    view.groupCount = m_slots.count;
    return view;
}

void Stretching::sow(Box box, BatchView batch, Particle* particles) const {
    m_forecast.backend().run(SowJob{m_forecast.cache().grid(), batch, box, 1, true, 1, particles});
}

void Stretching::locate(const Particle* particles, const Buffer<Ray>& rays) const {
    m_forecast.backend().run(RayJob{m_forecast.cache().grid(), particles, rays.data(),
                                    static_cast<std::uint32_t>(m_box.area())});
}

/// The moments are in floating point, so the leader takes the members one by one, in order.
void Stretching::addMember(int slot, const Particle* own) {
    Backend& backend = m_forecast.backend();
    const Plan& plan = m_forecast.plan();
    const Buffer<Particle> all(backend, m_box.area());
    if (own != nullptr)
        backend.copy(all.data(), own, m_band.area() * sizeof(Particle));
    for (int rank = 1; rank < m_team.size(); ++rank) {
        if (const Portion portion = m_team.portionOf(rank, plan, m_box.rows);
            portion.members.holds(slot)) {
            const auto band = m_team.receive<Particle>(rank);
            backend.upload(all.data() + portion.first * m_box.columns, band.data(),
                           band.size() * sizeof(Particle));
        }
    }
    const Buffer<Ray> ends(backend, m_box.area());
    locate(all.data(), ends);
    backend.run(StretchJob{m_box, m_forecast.cache().grid().x.wraps, m_starts.data(), ends.data(),
                           plan.duration.count() / 86400, m_moments.data()});
}

void Stretching::finishBatch() {
    m_steps.add(batch(), m_particles.data());
    for (int member = 0; member < m_slots.count; ++member) {
        if (m_team.leads())
            addMember(m_slots.first + member, m_particles.data() + member * m_band.area());
        else
            m_unsent.push_back(m_particles.download(member * m_band.area(), m_band.area()));
    }
    m_span = 0;
    m_slots.first += m_slots.count;
    m_slots.count =
        std::min(m_slots.count, m_portion.members.first + m_portion.members.count - m_slots.first);
    if (!isDone())
        return;
    for (const std::vector<Particle>& ends : m_unsent)
        m_team.send(0, ends);
    for (int slot = m_slots.first; m_team.leads() && slot < std::ssize(m_forecast.plan().members);
         ++slot)
        addMember(slot, nullptr);
}

void Stretching::step() {
    if (m_span == 0)
        sow(m_band, batch(), m_particles.data());
    m_forecast.advance(m_forecast.jobInPlace(batch(), m_span, m_particles.data()), m_span, nullptr,
                       m_slots);
    if (++m_span == std::ssize(m_forecast.spans()))
        finishBatch();
}

double Stretching::progress() const {
    return (m_slots.first - m_portion.members.first +
            1.0 * m_slots.count * m_span / static_cast<double>(m_forecast.spans().size())) /
           m_portion.members.count;
}

GridImage Stretching::map(MapKind kind) const {
    GridImage image(m_forecast.backend(), m_box);
    m_forecast.backend().run(MomentsMapJob{m_moments.data(), kind == MapKind::FtleSpread,
                                           image.values.data(),
                                           static_cast<std::uint32_t>(m_box.area())});
    return image;
}

} // namespace driftmap
