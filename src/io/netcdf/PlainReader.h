// Reads a variable that has no chunks straight from the file, on the calling thread. Handing each
// small read to netCDF-C's one thread costs more than the read.
#pragma once

#include "io/netcdf/InputFile.h"

#include <QFile>

namespace driftmap {

/// Any thread may call.
class PlainReader {
public:
    /// Of a classic file. Both throw InputError.
    PlainReader(const Header& header, const Variable& variable);
    /// Of values in this machine's byte order, which begin at `start`.
    PlainReader(const std::filesystem::path& path, const Variable& variable, std::uint64_t start);

    /// As InputFile::readRaw. False, with nothing read, unless the slab is rows of one field.
    bool read(const Hyperslab& slab, std::byte* values) const;

private:
    void readRows(const Hyperslab& slab, std::byte* values) const;
    void readAt(std::uint64_t offset, std::span<std::byte> bytes) const;

    QFile m_file;
    std::uint64_t m_start;
    bool m_isBigEndian = false;
    std::vector<std::size_t> m_strides; ///< in bytes
};

} // namespace driftmap
