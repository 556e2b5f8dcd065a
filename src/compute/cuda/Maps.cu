// Binning, and the kernels that are one function of each element.
#include "compute/cuda/Launches.h"
#include "compute/kernels/Elements.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace driftmap {
namespace {

namespace cg = cooperative_groups;

constexpr unsigned blockSize = 512;
constexpr unsigned particlesPerBlock = 16 * blockSize;

/// A boom takes all the registers that a thread can have.
template <class Job>
constexpr unsigned threadsFor = std::is_same_v<Job, BoomJob> ? 32 : blockSize;

template <class Job>
__global__ void __launch_bounds__(threadsFor<Job>) forEach(const __grid_constant__ Job job) {
    const std::uint32_t index = blockIdx.x * threadsFor<Job> + threadIdx.x;
    if (index < job.size())
        apply(job, index);
}

/// A block's counts, in shared memory, for the first node that it sees in each slot. A tight cloud
/// then costs a few global atomics for each block, where it would queue one for each particle.
struct BlockCounts {
    static constexpr int side = 64;
    static constexpr int vacant = -1;

    int offsets[side * side];
    std::uint32_t counts[side * side];
    Extent extent;
    MemberCounts member;

    __device__ void add(const CountJob& job, Node node) {
        const int slot = (node.i & (side - 1)) + (node.j & (side - 1)) * side;
        const int offset = node.j * job.grid.columns + node.i;
        int held = *static_cast<volatile int*>(&offsets[slot]);
        if (held == vacant)
            held = atomicCAS(&offsets[slot], vacant, offset);
        if (held == vacant || held == offset)
            atomicAdd(&counts[slot], 1U);
        else
            atomicAdd(&job.nodes[offset], 1U);
    }
};

/// Each block takes particles of one group, so it has one member to tally.
__global__ void __launch_bounds__(blockSize)
    count(const __grid_constant__ CountJob job, unsigned blocksPerGroup) {
    // From the end, where the particles that were written last are still in the cache.
    const unsigned piece = gridDim.x - 1 - blockIdx.x;
    const unsigned group = piece / blocksPerGroup;
    if (!job.takes(job.batch.groups[group]))
        return;
    __shared__ BlockCounts block;
    constexpr unsigned slots = BlockCounts::side * BlockCounts::side;
    for (unsigned slot = threadIdx.x; slot < slots; slot += blockSize) {
        block.offsets[slot] = BlockCounts::vacant;
        block.counts[slot] = 0;
    }
    if (threadIdx.x == 0) {
        block.extent = {};
        block.member = {};
    }
    __syncthreads();

    const unsigned first = piece % blocksPerGroup * particlesPerBlock;
    const unsigned last = min(first + particlesPerBlock, job.batch.perGroup);
    const Particle* particles = job.particles + group * job.batch.perGroup;
    MemberCounts counts{};
    Extent extent{};
    constexpr unsigned inFlight = 4; // loads that are started before the first is needed
    for (unsigned number = first + threadIdx.x; number < last; number += inFlight * blockSize) {
        Particle loaded[inFlight];
#pragma unroll
        for (unsigned each = 0; each < inFlight; ++each)
            loaded[each] = particles[min(number + each * blockSize, last - 1)];
#pragma unroll
        for (unsigned each = 0; each < inFlight; ++each) {
            if (number + each * blockSize >= last)
                break;
            include(counts, loaded[each]);
            if (!loaded[each].is(job.binned) ||
                !job.batch.isMapped(job.particles,
                                    group * job.batch.perGroup + number + each * blockSize))
                continue;
            const Node owner = ownerOf(job.grid, loaded[each]);
            block.add(job, owner);
            include(extent, owner);
        }
    }

    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const auto sum = [&](auto value) {
        return cg::reduce(warp, value, cg::plus<decltype(value)>());
    };
    const auto most = [&](unsigned value) {
        return cg::reduce(warp, value, cg::greater<unsigned>());
    };
    counts = {sum(static_cast<unsigned>(counts.afloat)), sum(static_cast<unsigned>(counts.beached)),
              sum(static_cast<unsigned>(counts.unreleased)),
              sum(static_cast<unsigned>(counts.touchedCoast)), sum(counts.steps)};
    extent = {most(extent.invertedFirstI), most(extent.invertedFirstJ), most(extent.lastI),
              most(extent.lastJ)};
    if (warp.thread_rank() == 0) {
        addAtomically(block.member, counts);
        raiseAtomically(block.extent, extent);
    }
    __syncthreads();

    for (unsigned slot = threadIdx.x; slot < slots; slot += blockSize) {
        if (block.counts[slot] > 0)
            atomicAdd(&job.nodes[block.offsets[slot]], block.counts[slot]);
    }
    if (threadIdx.x == 0) {
        addAtomically(job.members[job.batch.groups[group].slot], block.member);
        raiseAtomically(*job.extent, block.extent);
    }
}

} // namespace

void launch(const CountJob& job, cudaStream_t stream) {
    const unsigned blocksPerGroup =
        (job.batch.perGroup + particlesPerBlock - 1) / particlesPerBlock;
    count<<<blocksPerGroup * job.batch.groupCount, blockSize, 0, stream>>>(job, blocksPerGroup);
    check(cudaGetLastError());
}

void launch(const ElementJob& any, cudaStream_t stream) {
    std::visit(
        [&](const auto& job) {
            constexpr unsigned threads = threadsFor<std::decay_t<decltype(job)>>;
            const auto blocks = static_cast<unsigned>((job.size() + threads - 1) / threads);
            if (blocks > 0)
                forEach<<<blocks, threads, 0, stream>>>(job);
        },
        any);
    check(cudaGetLastError());
}

} // namespace driftmap
