// The step loop with a thread for each particle, whose cell stays in registers.
//
// A warp pays for every branch that any of its threads takes, so there are two passes. The first
// knows only open water, and queues each particle that meets anything else. The second finishes
// those, packed into full warps.
#include "compute/cuda/Launches.h"
#include "compute/kernels/Column.h"
#include "compute/kernels/Forcing.h"
#include "compute/kernels/Random.h"
#include "compute/kernels/Visits.h"

namespace driftmap {
namespace {

#define DRIFTMAP_LANES __device__ __forceinline__

using Real = float;
using Whole = std::uint32_t;
using Mask = bool;

template <class Lane>
DRIFTMAP_LANES Lane& at(Lane& value, int) {
    return value;
}

template <class Work>
DRIFTMAP_LANES void forLanes(Work work) {
    work(0);
}

// clang-format off
DRIFTMAP_LANES float mulAdd(float a, float b, float c) { return fmaf(a, b, c); }
DRIFTMAP_LANES float min(float a, float b) { return fminf(a, b); }
DRIFTMAP_LANES float max(float a, float b) { return fmaxf(a, b); }
DRIFTMAP_LANES float saturate(float a) { return __saturatef(a); }
DRIFTMAP_LANES float abs(float a) { return fabsf(a); }
DRIFTMAP_LANES float sqrt(float a) { return sqrtf(a); }
DRIFTMAP_LANES float log(float a) { return __logf(a); }
DRIFTMAP_LANES float reciprocal(float a) { return __fdividef(1, a); }
DRIFTMAP_LANES float select(bool mask, float yes, float no) { return mask ? yes : no; }
DRIFTMAP_LANES bool either(bool a, bool b) { return a | b; }
DRIFTMAP_LANES bool isNotWithin(float value, float most) { return !(value <= most); }
DRIFTMAP_LANES void sinCos(float a, float& sine, float& cosine) { __sincosf(a, &sine, &cosine); }
// clang-format on

/// Adding 1.5 * 2^23 leaves the whole part in the low bits, sooner than a conversion would.
DRIFTMAP_LANES Floor floorOf(float value) {
    constexpr float shift = 0x1.8p23F;
    const float shifted = __fadd_rd(value, shift);
    return {shifted - shift, __float_as_uint(shifted) - __float_as_uint(shift)};
}

/// As unsigned integers, negative floats are larger than all positive ones.
DRIFTMAP_LANES bool isBeyond(float x, float width, float y, float height) {
    return either(__float_as_uint(x) > __float_as_uint(width),
                  __float_as_uint(y) > __float_as_uint(height));
}

DRIFTMAP_LANES Rise fetch(const Rise* rise) {
    const float2 value = __ldg(reinterpret_cast<const float2*>(rise));
    return {value.x, value.y};
}

DRIFTMAP_LANES NodeFlow fetch(const NodeFlow* node) {
    const float4 value = __ldg(reinterpret_cast<const float4*>(node));
    return {value.x, value.y, value.z, value.w};
}

DRIFTMAP_LANES std::uint32_t copyToUse(const AdvanceJob& job) {
    return blockIdx.x & (job.footprint.copies - 1);
}

#include "compute/kernels/Step-inl.h"

struct Solo {
    static constexpr bool keepsPatch = true;

    Patch patch;
    Motion motion;
    Traveller traveller;

    template <class All>
    DRIFTMAP_LANES void each(All all) {
        all(motion);
    }

    template <class All, class One>
    DRIFTMAP_LANES void each(All all, One one) {
        if (all(motion))
            one(motion, 0, traveller);
    }
};

/// False if the particle is left waiting.
template <class Kind>
DRIFTMAP_LANES bool fly(const AdvanceJob& job, std::uint32_t index, std::uint32_t group) {
    using Stepper = Step<Kind>;
    Solo solo;
    Motion& motion = solo.motion;
    if (!Stepper::board(job, index, job.batch.groups[group], motion, 0, solo.traveller))
        return solo.traveller.status != Status::Waiting;
    solo.patch = Stages<Kind>::patchAt(job, motion, motion.time);
    if constexpr (Kind::openWater) {
        bool isSpoilt = false;
#pragma unroll(Kind::diffusing || Kind::deep || Kind::hasExtras ? 1 : 2)
        do {
            Stepper::take(job, solo);
            // Land in any stage's cell has made the position NaN.
            const float all = motion.x + Stages<Kind>::landIn(solo.patch);
            isSpoilt = either(Stages<Kind>::needsCare(job, motion), isnan(all));
            if (Kind::traces(job) && !isSpoilt && motion.time <= job.stop) {
                Stepper::trace(job, solo);
                isSpoilt = solo.traveller.status == Status::Waiting;
            }
        } while (!either(isSpoilt, motion.time >= job.stop));
        if (motion.time > job.stop && !isSpoilt) {
            Stepper::undo(job, index, motion, 0, solo.traveller);
            return true;
        }
        if (isSpoilt)
            solo.traveller.status = Status::Waiting;
    } else {
        do {
            Stepper::take(job, solo);
            Stepper::trace(job, solo);
        } while (!Stepper::isDone(job, motion));
    }
    Stepper::alight(job, index, motion, 0, solo.traveller);
    return solo.traveller.status != Status::Waiting;
}

constexpr unsigned blockSize = 64;
#if __CUDA_ARCH__ >= 800
constexpr unsigned residentBlocks = 18; // as many as 56 registers allow
#else
constexpr unsigned residentBlocks = 16;
#endif

template <class Kind>
constexpr unsigned blocksAtOnce =
    Kind::deep && !Kind::hasExtras
        ? 8
        : (Kind::diffusing || Kind::staggered || Kind::hasExtras ? 8 : residentBlocks);

template <class Kind>
__global__ void __launch_bounds__(blockSize, blocksAtOnce<Kind>)
    crossOpenWater(const __grid_constant__ AdvanceJob job, Queue queue,
                   std::uint64_t overPerGroup) {
    const std::uint32_t index = blockIdx.x * blockSize + threadIdx.x;
    if (index == 0)
        *queue.nextCount = 0;
    const auto group =
        static_cast<std::uint32_t>(__umul64hi(std::uint64_t{index} << 1, overPerGroup));
    if (index < job.batch.size() && !fly<Kind>(job, index, group))
        queue.indices[atomicAdd(queue.count, 1U)] = index;
}

/// Moves the queued particles, or all of them if there is no queue.
template <class Kind>
__global__ void __launch_bounds__(blockSize)
    advance(const __grid_constant__ AdvanceJob job, Queue queue) {
    const std::uint32_t count = queue.count != nullptr ? *queue.count : job.batch.size();
    for (std::uint32_t item = blockIdx.x * blockSize + threadIdx.x; item < count;
         item += gridDim.x * blockSize) {
        const std::uint32_t index = queue.count != nullptr ? queue.indices[item] : item;
        fly<Kind>(job, index, index / job.batch.perGroup);
    }
}

} // namespace

bool needsQueue(const AdvanceJob& job) {
    return job.grid.even && job.forcing.split <= 1 &&
           !(job.batch.isDeep && job.forcing.count > 0) &&
           job.grid.firstPlainRow <= job.grid.lastPlainRow;
}

void launch(const AdvanceJob& job, Queue queue, cudaStream_t stream) {
    const unsigned blocks = (job.batch.size() + blockSize - 1) / blockSize;
    withVariantFor(job, [&](auto kind) {
        using Kind = decltype(kind);
        if (queue.count == nullptr) {
            advance<Kind><<<blocks, blockSize, 0, stream>>>(job, queue);
            return;
        }
        withFlags(
            [&](auto staggered, auto choosing, auto forced, auto tracing, auto terrain) {
                using Open =
                    Variant<true, Kind::diffusing, true, decltype(staggered)::value,
                            decltype(choosing)::value && !Kind::deep,
                            decltype(forced)::value && !Kind::deep, decltype(tracing)::value,
                            Kind::deep, decltype(terrain)::value && Kind::deep>;
                // Dividing by multiplying is exact here, and saves a hundredth of the kernel.
                crossOpenWater<Open><<<blocks, blockSize, 0, stream>>>(
                    job, queue, (std::uint64_t{1} << 63) / job.batch.perGroup + 1);
            },
            job.grid.x.staggered, job.choosesStep, job.forcing.count > 0,
            job.footprint.residence != nullptr, job.grid.z.followsTerrain);
        AdvanceJob rest = job;
        rest.from = job.to;
        rest.startsSpan = false;
        rest.moving = Status::Waiting;
        constexpr unsigned enoughToFill = 2048; // blocks; the queue's length is not known here
        advance<Kind><<<std::min(blocks, enoughToFill), blockSize, 0, stream>>>(rest, queue);
    });
    check(cudaGetLastError());
}

cudaError_t loadKernels() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, advance<Variant<true, true>>);
}

} // namespace driftmap
