#include "compute/cpu/CpuBackend.h"

#include "compute/HostMemory.h"
#include "compute/cpu/Advance.h"
#include "compute/kernels/Maps.h"
#include "compute/kernels/Release.h"
#include "model/Errors.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <mutex>

namespace driftmap {
namespace {

/// Gathers the counts of recently seen nodes, so that threads do not fight over a tight cloud.
class NodeCounter {
public:
    explicit NodeCounter(const CountJob& job) : m_job(job) {}

    void add(Node node) {
        Entry& entry = m_entries[node.i % side + node.j % side * side];
        const int offset = node.j * m_job.grid.columns + node.i;
        if (entry.offset != offset) {
            flush(entry);
            entry = {offset, 0};
        }
        ++entry.count;
    }

    void flush() {
        for (const Entry& entry : m_entries)
            flush(entry);
    }

private:
    static constexpr std::size_t side = 32;
    struct Entry {
        int offset = 0;
        std::uint32_t count = 0;
    };

    void flush(Entry entry) {
        if (entry.count > 0)
            addAtomically(m_job.nodes[entry.offset], entry.count);
    }

    const CountJob& m_job;
    std::array<Entry, side * side> m_entries{};
};

class CpuBackend final : public Backend {
public:
    explicit CpuBackend(int threads)
        : m_threads(std::min(threads > 0 ? threads : INT_MAX, tbb::info::default_concurrency())),
          m_arena(m_threads) {}

    std::string_view name() const override { return "cpu"; }
    std::string description() const override {
        return fmt::format("CPU, {}, {}", formatCount(m_threads, "thread"), simdTargetName());
    }
    bool usesDeviceMemory() const override { return false; }
    std::size_t freeBytes() const override { return freeHostBytes(); }
    std::int64_t usualParticles() const override { return 100'000; }
    std::int64_t particlesPerFrame() const override { return std::int64_t{2500} * m_threads; }

    void* allocate(std::size_t bytes) override {
        constexpr std::size_t hugePage = 2 << 20;
        const std::size_t alignment = bytes >= hugePage ? hugePage : 64;
        void* memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
        if (memory == nullptr)
            throw OutOfMemory(fmt::format("There is no room in memory for {} MB more. Use fewer "
                                          "particles or members.",
                                          bytes >> 20));
        if (bytes >= hugePage)
            madvise(memory, bytes, MADV_HUGEPAGE); // particles read the fields at random
        return memory;
    }
    void release(void* memory) noexcept override { std::free(memory); }

    void upload(void* to, const void* host, std::size_t bytes) override {
        std::copy_n(static_cast<const std::byte*>(host), bytes, static_cast<std::byte*>(to));
    }
    void download(void* host, const void* from, std::size_t bytes) override {
        upload(host, from, bytes);
    }
    void zero(void* memory, std::size_t bytes) override { std::memset(memory, 0, bytes); }

    void run(const AdvanceJob& job) override {
        inParallel(job.batch.size(), 1024,
                   [&](std::uint32_t first, std::uint32_t last) { advance(job, first, last); });
    }

    void run(const CountJob& job) override {
        std::mutex extentMutex;
        inParallel(job.batch.size(), 16384, [&](std::uint32_t first, std::uint32_t last) {
            const Extent extent = count(job, first, last);
            const std::scoped_lock lock(extentMutex);
            include(*job.extent, extent);
        });
    }

    void run(const ElementJob& any) override {
        std::visit(
            [&](const auto& job) {
                inParallel(job.size(), 8192, [&](std::uint32_t first, std::uint32_t last) {
                    for (std::uint32_t index = first; index < last; ++index)
                        apply(job, index);
                });
            },
            any);
    }

    void finish() override {}

private:
    template <class Work>
    void inParallel(std::size_t size, std::uint32_t grain, const Work& work) {
        using Range = tbb::blocked_range<std::uint32_t>;
        m_arena.execute([&] {
            tbb::parallel_for(Range(0, static_cast<std::uint32_t>(size), grain),
                              [&](const Range& range) { work(range.begin(), range.end()); });
        });
    }

    static Extent count(const CountJob& job, std::uint32_t index, std::uint32_t last) {
        NodeCounter nodes(job);
        Extent extent{};
        while (index < last) {
            const std::uint32_t group = index / job.batch.perGroup;
            MemberCounts counts{};
            for (const auto end = std::min(last, (group + 1) * job.batch.perGroup); index < end;
                 ++index) {
                const Particle& particle = job.particles[index];
                include(counts, particle);
                if (!particle.is(job.binned))
                    continue;
                const Node owner = ownerOf(job.grid, particle);
                nodes.add(owner);
                include(extent, owner);
            }
            addAtomically(job.members[job.batch.groups[group].slot], counts);
        }
        nodes.flush();
        return extent;
    }

    int m_threads;
    tbb::task_arena m_arena;
};

} // namespace

std::shared_ptr<Backend> makeCpuBackend(int threads) {
    return std::make_shared<CpuBackend>(threads);
}

} // namespace driftmap
