#include "io/output/PositionsFile.h"

#include <fmt/compile.h>

namespace driftmap {

PositionsFile::PositionsFile(const std::filesystem::path& path, const Grid& grid)
    : m_name(path.filename()), m_file(path) {
    m_file << (grid.surface().isPlane ? "seed,member,x,y,status\n"
                                      : "seed,member,lon,lat,status\n");
}

void PositionsFile::write(std::span<const Position> positions) {
    for (const Position& position : positions) {
        fmt::memory_buffer line;
        fmt::format_to(fmt::appender(line), FMT_COMPILE("{},{},{:.8f},{:.8f},{}\n"), position.seed,
                       position.member, position.point.lon, position.point.lat,
                       nameOf(position.status));
        m_file.write(line.data(), static_cast<std::streamsize>(line.size()));
    }
    check();
}

void PositionsFile::close() {
    m_file.close();
    check();
}

void PositionsFile::check() const {
    if (!m_file)
        throw std::runtime_error(m_name + " could not be written. Check that the disk has room.");
}

} // namespace driftmap
