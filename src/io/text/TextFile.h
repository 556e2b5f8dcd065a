// Text files, read whole or written as a stream.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace driftmap {

/// As UTF-8. Throws InputError.
std::string readText(const std::filesystem::path& path);

class TextOutput {
public:
    explicit TextOutput(const std::filesystem::path& path)
        : m_name(path.filename()), m_file(path) {}

    void write(std::string_view text);

    /// Only a file that has been closed without an error is complete.
    void close();

private:
    void check() const;

    std::string m_name;
    std::ofstream m_file;
};

void writeText(const std::filesystem::path& path, std::string_view text);

} // namespace driftmap
