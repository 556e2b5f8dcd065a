// A laboratory with tracers, which go through the forecasts' own integrator.
#pragma once

#include "compute/lab/Laboratory.h"

namespace driftmap {

/// What is drawn of one step. It never changes once made.
struct LabFrame {
    static constexpr int verticesPerRow = 2048;

    Experiment experiment;
    int steps = 0;
    /// Whole rows: the scene's own tracers, and then those that were added. Node i is at i + 0.5
    /// along x and y, and the depth is z.
    Buffer<Vertex> vertices;
    int vertexCount = 0;
    Buffer<float> vorticity; ///< 1/s; see VorticityJob
    int slicesAcross = 1;

    /// That of a vortex one cell wide, as the frame has it.
    double strongestVorticity() const;
};

class TracedFlow {
public:
    /// Throws as requireFeasible does.
    TracedFlow(const Experiment& experiment, Backend& backend);

    void step();
    /// Adds a ball of tracers. After many, the oldest that were added make way.
    void release(Triple centre);
    std::shared_ptr<const LabFrame> frame();

private:
    void stream();
    EmitJob emission(std::uint32_t first, std::uint32_t count, Solid solid);

    Backend& m_backend;
    Laboratory m_laboratory;
    std::uint32_t m_own;
    std::uint32_t m_perRelease;
    std::uint32_t m_streamed = 0;
    std::uint32_t m_released = 0;
    std::uint32_t m_emissions = 0;
    Buffer<float> m_before;
    Buffer<NodeFlow> m_nodes;
    Buffer<NodeRise> m_rises;
    Buffer<float> m_widths;
    Buffer<float> m_depths;
    Buffer<RowAspect> m_aspects;
    Buffer<Group> m_group;
    Buffer<Waiting> m_waiting;
    Buffer<Particle> m_particles;
    AdvanceJob m_job;
};

} // namespace driftmap
