#include "compute/lab/Laboratory.h"

#include "compute/HostMemory.h"
#include "compute/kernels/Random.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace driftmap {

class Laboratory::State {
public:
    virtual ~State() = default;
    virtual void start(int member) = 0;
    virtual void stepTo(double seconds) = 0;
    virtual void findTurns(float* turns) = 0;
};

namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

LabGrid labGridOf(const Experiment& experiment, const Backend& backend) {
    requireFeasible(experiment, backend, false);
    LabGrid grid{};
    for (int axis = 0; axis < 3; ++axis) {
        grid.size[axis] = experiment.size.at(axis);
        grid.spacing[axis] = static_cast<float>(experiment.spacing(axis));
    }
    return grid;
}

template <class Number>
Spectrum<Number> spectrumOf(const Experiment& experiment, const LabGrid& grid) {
    Spectrum<Number> spectrum{grid, {}, {}};
    for (int axis = 0; axis < 3; ++axis) {
        const int size = grid.size[axis];
        for (int mode = 0; mode < size; ++mode) {
            const double k =
                fullTurn * (2 * mode < size ? mode : mode - size) / experiment.box.at(axis);
            const double phase = -experiment.hbar * k * k * experiment.dt / 2;
            spectrum.evolution.at(axis).push_back({static_cast<Number>(std::cos(phase) / size),
                                                   static_cast<Number>(std::sin(phase) / size)});
            const double chord =
                2 * std::sin(k * experiment.spacing(axis) / 2) / experiment.spacing(axis);
            spectrum.laplacian.at(axis).push_back(static_cast<Number>(-chord * chord));
        }
    }
    return spectrum;
}

template <class Number>
class WaveFunction final : public Laboratory::State {
public:
    /// `turns` are its work area where they are of its own precision.
    WaveFunction(const Experiment& experiment, const LabGrid& grid, const Buffer<float>& turns)
        : m_experiment(experiment), m_backend(turns.backend()), m_grid(grid),
          m_psi(m_backend, 2 * grid.nodes()), m_pressure(m_backend, grid.nodes()),
          m_spectral(m_backend.prepare(spectrumOf<Number>(experiment, grid))) {
        if constexpr (std::is_same_v<Number, float>)
            m_turns = turns.data();
        else
            m_turns = (m_ownTurns = Buffer<Number>(m_backend, turns.size())).data();
    }

    void start(int member) override {
        StartJob<Number> job{};
        job.grid = m_grid;
        job.psi = m_psi.data();
        for (int axis = 0; axis < 3; ++axis) {
            job.box[axis] = m_experiment.box.at(axis);
            job.waveVector[axis] = m_experiment.background.at(axis) / m_experiment.hbar;
        }
        const bool hasRings = m_experiment.kind == Experiment::Kind::Rings;
        for (const double radius : hasRings ? m_experiment.radii : std::vector<double>()) {
            Solid& ring = job.rings[job.ringCount++] = solidOf(m_experiment);
            ring.radius = radius;
            ring.length = 5 * m_experiment.spacing(0);
        }
        job.noise =
            member == 0 ? 0 : m_experiment.perturbation / std::sqrt(StartJob<Number>::modes);
        for (std::uint32_t mode = 0; mode < StartJob<Number>::modes; ++mode) {
            for (std::uint32_t part = 0; part < 4; ++part) {
                const float draw =
                    uniformPair({m_experiment.randomSeed, static_cast<std::uint32_t>(member), mode},
                                Purpose::Perturbation, part)
                        .first;
                job.noiseWindings[mode][part] = part < 3 ? std::floor(7 * draw) - 3 : draw;
            }
        }
        m_backend.run(job);
        project();
        for (int round = 0; round < 10 && !hasRings; ++round)
            constrain(0);
    }

    void stepTo(double seconds) override {
        m_spectral->evolve(m_psi.data());
        project();
        if (m_experiment.kind != Experiment::Kind::Rings)
            constrain(seconds);
    }

    void findTurns(float* turns) override {
        m_backend.run(EdgesJob<Number, float>{m_grid, m_psi.data(), turns});
    }

private:
    /// Turns do not depend on the magnitude, so normalising can wait for the last pass.
    void project() {
        const auto weight = [&](int axis) {
            return static_cast<Number>(std::pow(m_experiment.spacing(axis), -2));
        };
        m_backend.run(EdgesJob<Number>{m_grid, m_psi.data(), m_turns});
        m_backend.run(DivergenceJob<Number>{
            m_grid, m_turns, {weight(0), weight(1), weight(2)}, m_pressure.data()});
        m_spectral->solve(m_pressure.data());
        m_backend.run(GaugeJob<Number>{m_grid, m_pressure.data(), m_psi.data()});
    }

    void constrain(double seconds) {
        const Experiment& of = m_experiment;
        const double speed = of.kind == Experiment::Kind::Jet ? of.jetSpeed : 0;
        m_backend.run(ConstrainJob<Number>{
            m_grid,
            m_psi.data(),
            {of.spacing(0), of.spacing(1), of.spacing(2)},
            solidOf(of),
            static_cast<Number>(std::remainder(-speed * speed * seconds / (2 * of.hbar), fullTurn)),
            static_cast<Number>(speed * of.spacing(0) / of.hbar)});
        project();
    }

    Experiment m_experiment;
    Backend& m_backend;
    LabGrid m_grid;
    Buffer<Wave<Number>> m_psi;
    Buffer<Number> m_pressure;
    Buffer<Number> m_ownTurns;
    Number* m_turns = nullptr;
    std::unique_ptr<Spectral<Number>> m_spectral;
};

} // namespace

void requireFeasible(const Experiment& experiment, const Backend& backend, bool hasTracers,
                     std::optional<std::size_t> mostBytes) {
    experiment.requireSound();
    // The state, the turns, the transforms' work and an output; then the tracers' field and frames.
    const std::size_t needed =
        experiment.nodes() * ((experiment.isDouble() ? 140 : 72) + (hasTracers ? 60 : 0)) +
        (hasTracers ? std::size_t{128} * experiment.tracers : 0);
    const std::size_t free =
        std::min({backend.freeBytes(), 6 * freeHostBytes(), mostBytes.value_or(SIZE_MAX)});
    if (needed > free)
        throw InputError(fmt::format("A laboratory of {} nodes needs {:.3g} GB of memory, and "
                                     "there are {:.3g} GB for it. Choose a smaller size.",
                                     fmt::join(experiment.size, " × "),
                                     static_cast<double>(needed) / 1e9,
                                     static_cast<double>(free) / 1e9));
}

Solid solidOf(const Experiment& experiment) {
    const Triple centre = experiment.centreInForce();
    return {{centre[0], centre[1], centre[2]},
            experiment.radii.empty() ? 0 : experiment.radii.front(),
            experiment.kind == Experiment::Kind::Jet ? experiment.nozzleLength : -1};
}

Laboratory::Laboratory(Experiment experiment, Backend& backend)
    : m_experiment(std::move(experiment)), m_grid(labGridOf(m_experiment, backend)),
      m_turns(backend, 3 * m_grid.nodes()) {
    if (m_experiment.isDouble())
        m_state = std::make_unique<WaveFunction<double>>(m_experiment, m_grid, m_turns);
    else
        m_state = std::make_unique<WaveFunction<float>>(m_experiment, m_grid, m_turns);
    restart(0);
}

Laboratory::~Laboratory() = default;

void Laboratory::restart(int member) {
    m_state->start(member);
    m_steps = 0;
    m_hasTurns = false;
}

void Laboratory::step() {
    m_state->stepTo(++m_steps * m_experiment.dt);
    m_hasTurns = false;
}

const Buffer<float>& Laboratory::turns() {
    if (!std::exchange(m_hasTurns, true))
        m_state->findTurns(m_turns.data());
    return m_turns;
}

std::vector<float> Laboratory::velocities() {
    std::vector<float> values = turns().download();
    for (int axis = 0; axis < 3; ++axis) {
        const auto scale = static_cast<float>(m_experiment.hbar / m_experiment.spacing(axis));
        for (float& value : std::span(values).subspan(axis * m_grid.nodes(), m_grid.nodes()))
            value *= scale;
    }
    return values;
}

} // namespace driftmap
