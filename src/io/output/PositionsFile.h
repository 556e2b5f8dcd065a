// The particles' end state as CSV.
#pragma once

#include "model/Results.h"

#include <filesystem>
#include <fstream>

namespace driftmap {

class PositionsFile {
public:
    explicit PositionsFile(const std::filesystem::path& path);

    void write(std::span<const Position> positions);
    void close();

private:
    void check() const;

    std::string m_name;
    std::ofstream m_file;
};

} // namespace driftmap
