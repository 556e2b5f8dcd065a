// A run of the flow laboratory, as the user states it. Lengths are in metres and times in seconds.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace driftmap {

using Triple = std::array<double, 3>;

struct Experiment {
    enum class Kind { Rings, Jet, Obstacle };

    /// With the scene's own box, flow and geometry.
    explicit Experiment(Kind itsKind = Kind::Rings);

    enum class Precision { Auto, Single, Double };

    Kind kind;
    std::array<int, 3> size{64, 32, 32}; ///< nodes; node i is at i times the spacing
    Triple box{4, 2, 2};
    double hbar = 0.05;
    double dt = 1.0 / 48;
    Triple background{};
    std::optional<Triple> centre = {}; ///< of the rings, the nozzle or the sphere
    std::vector<double> radii;         ///< of each ring, or of the nozzle or the sphere
    double nozzleLength = 0.5;
    double jetSpeed = 1;
    Precision precision = Precision::Auto;
    int tracers = 20'000;
    double perturbation = 0.1; ///< of the members after the first
    std::uint32_t randomSeed = 0;

    std::size_t nodes() const { return std::size_t{1} * size[0] * size[1] * size[2]; }
    /// Wakes amplify rounding, so a grid on which double precision costs little has it by default.
    bool isDouble() const {
        return precision == Precision::Auto ? nodes() <= 1 << 17 : precision == Precision::Double;
    }
    double spacing(int axis) const { return box.at(axis) / size.at(axis); }
    /// Unless it is given, it keeps its place in the box.
    Triple centreInForce() const;
    std::string_view name() const;
    std::string describe() const;
    /// Throws InputError for a speed that the grid cannot carry, or a shape that does not fit.
    void requireSound() const;

    bool operator==(const Experiment&) const = default;
};

std::span<const std::string_view> experimentNames(); ///< in the order of Kind
Experiment::Kind parseExperimentKind(std::string_view text);

/// The command line, the window and the output's provenance all go through these.
struct ExperimentSetting {
    std::string name; ///< of the option, without its dashes
    std::string label;
    std::string help;
    std::function<void(Experiment&, std::string_view)> read; ///< throws InputError
    std::function<std::string(const Experiment&)> write;
    std::optional<Experiment::Kind> only = {};

    bool appliesTo(const Experiment& experiment) const {
        return only.value_or(experiment.kind) == experiment.kind;
    }
};

const std::vector<ExperimentSetting>& experimentSettings();

/// The options that repeat it.
std::string optionsOf(const Experiment& experiment);

/// Step 0, the last, and evenly spaced ones between. Throws InputError unless `every` divides them.
std::vector<int> savedSteps(int steps, std::optional<int> every);

} // namespace driftmap
