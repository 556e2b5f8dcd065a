// The particles' end state as CSV.
#pragma once

#include "io/text/TextFile.h"
#include "model/Results.h"

namespace driftmap {

class PositionsFile {
public:
    PositionsFile(const std::filesystem::path& path, const Grid& grid, bool hasDepth);

    void write(std::span<const Position> positions);
    void close() { m_file.close(); }

private:
    TextOutput m_file;
    bool m_hasDepth;
};

} // namespace driftmap
