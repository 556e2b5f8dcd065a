// An open netCDF file. Any thread may use it.
#pragma once

#include "io/netcdf/Header.h"

#include <span>

namespace driftmap {

struct Hyperslab {
    std::vector<std::size_t> start;
    std::vector<std::size_t> count;

    static Hyperslab whole(const Variable& variable);
    std::size_t size() const;
};

/// Every failure is an InputError that names the file.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    const Header& header() const { return m_header; }

    /// The values as they are stored, in the variable's own type.
    void readRaw(const Variable& variable, const Hyperslab& slab, void* values) const;

    /// All of a coordinate or another small variable, unpacked, with NaN for what is missing.
    std::vector<double> readAll(const Variable& variable) const;
    std::vector<double> read(const Variable& variable, const Hyperslab& slab) const;

    /// Strings, or the rows of a variable of characters, trimmed.
    std::vector<std::string> readTexts(const Variable& variable) const;

    /// Stops the library from keeping the variable's chunks.
    void keepNoChunks(const Variable& variable) const;

private:
    void check(int status) const;
    void readHeader();
    Attributes readAttributes(int variable) const;

    int m_id = -1;
    Header m_header;
};

/// Whether the file begins as netCDF files do.
bool looksLikeNetcdf(const std::filesystem::path& path);

} // namespace driftmap
