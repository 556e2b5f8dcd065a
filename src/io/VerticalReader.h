// The vertical velocity and the sea's surface. Their files are indexed when they are first read.
#pragma once

#include "io/BoxReader.h"
#include "io/grids/Horizontal.h"

#include <mutex>

namespace driftmap {

class VerticalReader {
public:
    struct Sources {
        std::vector<std::filesystem::path> wFiles;
        std::vector<std::filesystem::path> surfaceFiles; ///< none if the sea is taken to be at rest
        Part u;
        std::string units; ///< for a w that has none
        std::size_t chunkCacheBytes;
    };

    /// The catalog must outlive it.
    VerticalReader(const Catalog& catalog, const Horizontal& horizontal, Sources sources);

    /// As FieldSource::read, for Field::Sinking and Field::Surface.
    void read(FieldIndex index, Box box, std::span<Velocity> field);
    std::uint64_t bytesRead() const { return m_boxes.bytesRead(); }

private:
    const Record& recordOf(Field field);
    void requireFit(const Record& record, bool hasLevels) const;
    double unitOf(const Part& part) const;
    void add(const Record& record, FieldIndex index, Box box, std::span<Velocity> field);

    const Catalog& m_catalog;
    Placement m_placement;
    std::pair<std::size_t, std::size_t> m_size; ///< of the owners, as stored
    Sources m_sources;
    std::vector<Sheet> m_sheets;
    BoxReader m_boxes;
    std::mutex m_mutex;
    std::map<Field, Record> m_records;
};

} // namespace driftmap
