#include "compute/cpu/CpuBackend.h"

#include "compute/HostMemory.h"
#include "compute/cpu/Advance.h"
#include "compute/cpu/Laboratory.h"
#include "compute/cpu/Sparse.h"
#include "compute/kernels/Elements.h"
#include "model/Errors.h"

#include <fmt/format.h>
#include <kissfft/kissfft.hh>
#include <malloc.h>
#include <sys/mman.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <utility>

namespace driftmap {
namespace {

/// Counts for one thread. A small table sums the nodes seen lately, and what falls out of it goes
/// to the shared map in bulk, so threads neither fight over a tight cloud nor lock for each node.
class NodeCounter {
public:
    NodeCounter(const CountJob& job, std::mutex& mutex) : m_job(job), m_mutex(mutex) {}

    void add(Node node) {
        Entry& entry = m_recent[node.i % side + node.j % side * side];
        const int offset = node.j * m_job.grid.columns + node.i;
        const bool isSame = entry.offset == offset;
        m_evicted[m_evictedCount] = entry;
        m_evictedCount += isSame ? 0 : 1;
        entry = {offset, isSame ? entry.count + 1 : 1};
        include(m_extent, node);
        if (m_evictedCount == m_evicted.size())
            flush(std::span(m_evicted).first(std::exchange(m_evictedCount, 0)));
    }

    void finish() {
        flush(std::span(m_evicted).first(m_evictedCount));
        flush(m_recent);
    }

private:
    static constexpr std::size_t side = 32;
    struct Entry {
        int offset = 0;
        std::uint32_t count = 0;
    };

    void flush(std::span<const Entry> entries) {
        const std::scoped_lock lock(m_mutex);
        for (const Entry entry : entries) {
            if (entry.count > 0)
                m_job.nodes[entry.offset] += entry.count;
        }
        raiseAtomically(*m_job.extent, m_extent);
    }

    const CountJob& m_job;
    std::mutex& m_mutex;
    std::array<Entry, side * side> m_recent{};
    std::array<Entry, 2048> m_evicted{};
    std::size_t m_evictedCount = 0;
    Extent m_extent{};
};

class CpuBackend final : public Backend {
public:
    explicit CpuBackend(int threads)
        : m_threads(std::min(threads > 0 ? threads : INT_MAX, tbb::info::default_concurrency())),
          m_arena(m_threads) {}

    CpuBackend(const CpuBackend&) = delete;
    CpuBackend& operator=(const CpuBackend&) = delete;
    ~CpuBackend() override { std::free(m_spare); }

    std::string_view name() const override { return "cpu"; }
    std::string description() const override {
        return fmt::format("CPU, {}, {}", formatCount(m_threads, "thread"), simdTargetName());
    }
    bool usesDeviceMemory() const override { return false; }
    std::size_t freeBytes() const override { return freeHostBytes(); }
    std::int64_t usualParticles() const override { return 100'000; }
    std::int64_t particlesPerFrame() const override { return std::int64_t{2500} * m_threads; }

    int contenders() const override { return m_threads; }

    void* allocate(std::size_t bytes) override {
        if (bytes >= hugePage) {
            void* spare = m_spare.exchange(nullptr);
            if (const std::size_t size = malloc_usable_size(spare);
                size >= bytes && size < bytes + bytes / 4 + 2 * hugePage)
                return spare;
            std::free(spare);
        }
        const std::size_t alignment = bytes >= hugePage ? hugePage : 64;
        void* memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
        if (memory == nullptr)
            throw OutOfMemory(fmt::format(
                "There is no room in memory for {} MB more. Use fewer particles or members.",
                bytes >> 20));
        if (bytes >= hugePage)
            madvise(memory, bytes, MADV_HUGEPAGE); // particles read the fields at random
        return memory;
    }
    void release(void* memory) noexcept override {
        std::free(malloc_usable_size(memory) >= hugePage ? m_spare.exchange(memory) : memory);
    }

    void upload(void* to, const void* host, std::size_t bytes) override {
        std::copy_n(static_cast<const std::byte*>(host), bytes, static_cast<std::byte*>(to));
    }
    void download(void* host, const void* from, std::size_t bytes) override {
        upload(host, from, bytes);
    }
    void copy(void* to, const void* from, std::size_t bytes) override { upload(to, from, bytes); }
    void zero(void* memory, std::size_t bytes) override { std::memset(memory, 0, bytes); }

    void run(const AdvanceJob& job) override {
        inParallel(job.batch.size(), 1024, [&](std::uint32_t first, std::uint32_t last) {
            AdvanceJob own = job;
            if (FootprintView& footprint = own.footprint; footprint.residence != nullptr)
                footprint.residence +=
                    std::size_t{footprint.nodeCount} *
                    (tbb::this_task_arena::current_thread_index() % footprint.copies);
            advance(own, first, last);
        });
    }

    void run(const CountJob& job) override {
        std::mutex mutex;
        inParallel(job.batch.size(), 16384, [&](std::uint32_t first, std::uint32_t last) {
            count(job, mutex, first, last);
        });
    }

    void run(const ElementJob& any) override {
        std::visit(
            [&](const auto& job) {
                const bool isHeavy = std::is_same_v<decltype(job), const BoomJob&>;
                inParallel(job.size(), isHeavy ? 1 : 1024,
                           [&](std::uint32_t first, std::uint32_t last) {
                               for (std::uint32_t index = first; index < last; ++index)
                                   apply(job, index);
                           });
            },
            any);
    }

    void run(const SiteJob& job) override {
        const LabGrid grid = std::visit([](const auto& any) { return any.grid; }, job);
        inParallel(grid.nodes() / grid.size[0], 64,
                   [&](std::uint32_t first, std::uint32_t last) { applyToRows(job, first, last); });
    }

    std::unique_ptr<Spectral<float>> prepare(const Spectrum<float>& spectrum) override {
        return prepareOnCpu(*this, spectrum, sharing());
    }
    std::unique_ptr<Spectral<double>> prepare(const Spectrum<double>& spectrum) override {
        return prepareOnCpu(*this, spectrum, sharing());
    }

    void transform(Complex* lines, int length, int count, bool inverse) override {
        using Value = std::complex<double>;
        inParallel(count, 16, [&](std::uint32_t first, std::uint32_t last) {
            const kissfft<double> plan(length, inverse); // which is not safe to share
            std::vector<Value> given(length);
            for (std::size_t line = first; line < last; ++line) {
                auto* values = reinterpret_cast<Value*>(lines + line * length);
                std::copy_n(values, length, given.begin());
                plan.transform(given.data(), values);
            }
        });
    }

    std::unique_ptr<Product> prepare(SparseMatrix matrix, bool transposed) override {
        return prepareOnCpu(std::move(matrix), transposed);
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

    Sharing sharing() {
        return [this](std::size_t size, const auto& work) { inParallel(size, 32, work); };
    }

    static void count(const CountJob& job, std::mutex& mutex, std::uint32_t index,
                      std::uint32_t last) {
        NodeCounter nodes(job, mutex);
        while (index < last) {
            const std::uint32_t group = index / job.batch.perGroup;
            const std::uint32_t end = std::min(last, (group + 1) * job.batch.perGroup);
            MemberCounts counts{};
            for (index = job.takes(job.batch.groups[group]) ? index : end; index < end; ++index) {
                const Particle& particle = job.particles[index];
                include(counts, particle);
                if (particle.is(job.binned) && job.batch.isMapped(job.particles, index))
                    nodes.add(ownerOf(job.grid, particle));
            }
            addAtomically(job.members[job.batch.groups[group].slot], counts);
        }
        nodes.finish();
    }

    static constexpr std::size_t hugePage = 2 << 20;

    /// The last large block freed. Each interval's region is much the size of the one before, and
    /// fresh pages cost more than filling them.
    std::atomic<void*> m_spare = nullptr;
    int m_threads;
    tbb::task_arena m_arena;
};

} // namespace

std::shared_ptr<Backend> makeCpuBackend(int threads) {
    return std::make_shared<CpuBackend>(threads);
}

} // namespace driftmap
