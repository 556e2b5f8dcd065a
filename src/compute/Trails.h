// Where a few of a forecast's particles have lately been.
#pragma once

#include "compute/Cloud.h"

namespace driftmap {

/// It moves its own copy of the first particles, so what it gives depends on the time alone.
class Trails {
public:
    static constexpr int width = 1024; ///< particles, in the order of a VertexJob
    static constexpr int rows = 10;    ///< times

    explicit Trails(Forecast& forecast) : m_forecast(forecast) {}

    /// The even times at or before this one, latest first.
    Buffer<Vertex> before(Seconds elapsed);

    /// The time between rows.
    static Seconds stepOf(const Plan& plan) { return plan.duration / 160; }

private:
    Forecast& m_forecast;
    std::optional<Cloud> m_cloud;
    std::map<int, Buffer<Vertex>> m_rows; ///< by their count of steps
};

} // namespace driftmap
