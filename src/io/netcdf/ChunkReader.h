// Reads compressed netCDF-4 variables a chunk at a time, and inflates them on the calling thread.
// netCDF-C would do that on its one thread, and with the slower zlib.
#pragma once

#include "io/netcdf/InputFile.h"
#include "model/RecentSlots.h"

#include <memory>

namespace driftmap {

class PlainReader;

/// Inflated chunks, by file, variable and first index.
using ChunkCache = RecentSlots<std::tuple<std::string, int, std::vector<std::size_t>>,
                               std::unique_ptr<std::byte[]>>;

/// One variable of one file. Any thread may call.
class ChunkReader {
public:
    ChunkReader(std::shared_ptr<const InputFile> file, Variable variable, ChunkCache& cache);
    ChunkReader(const ChunkReader&) = delete;
    ChunkReader& operator=(const ChunkReader&) = delete;
    ~ChunkReader();

    const Variable& variable() const { return m_variable; }

    /// As InputFile::readRaw. Returns the bytes fetched from the file for it, once inflated.
    std::size_t read(const Hyperslab& slab, std::byte* values) const;

private:
    void openDirectly();
    void fetch(const std::vector<std::size_t>& first, std::byte* chunk) const;
    void copyOverlap(const Hyperslab& from, const std::byte* source, const Hyperslab& to,
                     std::byte* target) const;

    std::shared_ptr<const InputFile> m_file;
    Variable m_variable;
    ChunkCache& m_cache;
    std::size_t m_chunkBytes = 0;
    std::int64_t m_dataset = -1; ///< HDF5's, if the filters are ones that are undone here
    bool m_isShuffled = false;
    std::unique_ptr<const PlainReader> m_plain; ///< if there are no chunks
};

} // namespace driftmap
