#include "compute/lab/TracedFlow.h"

#include "compute/Forecast.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace driftmap {
namespace {

constexpr std::uint32_t releasesKept = 8;

const Experiment& feasibleWithTracers(const Experiment& experiment, const Backend& backend) {
    requireFeasible(experiment, backend, true);
    return experiment;
}

} // namespace

double LabFrame::strongestVorticity() const {
    return 2 * std::numbers::pi * experiment.hbar /
           std::pow(experiment.spacing(0) * experiment.spacing(1) * experiment.spacing(2), 2.0 / 3);
}

TracedFlow::TracedFlow(const Experiment& experiment, Backend& backend)
    : m_backend(backend), m_laboratory(feasibleWithTracers(experiment, backend), backend),
      m_own(experiment.tracers), m_perRelease(std::max<std::uint32_t>(m_own / 32, 1000)),
      m_before(backend, 3 * experiment.nodes()),
      m_widths(backend, std::vector<float>(std::max(experiment.size[0], experiment.size[1]), 1)),
      m_aspects(backend, std::vector(experiment.size[1] + 1, RowAspect{1, 0, 0})),
      m_group(Buffer<Group>::zeroed(backend, 1)), m_waiting(backend, 1),
      m_job(steppingFor(Seconds(experiment.dt), Seconds(experiment.dt), true)) {
    const LabGrid& grid = m_laboratory.grid();
    const auto [columns, rows, layers] = experiment.size;
    const Box box{0, 0, columns + 1, rows + 1};
    m_nodes = Buffer<NodeFlow>(backend, box.area() * (layers + 1));
    m_rises = Buffer<NodeRise>(backend, m_nodes.size());
    std::vector<float> depths(layers + 1);
    for (int sheet = 0; sheet <= layers; ++sheet)
        depths[sheet] = static_cast<float>(sheet) * grid.spacing[2];
    m_depths = Buffer(backend, depths);

    GridView& view = m_job.grid;
    view.x = {0, columns, true, true, m_widths.data(), nullptr, grid.spacing[0]};
    view.y = {0, rows, true, true, m_widths.data(), nullptr, grid.spacing[1]};
    view.z = {layers, m_depths.data(), false, -1e30F, depths.back(), 0};
    view.columns = columns;
    view.even = true;
    view.narrowest = 1;
    view.lastPlainRow = rows - 1;
    view.aspects = m_aspects.data();
    m_job.field = {m_nodes.data(),
                   box,
                   {0, 0, columns, rows},
                   0,
                   0,
                   1,
                   m_rises.data(),
                   static_cast<std::uint32_t>(box.area()),
                   {0, layers + 1}};
    m_job.batch = {m_group.data(), 1, 0, m_own + releasesKept * m_perRelease, nullptr, true, 0, 0};
    m_job.waiting = m_waiting.data();
    m_job.weightSlope = static_cast<float>(1 / experiment.dt);
    m_job.slotCount = 1;
    m_job.forcing = {0, 1, true, {}};
    m_particles = Buffer<Particle>(backend, m_job.batch.storage());
    m_job.from = m_job.to = m_particles.data();

    EmitJob idle = emission(0, m_job.batch.size(), solidOf(experiment));
    idle.ringSize = idle.count;
    idle.status = Status::Unreleased;
    backend.run(idle);
    if (experiment.kind != Experiment::Kind::Rings)
        return;
    EmitJob sheet = emission(0, m_own, solidOf(experiment));
    sheet.solid.length = 0;
    sheet.sheet[0] = static_cast<float>(0.8 * experiment.box[1]);
    sheet.sheet[1] = static_cast<float>(0.8 * experiment.box[2]);
    backend.run(sheet);
}

EmitJob TracedFlow::emission(std::uint32_t first, std::uint32_t count, Solid solid) {
    return {m_laboratory.grid(),
            m_job.batch,
            m_particles.data(),
            0,
            m_own,
            first,
            count,
            solid,
            {},
            Status::Afloat,
            m_laboratory.experiment().randomSeed,
            m_emissions++};
}

/// Each tracer lasts about as long as the flow takes to cross the box.
void TracedFlow::stream() {
    const Experiment& of = m_laboratory.experiment();
    if (of.kind == Experiment::Kind::Rings || m_own == 0)
        return;
    const bool isJet = of.kind == Experiment::Kind::Jet;
    const double move = (isJet ? of.jetSpeed : of.background[0]) * of.dt;
    const double share = std::clamp(std::abs(move) / of.box[0] / (isJet ? 1.5 : 1), 1e-3, 1.0);
    Solid source = solidOf(of);
    if (!isJet) {
        source.centre[0] -= std::copysign(2 * source.radius, move);
        source.length = std::abs(move);
    }
    const auto count = static_cast<std::uint32_t>(std::ceil(share * m_own));
    m_backend.run(emission(m_streamed, count, source));
    m_streamed = (m_streamed + count) % m_own;
}

void TracedFlow::release(Triple centre) {
    EmitJob job = emission(m_released, m_perRelease,
                           {{centre[0], centre[1], centre[2]},
                            std::ranges::min(m_laboratory.experiment().box) / 16,
                            -1});
    job.ringStart = m_own;
    job.ringSize = releasesKept * m_perRelease;
    m_backend.run(job);
    m_released += m_perRelease;
}

void TracedFlow::step() {
    stream();
    m_backend.copy(m_before.data(), m_laboratory.turns().data(), m_before.bytes());
    m_laboratory.step();
    m_backend.run(PackTurnsJob{m_laboratory.grid(), m_before.data(), m_laboratory.turns().data(),
                               static_cast<float>(m_laboratory.experiment().hbar), m_nodes.data(),
                               m_rises.data()});
    m_backend.run(m_job);
}

std::shared_ptr<const LabFrame> TracedFlow::frame() {
    const LabGrid& grid = m_laboratory.grid();
    auto frame = std::make_shared<LabFrame>();
    frame->experiment = m_laboratory.experiment();
    frame->steps = m_laboratory.steps();
    const std::uint32_t count = m_own + std::min(m_released, releasesKept * m_perRelease);
    frame->vertexCount = static_cast<int>(count);
    frame->vertices =
        Buffer<Vertex>(m_backend, std::size_t{m_job.batch.size() / LabFrame::verticesPerRow + 1} *
                                      LabFrame::verticesPerRow);
    m_backend.run(
        VertexJob{m_job.grid, m_job.batch, m_particles.data(), frame->vertices.data(), count, 0});

    const int across = frame->slicesAcross =
        static_cast<int>(std::ceil(std::sqrt(1.0 * grid.size[2] * grid.size[1] / grid.size[0])));
    frame->vorticity = Buffer<float>::zeroed(m_backend, grid.nodes() / grid.size[2] * across *
                                                            ((grid.size[2] + across - 1) / across));
    m_backend.run(VorticityJob{grid, m_laboratory.turns().data(),
                               static_cast<float>(frame->experiment.hbar), across,
                               frame->vorticity.data()});
    m_backend.finish();
    return frame;
}

} // namespace driftmap
