#include "io/output/PositionsFile.h"

#include <fmt/compile.h>

namespace driftmap {

PositionsFile::PositionsFile(const std::filesystem::path& path, const Grid& grid, bool hasDepth)
    : m_file(path), m_hasDepth(hasDepth) {
    m_file.write(fmt::format("seed,member,{},status{}\n",
                             grid.surface().isPlane ? "x,y" : "lon,lat", hasDepth ? ",depth" : ""));
}

void PositionsFile::write(std::span<const Position> positions) {
    fmt::memory_buffer lines;
    for (const Position& position : positions) {
        fmt::format_to(fmt::appender(lines), FMT_COMPILE("{},{},{:.8f},{:.8f},{}"), position.seed,
                       position.member, position.point.lon, position.point.lat,
                       nameOf(position.status));
        if (m_hasDepth)
            fmt::format_to(fmt::appender(lines), FMT_COMPILE(",{:.5f}"), position.depth);
        lines.push_back('\n');
    }
    m_file.write({lines.data(), lines.size()});
}

} // namespace driftmap
