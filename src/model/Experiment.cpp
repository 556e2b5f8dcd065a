#include "model/Experiment.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace driftmap {
namespace {

using ExperimentKind = Experiment::Kind;

constexpr std::array<std::string_view, 3> precisionNames{"auto", "single", "double"};

/// A number, or a fraction such as 1/24, with an optional unit.
double parsePositive(std::string_view text, char unit = 0) {
    std::string_view bare = trimmed(text);
    bare.remove_suffix(bare.ends_with(unit) ? 1 : 0);
    const auto parts = split(bare, '/');
    const double value = toNumber(parts.front()).value_or(0) /
                         (parts.size() == 2 ? toNumber(parts.back()).value_or(0) : 1);
    if (parts.size() > 2 || !(value >= 1e-6 && value <= 1e6))
        throw InputError(fmt::format(
            "'{}' will not do. Give a number from 1e-6 to 1e6, such as 0.05 or 1/24.", text));
    return value;
}

template <class Parse>
auto parseThree(std::string_view text, char separator, std::string_view example, Parse parse) {
    const std::string lower = lowerCase(text);
    const auto parts = split(lower, separator);
    if (parts.size() != 3)
        throw InputError(
            fmt::format("'{}' is not three numbers. Write them like {}.", text, example));
    return std::array{parse(parts[0]), parse(parts[1]), parse(parts[2])};
}

double parseLabLength(std::string_view text) {
    return parsePositive(text, 'm');
}

std::string listOf(const auto& values, std::string_view separator = ",") {
    return fmt::format("{}", fmt::join(values, separator));
}

std::string formatStep(double dt) {
    return dt < 1 && 1 / std::round(1 / dt) == dt ? fmt::format("1/{}", std::round(1 / dt))
                                                  : fmt::format("{}", dt);
}

} // namespace

Experiment::Experiment(Kind itsKind) : kind(itsKind), radii{itsKind == Kind::Jet ? 0.3 : 0.4} {
    background[0] = kind == Kind::Obstacle ? 1 : 0;
    if (kind != Kind::Rings)
        return;
    box = {10, 5, 5};
    hbar = 0.1;
    dt = 1.0 / 24;
    background[0] = -0.2;
    radii = {1.5, 0.9};
    tracers = 10'000;
}

Triple Experiment::centreInForce() const {
    return centre.value_or(Triple{box[0] / (kind == Kind::Rings ? 2 : (kind == Kind::Jet ? 8 : 4)),
                                  box[1] / 2, box[2] / 2});
}

std::string_view Experiment::name() const {
    return experimentNames()[static_cast<int>(kind)];
}

std::string Experiment::describe() const {
    return fmt::format("Incompressible Schrödinger flow on {} nodes in a periodic box of {} m · ħ "
                       "= {:g} m²/s · steps of {} s",
                       listOf(size, " × "), listOf(box, " × "), hbar, formatStep(dt));
}

void Experiment::requireSound() const {
    if (kind != Kind::Rings && radii.size() != 1)
        throw InputError(fmt::format("The {} has one radius. Give one.", name()));
    for (int axis = 0; axis < 3; ++axis) {
        const double speed = std::max(std::abs(background.at(axis)),
                                      kind == Kind::Jet && axis == 0 ? std::abs(jetSpeed) : 0);
        if (const double turn = speed * spacing(axis) / hbar; turn >= std::numbers::pi)
            throw InputError(fmt::format(
                "A speed of {:g} m/s along {} turns the phase by {:.3g} in a cell, and the grid "
                "can carry only up to π. Keep under {:.3g} m/s, or raise ħ or the size.",
                speed, "xyz"[axis], turn, speed * std::numbers::pi / turn));
        if (radii.empty()) // no rings, and so a uniform flow
            continue;
        const double reach = axis > 0 || kind == Kind::Obstacle
                                 ? std::ranges::max(radii)
                                 : (kind == Kind::Jet ? nozzleLength / 2 : 2.5 * spacing(0));
        if (const double middle = centreInForce().at(axis);
            middle < reach || middle + reach > box.at(axis))
            throw InputError(
                fmt::format("Along {}, the {} would reach from {:.3g} to {:.3g} m, and the box is "
                            "{:g} m. Move the centre, or change the sizes.",
                            "xyz"[axis], name(), middle - reach, middle + reach, box.at(axis)));
        if (const double least =
                axis > 0 || kind == Kind::Obstacle ? std::ranges::min(radii) : 2 * reach;
            least < spacing(axis))
            throw InputError(fmt::format("A size of {:g} m is less than a cell of {:.3g} m, so the "
                                         "grid would miss the {}. Enlarge it, or use more nodes.",
                                         least, spacing(axis), name()));
    }
}

std::span<const std::string_view> experimentNames() {
    static constexpr std::array<std::string_view, 3> names{"rings", "jet", "obstacle"};
    return names;
}

ExperimentKind parseExperimentKind(std::string_view text) {
    return static_cast<ExperimentKind>(parseChoice(text, experimentNames(), "scene"));
}

const std::vector<ExperimentSetting>& experimentSettings() {
    using Text = std::string_view;
    const auto number = [](auto Experiment::*setting) {
        return [=](const Experiment& of) { return fmt::format("{}", of.*setting); };
    };
    static const std::vector<ExperimentSetting> settings{
        {"size", "Nodes", "Along x, y and z",
         [](Experiment& to, Text text) {
             to.size = parseThree(text, 'x', "64x32x32", [](Text side) {
                 return static_cast<int>(parseCount(side, 8, limits::laboratorySide));
             });
         },
         [](const Experiment& of) { return listOf(of.size, "x"); }},
        {"box", "Box (m)", "Its sides, in metres",
         [](Experiment& to, Text text) {
             to.box = parseThree(text, 'x', "10x5x5", parseLabLength);
         },
         [](const Experiment& of) { return listOf(of.box, "x"); }},
        {"hbar", "ħ (m²/s)", "A vortex has a circulation of 2 pi times this",
         [](Experiment& to, Text text) { to.hbar = parsePositive(text); },
         number(&Experiment::hbar)},
        {"dt", "Time step (s)", "In seconds, such as 1/24",
         [](Experiment& to, Text text) { to.dt = parsePositive(text, 's'); },
         [](const Experiment& of) { return formatStep(of.dt); }},
        {"flow", "Background (m/s)",
         "The background velocity, which the box rounds to whole windings",
         [](Experiment& to, Text text) {
             to.background = parseThree(text, ',', "1,0,0", parseNumber);
         },
         [](const Experiment& of) { return listOf(of.background); }},
        {"centre", "Centre (m)", "Of the rings, the nozzle or the sphere",
         [](Experiment& to, Text text) { to.centre = parseThree(text, ',', "1,1,1", parseNumber); },
         [](const Experiment& of) { return listOf(of.centreInForce()); }},
        {"radius", "Radius (m)",
         "Of the nozzle or the sphere; or of each ring, such as 1.5,0.9 or none",
         [](Experiment& to, Text text) {
             const auto parts = trimmed(text) == "none" ? std::vector<Text>() : split(text, ',');
             if (parts.size() > 8)
                 throw InputError("There may be up to 8 rings. Give fewer radii.");
             to.radii.resize(parts.size());
             std::ranges::transform(parts, to.radii.begin(), parseLabLength);
         },
         [](const Experiment& of) { return of.radii.empty() ? "none" : listOf(of.radii); }},
        {"nozzle-length", "Nozzle length (m)", "Of the jet's nozzle",
         [](Experiment& to, Text text) { to.nozzleLength = parseLabLength(text); },
         number(&Experiment::nozzleLength), ExperimentKind::Jet},
        {"jet-speed", "Jet speed (m/s)", "In the jet's nozzle, along x",
         [](Experiment& to, Text text) { to.jetSpeed = parseNumber(text); },
         number(&Experiment::jetSpeed), ExperimentKind::Jet},
        {"precision", "Precision", "single, double or auto, which is double up to 131,072 nodes",
         [](Experiment& to, Text text) {
             to.precision =
                 static_cast<Experiment::Precision>(parseChoice(text, precisionNames, "precision"));
         },
         [](const Experiment& of) {
             return std::string(precisionNames.at(static_cast<int>(of.precision)));
         }},
        {"tracers", "Tracers", "How many are drawn",
         [](Experiment& to, Text text) {
             to.tracers = static_cast<int>(parseCount(text, 0, limits::tracers));
         },
         number(&Experiment::tracers)},
        {"perturbation", "Perturbation",
         "The noise added to the second component in members after the first",
         [](Experiment& to, Text text) { to.perturbation = parseShare(text); },
         number(&Experiment::perturbation)},
        {"random-seed", "Random seed", "For the perturbations and the tracers",
         [](Experiment& to, Text text) {
             to.randomSeed = static_cast<std::uint32_t>(parseCount(text, 0, UINT32_MAX));
         },
         number(&Experiment::randomSeed)}};
    return settings;
}

std::string optionsOf(const Experiment& experiment) {
    std::string text(experiment.name());
    for (const ExperimentSetting& setting : experimentSettings()) {
        if (setting.appliesTo(experiment))
            text += fmt::format(" --{} {}", setting.name, setting.write(experiment));
    }
    return text;
}

std::vector<int> savedSteps(int steps, std::optional<int> every) {
    if (every && steps % *every != 0)
        throw InputError(fmt::format(
            "{} steps are not a whole number of {}. Give a --save-every that divides --steps.",
            steps, *every));
    // Of the even spacings, that which comes nearest to 50 intervals.
    const auto misfit = [&](int stride) { return std::abs(std::log(steps / (50.0 * stride))); };
    int best = 1;
    for (int stride = 2; stride <= steps; ++stride)
        best = steps % stride == 0 && misfit(stride) < misfit(best) ? stride : best;
    std::vector<int> saved;
    for (int step = 0; step <= steps; step += every.value_or(best))
        saved.push_back(step);
    return saved;
}

} // namespace driftmap
