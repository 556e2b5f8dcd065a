// Every particle's positions as CF trajectories, written one time at a time.
#pragma once

#include "io/netcdf/OutputFile.h"
#include "io/output/Provenance.h"
#include "model/Results.h"

namespace driftmap {

class TracksFile {
public:
    TracksFile(const std::filesystem::path& path, const Provenance& provenance,
               const std::vector<Seconds>& times);

    /// The particles come in order, and all of one time before any of the next.
    void write(std::span<const Position> positions);
    void close() { m_file.close(); }

private:
    OutputFile m_file;
    std::size_t m_particles;
    std::size_t m_written = 0;
    int m_id;
    int m_seed;
    int m_member;
    int m_lon;
    int m_lat;
    int m_status;
    std::optional<int> m_depth;
};

} // namespace driftmap
