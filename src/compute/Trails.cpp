#include "compute/Trails.h"

#include <algorithm>

namespace driftmap {

Buffer<Vertex> Trails::before(Seconds elapsed) {
    const Plan& plan = m_forecast.plan();
    Backend& backend = m_forecast.backend();
    if (!m_cloud)
        m_cloud.emplace(m_forecast, 0,
                        std::min<std::int64_t>(plan.particles, (width - 1) / plan.groups() + 1),
                        15);
    Buffer<Vertex> all(backend, std::size_t{width} * rows);
    for (int row = rows - 1; row >= 0; --row) {
        const int count = std::max(0, static_cast<int>(elapsed / stepOf(plan)) - row);
        if (!m_rows.contains(count)) {
            m_cloud->moveTo(count * stepOf(plan));
            auto vertices = Buffer<Vertex>::zeroed(backend, width);
            backend.run(
                m_forecast.vertexJob(m_cloud->batch(), m_cloud->particles().data(), vertices.data(),
                                     std::min<std::uint32_t>(width, m_cloud->batch().size())));
            m_rows[count] = std::move(vertices);
        }
        backend.copy(all.data() + std::size_t{width} * row, m_rows[count].data(),
                     m_rows[count].bytes());
    }
    return all;
}

} // namespace driftmap
