// Regions of the flow, made ready on a thread of their own and kept in a back end's memory.
#pragma once

#include "compute/ForcingField.h"
#include "compute/GridTables.h"
#include "compute/Schedule.h"
#include "model/TaskThread.h"

#include <atomic>

namespace driftmap {

struct CacheOptions {
    /// For velocities, on the host and again on a GPU. By default, half of what is free on each.
    std::optional<std::size_t> memoryBytes;
    int threads = 0;      ///< for reading; 0 is all cores
    bool replays = false; ///< times will be visited again, so they are worth keeping
    int sharers = 1;      ///< the processes on this machine, which divide the default budget
};

/// A box of nodes, in some of the chosen members, between two data times.
struct Region {
    int before = 0;
    int after = 0;
    Box box;
    int firstSlot = 0;
    int slotCount = 0;

    int source = 0; ///< 0 for the current, and then the forcings
    SheetRange sheets = {};

    bool covers(const Region& other) const;
};

struct LoadedRegion {
    Region region;
    Buffer<NodeFlow> nodes;
    bool hasGaps = false;        ///< which a forcing does not reach
    Buffer<NodeRise> rises = {}; ///< in 3D
};

/// Serves plans of one drive and direction. For use by one thread.
class FieldCache {
public:
    FieldCache(std::shared_ptr<const FieldSource> source, std::shared_ptr<Backend> backend,
               const Plan& plan, const CacheOptions& options);
    ~FieldCache();

    bool serves(const Plan& plan) const;

    /// Another, for the same data, which is kept for as long as it serves the plans asked about.
    std::shared_ptr<FieldCache> companionFor(const Plan& plan);

    const std::shared_ptr<const FieldSource>& source() const { return m_source; }
    const Catalog& catalog() const { return source()->catalog(); }
    Backend& backend() const { return *m_backend; }
    const GridView& grid() const { return m_tables.view(); }
    const std::vector<int>& members() const { return m_drive.members; }
    const Drive& drive() const { return m_drive; }
    TileCache& tiles() { return m_tiles; }

    /// The times of each source, as the members see them.
    std::vector<const TimeAxis*> records() const;

    /// The region of a forcing that goes with one of the current.
    Region forcingFor(const Region& current, int source, const Bracket& times) const;

    /// All the nodes that a region can hold, with the repeated column of a grid that wraps.
    Box domain() const;

    /// A slightly larger box, so that similar requests become the same. Near a seam it goes right
    /// round.
    Box convenient(Box box) const;

    /// Room for a cloud to move into, so that regions seldom have to be loaded again larger.
    Box withRoom(Box box) const;

    /// The largest region that leaves room for the next to be loaded beside it.
    std::size_t mostNodes(SheetRange sheets = {}) const;
    /// What a run holds for a node of a member, in units of the 2D run's, until it shows otherwise.
    std::size_t usualWeight() const { return weightOf({0, std::min(grid().z.count + 1, 8)}); }

    /// Whether a run can keep boxes of this many nodes, for every member and span.
    bool canKeep(std::size_t area, const Span& first, const Span& last) const;

    /// Starts to load a region, unless one that covers it is there or on its way.
    void prefetch(const Region& region);

    /// Waits for a region that covers this one. Throws what loading it threw.
    std::shared_ptr<const LoadedRegion> load(const Region& region);
    FieldView viewOf(const LoadedRegion& loaded) const;

    /// `own` and `current` are where one span lies in the forcing's record and in the current's.
    AddedFlow addedFlowOf(const LoadedRegion& loaded, const Bracket& own,
                          const Bracket& current) const;
    int split() const { return m_split; }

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
    std::shared_ptr<const LoadedRegion> buildForcing(const Region& region);
    std::size_t nodesOf(const Region& region) const;
    std::size_t weightOf(SheetRange sheets) const { return m_drive.isDeep ? 2 * sheets.count : 1; }
    bool loadBand(LoadedRegion& loaded, int member, Box band);
    void fillBand(const Region& region, FieldIndex index, Box band, NodeFlow* flow);

    std::shared_ptr<Backend> m_backend;
    std::shared_ptr<const FieldSource> m_source;
    Drive m_drive;
    bool m_backward;
    CacheOptions m_options;
    std::size_t m_budget;
    TileCache m_tiles;
    GridTables m_tables;
    std::vector<std::unique_ptr<ForcingField>> m_forcings;
    int m_split = 1;
    std::shared_ptr<FieldCache> m_companion;
    std::unique_ptr<Workers> m_workers;
    std::list<Entry> m_entries; ///< the one used last is last
    std::size_t m_nodesHeld = 0;
    Seconds m_waited{};
    TaskThread m_loader; // last, so that it stops before the rest goes
};

} // namespace driftmap
