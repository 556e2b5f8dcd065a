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

Stretching::Stretching(Plan plan, std::shared_ptr<FieldCache> cache, std::int64_t mostParticles)
    : m_forecast(std::move(plan), std::move(cache)),
      m_box(m_forecast.cache().catalog().grid.ownersInDomain()), m_steps(m_forecast.cache()) {
    Backend& backend = m_forecast.backend();
    const auto cells = static_cast<std::int64_t>(m_box.area());
    requireRoomFor(3 * cells, backend); // with the rays and the moments
    if (mostParticles == 0)
        mostParticles = std::min<std::int64_t>(
            1 << 28, static_cast<std::int64_t>(backend.freeBytes() / 4 / sizeof(Particle)));
    m_slots.count = static_cast<int>(
        std::clamp<std::int64_t>(mostParticles / cells, 1, std::ssize(m_forecast.plan().members)));
    m_particles = Buffer<Particle>(backend, m_box.area() * m_slots.count);
    m_starts = Buffer<Ray>(backend, m_box.area());
    m_moments = Buffer<Moments>::zeroed(backend, m_box.area());
}

BatchView Stretching::batch() const {
    BatchView view = m_forecast.batch(0, static_cast<std::int64_t>(m_box.area()));
    view.groups += m_slots.first;
    view.groupCount = m_slots.count;
    return view;
}

void Stretching::locate(int member, const Buffer<Ray>& rays) const {
    m_forecast.backend().run(RayJob{m_forecast.cache().grid(),
                                    m_particles.data() + member * m_box.area(), rays.data(),
                                    static_cast<std::uint32_t>(m_box.area())});
}

void Stretching::step() {
    Backend& backend = m_forecast.backend();
    const Plan& plan = m_forecast.plan();
    if (m_span == 0) {
        backend.run(
            SowJob{m_forecast.cache().grid(), batch(), m_box, 1, true, 1, m_particles.data()});
        locate(0, m_starts);
    }
    m_forecast.advance(m_forecast.jobInPlace(batch(), m_span, m_particles.data()), m_span, nullptr,
                       m_slots);
    if (++m_span < std::ssize(m_forecast.spans()))
        return;

    m_steps.add(batch(), m_particles.data());
    const Buffer<Ray> ends(backend, m_box.area());
    for (int member = 0; member < m_slots.count; ++member) {
        locate(member, ends);
        backend.run(StretchJob{m_box, m_forecast.cache().grid().x.wraps, m_starts.data(),
                               ends.data(), plan.duration.count() / 86400, m_moments.data()});
    }
    m_span = 0;
    m_slots.first += m_slots.count;
    m_slots.count = std::min(m_slots.count, static_cast<int>(plan.members.size()) - m_slots.first);
}

double Stretching::progress() const {
    return (m_slots.first +
            1.0 * m_slots.count * m_span / static_cast<double>(m_forecast.spans().size())) /
           static_cast<double>(m_forecast.plan().members.size());
}

GridImage Stretching::map(MapKind kind) const {
    GridImage image(m_forecast.backend(), m_box);
    m_forecast.backend().run(MomentsMapJob{m_moments.data(), kind == MapKind::FtleSpread,
                                           image.values.data(),
                                           static_cast<std::uint32_t>(m_box.area())});
    return image;
}

} // namespace driftmap
