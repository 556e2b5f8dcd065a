// Reads boxes of variables, in the grid's own orientation.
#pragma once

#include "io/Record.h"
#include "io/netcdf/ChunkReader.h"

#include <atomic>

namespace driftmap {

/// Keeps the files that were used last open. Any thread may call.
class BoxReader {
public:
    /// Row by row, times `unit`, with NaN for what is missing or outside the stored array.
    std::vector<float> read(const Record::Location& location, int level, Placement placement,
                            Box box, double unit);

    /// Keeps the inflated chunks that will be needed again: those that span times or members, and
    /// on a staggered grid those beside a tile.
    void fitChunkCacheTo(const Part& part, const Catalog& catalog, std::size_t mostBytes);

    std::uint64_t bytesRead() const { return m_bytesRead; }

private:
    struct OpenFile {
        std::shared_ptr<const InputFile> file;
        std::map<std::string, std::shared_ptr<const ChunkReader>> variables;
    };

    std::shared_ptr<const ChunkReader> readerOf(const Part& part);

    ChunkCache m_chunks;
    std::mutex m_mutex;
    std::list<OpenFile> m_open; ///< the latest first
    std::atomic<std::uint64_t> m_bytesRead = 0;
};

} // namespace driftmap
