// Reads boxes of one velocity component, in m/s and in the grid's own orientation.
#pragma once

#include "io/Record.h"

#include <atomic>
#include <list>
#include <mutex>

namespace driftmap {

/// Keeps the files that were used last open, and with them their decompressed chunks.
class OpenFiles {
public:
    std::shared_ptr<const InputFile> fileOf(const Part& part);

private:
    struct Entry {
        std::shared_ptr<const InputFile> file;
        std::set<std::string> prepared; ///< variables
    };

    std::mutex m_mutex;
    std::list<Entry> m_entries; ///< the latest first
};

class ComponentReader {
public:
    /// `units` stands in for what the files say, unless it is empty. Throws InputError.
    ComponentReader(Record record, Placement placement, std::string units, OpenFiles& files);

    const Record& record() const { return m_record; }
    std::uint64_t bytesRead() const { return m_bytesRead; }

    /// Row by row, with NaN for what is missing. Any thread may call it.
    std::vector<float> read(FieldIndex index, Box box) const;

private:
    double metresPerSecond(const Part& part) const;

    Record m_record;
    Placement m_placement;
    std::string m_units;
    OpenFiles& m_files;
    mutable std::atomic<std::uint64_t> m_bytesRead = 0;
};

} // namespace driftmap
