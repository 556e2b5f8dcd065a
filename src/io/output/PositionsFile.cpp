#include "io/output/PositionsFile.h"

#include <fmt/compile.h>

namespace driftmap {

PositionsFile::PositionsFile(const std::filesystem::path& path, const Grid& grid) : m_file(path) {
    m_file.write(grid.surface().isPlane ? "seed,member,x,y,status\n"
                                        : "seed,member,lon,lat,status\n");
}

void PositionsFile::write(std::span<const Position> positions) {
    fmt::memory_buffer lines;
    for (const Position& position : positions)
        fmt::format_to(fmt::appender(lines), FMT_COMPILE("{},{},{:.8f},{:.8f},{}\n"), position.seed,
                       position.member, position.point.lon, position.point.lat,
                       nameOf(position.status));
    m_file.write({lines.data(), lines.size()});
}

} // namespace driftmap
