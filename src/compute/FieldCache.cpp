#include "compute/FieldCache.h"

#include "compute/HostMemory.h"
#include "compute/Rises.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

using Clock = std::chrono::steady_clock;

/// On the CPU, tiles and regions share the host's budget.
std::size_t regionBudget(const Backend& backend, const CacheOptions& options) {
    const std::size_t free = backend.freeBytes();
    const std::size_t all =
        std::min(options.memoryBytes.value_or(free / 2 / options.sharers), free / 4 * 3);
    return backend.usesDeviceMemory() ? all : all / 3 * 2;
}

/// For each source.
std::size_t tileBudget(const CacheOptions& options, const Plan& plan) {
    return options.memoryBytes.value_or(freeHostBytes() / 2 / options.sharers) / 3 /
           (1 + plan.forcings.size());
}

std::shared_ptr<const FieldSource> asSeenBy(const Plan& plan,
                                            const std::shared_ptr<const FieldSource>& source) {
    return plan.lag ? lagged(source, plan.laggedMember, *plan.lag) : source;
}

} // namespace

struct FieldCache::Workers {
    tbb::task_arena arena;
};

bool Region::covers(const Region& other) const {
    return source == other.source && before == other.before && after == other.after &&
           box.covers(other.box) && sheets.covers(other.sheets) && firstSlot <= other.firstSlot &&
           firstSlot + slotCount >= other.firstSlot + other.slotCount;
}

FieldCache::FieldCache(std::shared_ptr<const FieldSource> source, std::shared_ptr<Backend> backend,
                       const Plan& plan, const CacheOptions& options)
    : m_backend(std::move(backend)), m_source(std::move(source)), m_drive(plan),
      m_backward(plan.backward), m_options(options), m_budget(regionBudget(*m_backend, options)),
      m_tiles(asSeenBy(plan, m_source), plan.slice(), tileBudget(options, plan)),
      m_tables(*m_backend, catalog().grid, plan.isDeep ? &catalog().levels : nullptr),
      m_workers(std::make_unique<Workers>()) {
    const int cores = tbb::info::default_concurrency();
    m_workers->arena.initialize(options.threads > 0 ? std::min(options.threads, cores) : cores);
    for (const Forcing& forcing : plan.forcings) {
        m_forcings.push_back(std::make_unique<ForcingField>(forcing, asSeenBy(plan, forcing.source),
                                                            catalog().grid, plan.backward,
                                                            tileBudget(options, plan)));
        m_split = std::max(m_split, splitFor(catalog().grid, forcing.source->catalog().grid));
    }
}

FieldCache::~FieldCache() {
    drop([](const Entry&) { return true; });
}

bool FieldCache::serves(const Plan& plan) const {
    return m_drive == plan && plan.backward == m_backward;
}

std::shared_ptr<FieldCache> FieldCache::companionFor(const Plan& plan) {
    if (!m_companion || !m_companion->serves(plan)) {
        CacheOptions options = m_options;
        options.memoryBytes = std::max<std::size_t>(m_budget / 8, 1 << 20);
        m_companion = std::make_shared<FieldCache>(m_source, m_backend, plan, options);
    }
    return m_companion;
}

std::vector<const TimeAxis*> FieldCache::records() const {
    std::vector<const TimeAxis*> times{&m_tiles.source()->catalog().time};
    for (const auto& forcing : m_forcings)
        times.push_back(&forcing->catalog().time);
    return times;
}

Region FieldCache::forcingFor(const Region& current, int source, const Bracket& times) const {
    const bool isShared = m_forcings[source - 1]->isShared();
    return {times.before,
            times.after,
            current.box,
            isShared ? 0 : current.firstSlot,
            isShared ? 1 : current.slotCount,
            source};
}

std::size_t FieldCache::nodesOf(const Region& region) const {
    return splitBox(region.box, region.source == 0 ? 1 : m_split).area() * region.slotCount *
           (region.source == 0 ? weightOf(region.sheets) : 1);
}

bool FieldCache::canKeep(std::size_t area, const Span& first, const Span& last) const {
    double nodes = 0;
    for (int source = 0; source <= std::ssize(m_forcings); ++source) {
        const bool isShared = source > 0 && m_forcings[source - 1]->isShared();
        nodes += static_cast<double>(area * (isShared ? 1 : members().size())) *
                 (source == 0 ? static_cast<int>(usualWeight()) : m_split * m_split) *
                 std::max(1, std::abs(last.in(source).after - first.in(source).before));
    }
    return m_options.replays && nodes * sizeof(NodeFlow) < static_cast<double>(m_budget);
}

Box FieldCache::domain() const {
    return {0, grid().y.first, grid().x.last + 1, grid().y.last - grid().y.first + 1};
}

Box FieldCache::convenient(Box box) const {
    const bool nearSeam = grid().x.wraps && (box.i < 0 || box.i + box.columns > grid().columns);
    constexpr int grain = 16;
    const auto down = [](int node) { return std::max(node, 0) / grain * grain; };
    box = box.joined({down(box.i), down(box.j), 1, 1})
              .joined({down(box.i + box.columns + grain - 1) - 1,
                       down(box.j + box.rows + grain - 1) - 1, 1, 1})
              .within(catalog().grid.whole());
    if (nearSeam || box.columns == grid().columns)
        box = {0, box.j, domain().columns, box.rows};
    return box.within(domain());
}

Box FieldCache::withRoom(Box box) const {
    // Replays also come from seeds nearby, whose clouds go farther and sooner.
    return box.grown((m_options.replays ? 80 : 16) + std::max(box.columns, box.rows) / 8);
}

std::size_t FieldCache::mostNodes(SheetRange sheets) const {
    return std::min<std::size_t>(m_budget / 3 / sizeof(NodeFlow), INT_MAX) /
               (weightOf(sheets) + m_forcings.size() * m_split * m_split) +
           1;
}

void FieldCache::drop(const std::function<bool(const Entry&)>& isUseless) {
    m_entries.remove_if([&](const Entry& entry) {
        if (!isUseless(entry))
            return false;
        *entry.isWanted = false;
        m_nodesHeld -= nodesOf(entry.region);
        return true;
    });
}

std::list<FieldCache::Entry>::iterator FieldCache::entryFor(const Region& region) {
    const auto found = std::ranges::find_if(
        m_entries, [&](const Entry& entry) { return entry.region.covers(region); });
    if (found != m_entries.end()) {
        m_entries.splice(m_entries.end(), m_entries, found);
        return found;
    }
    drop([&](const Entry& entry) { return region.covers(entry.region); });
    m_nodesHeld += nodesOf(region);
    drop([&](const Entry&) { return m_nodesHeld * sizeof(NodeFlow) > m_budget; });
    const auto isWanted = std::make_shared<std::atomic<bool>>(true);
    return m_entries.insert(m_entries.end(), {region, m_loader.post([this, region, isWanted] {
                                                  return build(region, *isWanted);
                                              }),
                                              isWanted});
}

void FieldCache::prefetch(const Region& region) {
    entryFor(region);
}

std::shared_ptr<const LoadedRegion> FieldCache::load(const Region& region) {
    if (!m_options.replays) {
        const auto isPast = [&](int time) {
            return m_backward ? time > region.before : time < region.before;
        };
        drop([&](const Entry& entry) {
            return entry.region.source == region.source && isPast(entry.region.before);
        });
        (region.source == 0 ? m_tiles : m_forcings[region.source - 1]->tiles()).forget(isPast);
    }
    const auto entry = entryFor(region);
    const auto began = Clock::now();
    try {
        auto loaded = entry->loaded.get();
        m_waited += Clock::now() - began;
        return loaded;
    } catch (...) {
        drop([&](const Entry& each) { return &each == &*entry; }); // the file may be back next time
        throw;
    }
}

FieldView FieldCache::viewOf(const LoadedRegion& loaded) const {
    const Region& region = loaded.region;
    const Box cells{region.box.i, region.box.j, region.box.columns - 1, region.box.rows - 1};
    const Box plainRows{0, grid().firstPlainRow, domain().columns,
                        grid().lastPlainRow - grid().firstPlainRow + 1};
    return {loaded.nodes.data(),
            region.box,
            cells.within(plainRows),
            static_cast<std::uint32_t>(region.box.area() * region.sheets.count),
            static_cast<std::uint32_t>(region.firstSlot),
            static_cast<std::uint32_t>(region.slotCount),
            loaded.rises.data(),
            static_cast<std::uint32_t>(region.box.area()),
            region.sheets};
}

AddedFlow FieldCache::addedFlowOf(const LoadedRegion& loaded, const Bracket& own,
                                  const Bracket& current) const {
    const Region& region = loaded.region;
    const Box points = splitBox(region.box, m_split);
    const auto columns = static_cast<std::uint32_t>(points.columns);
    const auto stride =
        static_cast<std::uint32_t>(m_forcings[region.source - 1]->isShared() ? 0 : points.area());
    const double slope =
        (own.weightAtEnd - own.weightAtBegin) / (current.weightAtEnd - current.weightAtBegin);
    return {loaded.nodes.data(),
            0 - region.firstSlot * stride - points.j * columns - points.i,
            columns,
            stride,
            static_cast<float>(own.weightAtBegin - slope * current.weightAtBegin),
            static_cast<float>(slope)};
}

void FieldCache::inParallel(int count, const std::function<void(int)>& work) {
    const auto began = Clock::now();
    m_workers->arena.execute([&] { tbb::parallel_for(0, count, work); });
    if (!m_loader.isCurrent())
        m_waited += Clock::now() - began;
}

void FieldCache::fillBand(const Region& region, FieldIndex index, Box band, NodeFlow* flow) {
    for (const Box box : m_tiles.tilesOf(band)) {
        index.time = region.before;
        const auto before = m_tiles.tile(index, box);
        index.time = region.after;
        const auto after = m_tiles.tile(index, box);
        const Box part = box.within(band);
        for (int j = part.j; j < part.j + part.rows; ++j)
            m_tables.pack({part.i, j}, before->row(j, part), after->row(j, part), m_backward,
                          flow + band.offset({part.i, j}));
    }
    if (band.columns > grid().columns) {
        for (int j = band.j; j < band.j + band.rows; ++j)
            flow[band.offset({grid().columns, j})] = flow[band.offset({0, j})];
    }
}

/// Says whether it met any water.
bool FieldCache::loadBand(LoadedRegion& loaded, int member, Box band) {
    const Region& region = loaded.region;
    const auto fill = [&]<class Value>(Value* resident, auto work) {
        const bool isStaged = m_backend->usesDeviceMemory();
        const auto staging = std::make_unique_for_overwrite<Value[]>(isStaged ? band.area() : 0);
        work(isStaged ? staging.get() : resident);
        if (isStaged)
            m_backend->upload(resident, staging.get(), band.area() * sizeof(Value));
    };
    FieldIndex index = m_drive.slice();
    index.member = members()[region.firstSlot + member];
    const std::vector<Sheet> sheets =
        m_drive.isDeep ? catalog().levels.sheets() : std::vector{Sheet{index.level}};
    std::optional<RiseBand> rises;
    if (m_drive.isDeep)
        rises.emplace(m_tiles, index.member, region.before, region.after, m_backward, band);

    bool hasWater = false;
    for (int sheet = region.sheets.first; sheet < region.sheets.end(); ++sheet) {
        const std::size_t offset =
            (member * region.sheets.count + sheet - region.sheets.first) * region.box.area() +
            region.box.offset({band.i, band.j});
        index.level = sheets[sheet].level;
        bool hasLand = false;
        fill(loaded.nodes.data() + offset, [&](NodeFlow* flow) {
            fillBand(region, index, band, flow);
            const auto isLand = [](const NodeFlow& node) { return std::isnan(node.uChange); };
            hasWater = hasWater || !std::all_of(flow, flow + band.area(), isLand);
            hasLand = rises && std::any_of(flow, flow + band.area(), isLand);
        });
        if (rises)
            fill(loaded.rises.data() + offset,
                 [&](NodeRise* into) { rises->fill(sheet, hasLand, into); });
    }
    return hasWater;
}

std::shared_ptr<const LoadedRegion> FieldCache::buildForcing(const Region& region) {
    ForcingField& field = *m_forcings[region.source - 1];
    const auto stencil =
        field.stencilOf(region.box, m_split, std::bind_front(&FieldCache::inParallel, this));
    Buffer<NodeFlow> nodes(*m_backend, nodesOf(region));
    std::atomic<bool> hasGaps = false;
    inParallel(region.slotCount, [&](int member) {
        const std::size_t size = stencil->taps.size();
        const auto flow = std::make_unique_for_overwrite<NodeFlow[]>(size);
        if (field.fill(*stencil, members()[region.firstSlot + member], region.before, region.after,
                       flow.get()))
            hasGaps = true;
        m_backend->upload(nodes.data() + member * size, flow.get(), size * sizeof(NodeFlow));
    });
    return std::make_shared<LoadedRegion>(LoadedRegion{region, std::move(nodes), hasGaps});
}

std::shared_ptr<const LoadedRegion> FieldCache::build(const Region& region,
                                                      const std::atomic<bool>& isWanted) {
    if (!isWanted)
        return nullptr;
    if (region.source > 0)
        return buildForcing(region);
    const std::size_t nodes = region.box.area() * region.slotCount * region.sheets.count;
    auto loaded =
        std::make_shared<LoadedRegion>(LoadedRegion{region, Buffer<NodeFlow>(*m_backend, nodes)});
    if (m_drive.isDeep)
        loaded->rises = Buffer<NodeRise>(*m_backend, nodes);
    std::vector<Box> bands; // a row of tiles each, and so one stretch of memory
    for (const Box tile : m_tiles.tilesOf({region.box.i, region.box.j, 1, region.box.rows}))
        bands.push_back(
            Box{region.box.i, tile.j, region.box.columns, tile.rows}.within(region.box));
    const int bandCount = static_cast<int>(bands.size());
    std::vector<std::atomic<bool>> hasWater(region.slotCount);

    inParallel(region.slotCount * bandCount, [&](int task) {
        if (isWanted && loadBand(*loaded, task / bandCount, bands[task % bandCount]))
            hasWater[task / bandCount] = true;
    });
    // A field that was never written must not pass for a sea that has dried up.
    for (int member = 0; member < region.slotCount && isWanted; ++member) {
        for (const int time : {region.before, region.after}) {
            if (!hasWater[member])
                m_tiles.requireData(members()[region.firstSlot + member], time);
        }
    }
    return loaded;
}

} // namespace driftmap
