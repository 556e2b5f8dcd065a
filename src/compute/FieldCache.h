// Regions of the flow, made ready on a thread of their own and kept in a back end's memory.
#pragma once

#include "compute/GridTables.h"
#include "compute/TileCache.h"
#include "model/Plan.h"
#include "model/TaskThread.h"

#include <atomic>

namespace driftmap {

struct CacheOptions {
    /// For velocities, on the host and again on a GPU. By default, half of what is free on each.
    std::optional<std::size_t> memoryBytes;
    int threads = 0;      ///< for reading; 0 is all cores
    bool replays = false; ///< times will be visited again, so they are worth keeping
};

/// A box of nodes, in some of the chosen members, between two data times.
struct Region {
    int before = 0;
    int after = 0;
    Box box;
    int firstSlot = 0;
    int slotCount = 0;

    std::size_t nodes() const { return box.area() * slotCount; }
    bool covers(const Region& other) const;
};

struct LoadedRegion {
    Region region;
    Buffer<NodeFlow> nodes;
};

/// Serves plans of one level, direction and set of members. For use by one thread.
class FieldCache {
public:
    FieldCache(std::shared_ptr<const FieldSource> source, std::shared_ptr<Backend> backend,
               const Plan& plan, const CacheOptions& options);
    ~FieldCache();

    bool serves(const Plan& plan) const;

    const std::shared_ptr<const FieldSource>& source() const { return m_tiles.source(); }
    const Catalog& catalog() const { return source()->catalog(); }
    Backend& backend() const { return *m_backend; }
    const GridView& grid() const { return m_tables.view(); }
    const std::vector<int>& members() const { return m_members; }
    TileCache& tiles() { return m_tiles; }

    /// All the nodes that a region can hold, with the repeated column of a grid that wraps.
    Box domain() const;

    /// A slightly larger box, so that similar requests become the same. Near a seam it goes right
    /// round.
    Box convenient(Box box) const;

    /// Room for a cloud to move into, so that regions seldom have to be loaded again larger.
    Box withRoom(Box box) const;

    /// The largest region that leaves room for the next to be loaded beside it.
    std::size_t mostNodes() const;
    bool canKeep(double nodes) const {
        return m_options.replays && nodes * sizeof(NodeFlow) < static_cast<double>(m_budget);
    }

    /// Starts to load a region, unless one that covers it is there or on its way.
    void prefetch(const Region& region);

    /// Waits for a region that covers this one. Throws what loading it threw.
    std::shared_ptr<const LoadedRegion> load(const Region& region);
    FieldView viewOf(const LoadedRegion& loaded) const;

    /// Calls `work` for 0 up to `count` on the reading threads, and waits.
    void inParallel(int count, const std::function<void(int)>& work);

    /// Time spent waiting for data.
    Seconds waited() const { return m_waited; }

private:
    struct Entry {
        Region region;
        std::shared_future<std::shared_ptr<const LoadedRegion>> loaded;
        std::shared_ptr<std::atomic<bool>> isWanted;
    };
    struct Workers;

    std::list<Entry>::iterator entryFor(const Region& region);
    void drop(const std::function<bool(const Entry&)>& isUseless);
    std::shared_ptr<const LoadedRegion> build(const Region& region,
                                              const std::atomic<bool>& isWanted);
    bool fillBand(const Region& region, int slot, Box band, NodeFlow* flow);

    std::shared_ptr<Backend> m_backend;
    int m_level;
    std::vector<int> m_members;
    bool m_backward;
    CacheOptions m_options;
    std::size_t m_budget;
    TileCache m_tiles;
    GridTables m_tables;
    std::unique_ptr<Workers> m_workers;
    std::list<Entry> m_entries; ///< the one used last is last
    std::size_t m_nodesHeld = 0;
    Seconds m_waited{};
    TaskThread m_loader; // last, so that it stops before the rest goes
};

} // namespace driftmap
