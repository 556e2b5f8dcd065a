// Time slices of the velocity, read on a thread of their own and kept in a back end's memory.
#pragma once

#include "compute/Backend.h"
#include "compute/GridTables.h"
#include "model/TaskThread.h"

#include <atomic>
#include <future>
#include <map>

namespace driftmap {

/// The chosen members at one time and level.
struct Slice {
    Buffer<Velocity> field; ///< member after member, in rows of GridTables::pitch
    /// On the host, in m/s at each node. NaN where any member has land.
    std::shared_ptr<const std::vector<float>> meanSpeed;
};

/// For use by one thread, apart from its own reader.
class FieldCache {
public:
    /// Keeps slices up to `budgetBytes`, and never fewer than the three that a run needs.
    FieldCache(std::shared_ptr<const FieldSource> source, std::shared_ptr<Backend> backend,
               int level, std::vector<int> members, std::size_t budgetBytes);
    ~FieldCache();

    const std::shared_ptr<const FieldSource>& source() const { return m_source; }
    const Catalog& catalog() const { return m_source->catalog(); }
    Backend& backend() const { return *m_backend; }
    const GridView& grid() const { return m_tables.view(); }
    int level() const { return m_level; }
    const std::vector<int>& members() const { return m_members; }
    std::size_t memberStride() const;
    int capacity() const { return m_capacity; }

    /// Starts to read a slice, unless it is there or on its way.
    void prefetch(int time);

    /// Waits for the slice. Throws what reading it threw.
    std::shared_ptr<const Slice> slice(int time);

    /// Time that slice() has spent waiting.
    Seconds waited() const { return m_waited; }

private:
    struct Entry {
        std::shared_future<std::shared_ptr<const Slice>> slice;
        std::uint64_t lastUse = 0;
    };

    std::shared_ptr<const Slice> load(int time) const;
    void readMember(int member, int time, std::span<Velocity> field) const;

    std::shared_ptr<const FieldSource> m_source;
    std::shared_ptr<Backend> m_backend;
    int m_level;
    std::vector<int> m_members;
    GridTables m_tables;
    int m_capacity = 0;
    std::map<int, Entry> m_entries;
    std::uint64_t m_uses = 0;
    Seconds m_waited{};
    std::atomic<bool> m_closing = false;
    TaskThread m_reader; // last, so that it stops before the rest goes
};

} // namespace driftmap
