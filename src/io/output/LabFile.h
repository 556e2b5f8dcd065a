// A laboratory's velocities, as an ensemble that the other commands open.
#pragma once

#include "io/netcdf/OutputFile.h"
#include "model/Experiment.h"

namespace driftmap {

class LabFile {
public:
    /// Throws InputError if the disk has no room.
    LabFile(const std::filesystem::path& path, const Experiment& experiment, int members,
            const std::vector<int>& steps);

    /// u, v and w, one after another.
    void write(std::size_t member, std::size_t time, const std::vector<float>& velocities);
    void close() { m_file.close(); }

private:
    OutputFile m_file;
    std::array<std::size_t, 3> m_size{};
    std::array<int, 3> m_components{};
};

} // namespace driftmap
