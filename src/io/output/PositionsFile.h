// The particles' end state as CSV.
#pragma once

#include "model/Results.h"

#include <filesystem>
#include <fstream>

namespace driftmap {

class PositionsFile {
public:
    PositionsFile(const std::filesystem::path& path, const Grid& grid);

    void write(std::span<const Position> positions);
    void close();

private:
    void check() const;

    std::string m_name;
    std::ofstream m_file;
};

} // namespace driftmap
