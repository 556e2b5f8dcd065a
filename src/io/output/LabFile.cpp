#include "io/output/LabFile.h"

#include "io/output/Coordinates.h"
#include "io/output/PendingFiles.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace driftmap {

LabFile::LabFile(const std::filesystem::path& path, const Experiment& experiment, int members,
                 const std::vector<int>& steps)
    : m_file(path) {
    requireDiskRoom(path, 3.0 * sizeof(float) *
                              static_cast<double>(experiment.nodes() * steps.size()) * members);
    nameProgram(m_file);
    m_file.setTexts(NC_GLOBAL, {{"title", fmt::format("Flow laboratory: {}", experiment.name())},
                                {"comment", experiment.describe()},
                                {"driftmap_synthetic", "true"},
                                {"driftmap_laboratory",
                                 fmt::format("{} --members {} --steps {}", optionsOf(experiment),
                                             members, steps.back())}});
    std::vector<double> numbers(members);
    std::iota(numbers.begin(), numbers.end(), 0);
    m_file.addCoordinate("member", numbers, {{"standard_name", "realization"}});
    std::vector<Instant> instants(steps.size());
    std::ranges::transform(steps, instants.begin(),
                           [&](int step) { return Instant(step * experiment.dt); });
    addTimes(m_file, Calendar(), instants);
    m_file.write(m_file.addVariable("step", NC_INT, {"time"}, {{"long_name", "steps taken"}}),
                 {{0}, {steps.size()}}, {steps.begin(), steps.end()});

    for (int axis = 0; axis < 3; ++axis) {
        const std::string name(1, "xyz"[axis]);
        std::vector<double> places(m_size.at(axis) = experiment.size.at(axis));
        for (std::size_t node = 0; node < places.size(); ++node)
            places[node] = static_cast<double>(node) * experiment.spacing(axis);
        OutputFile::Texts attributes{{"units", "m"}, {"axis", std::string(1, "XYZ"[axis])}};
        if (axis == 2)
            attributes.emplace_back("positive", "up");
        m_file.addCoordinate(name, places, attributes);
        for (double& place : places)
            place += experiment.spacing(axis) / 2;
        const int edges = m_file.addVariable(
            name + "_edge", NC_DOUBLE, {name},
            {{"units", "m"}, {"long_name", "middle of the edge from a node to the next"}});
        m_file.setNumbers(edges, "c_grid_axis_shift", NC_DOUBLE, {0.5});
        m_file.write(edges, {{0}, {places.size()}}, places);
    }
    for (int axis = 0; axis < 3; ++axis) {
        m_components.at(axis) = m_file.addVariable(
            std::string(1, "uvw"[axis]), NC_FLOAT, {"member", "time", "z", "y", "x"},
            {{"long_name", fmt::format("velocity along {}", "xyz"[axis])},
             {"units", "m s-1"},
             {"coordinates", fmt::format("{}_edge", "xyz"[axis])}});
        m_file.setStorage(m_components.at(axis), {});
    }
}

void LabFile::write(std::size_t member, std::size_t time, const std::vector<float>& velocities) {
    const Hyperslab slab{{member, time, 0, 0, 0}, {1, 1, m_size[2], m_size[1], m_size[0]}};
    for (std::size_t axis = 0; axis < 3; ++axis)
        m_file.writeRaw(m_components.at(axis), slab, &velocities[axis * slab.size()]);
}

} // namespace driftmap
