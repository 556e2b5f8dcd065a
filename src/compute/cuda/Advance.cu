// The step loop with a thread for each particle, whose cell stays in registers.
#include "compute/cuda/Launches.h"
#include "compute/kernels/Coast.h"
#include "compute/kernels/Random.h"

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
DRIFTMAP_LANES float abs(float a) { return fabsf(a); }
DRIFTMAP_LANES float sqrt(float a) { return sqrtf(a); }
DRIFTMAP_LANES float log(float a) { return __logf(a); }
DRIFTMAP_LANES float reciprocal(float a) { return __fdividef(1, a); }
DRIFTMAP_LANES float select(bool mask, float yes, float no) { return mask ? yes : no; }
DRIFTMAP_LANES bool either(bool a, bool b) { return a | b; }
DRIFTMAP_LANES int floorToInt(float a) { return __float2int_rd(a); }
DRIFTMAP_LANES void sinCos(float a, float& sine, float& cosine) { __sincosf(a, &sine, &cosine); }
// clang-format on

/// As unsigned integers, negative floats are larger than all positive ones.
DRIFTMAP_LANES bool isBeyond(float x, float width, float y, float height) {
    return either(__float_as_uint(x) > __float_as_uint(width),
                  __float_as_uint(y) > __float_as_uint(height));
}

DRIFTMAP_LANES Velocity fetch(const Velocity* node) {
    const float2 value = __ldg(reinterpret_cast<const float2*>(node));
    return {value.x, value.y};
}

DRIFTMAP_LANES RowAspect fetch(const RowAspect* row) {
    const float4 value = __ldg(reinterpret_cast<const float4*>(row));
    return {value.x, value.y, value.z};
}

#include "compute/kernels/Step-inl.h"

struct Solo {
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

constexpr unsigned blockSize = 128;

template <class Stepper>
__global__ void __launch_bounds__(blockSize, 8) advance(const __grid_constant__ AdvanceJob job) {
    const std::uint32_t index = blockIdx.x * blockSize + threadIdx.x;
    if (index >= job.batch.size())
        return;
    Solo solo;
    if (!Stepper::board(job, index, job.batch.groups[index / job.batch.perGroup],
                        index % job.batch.perGroup, solo.motion, 0, solo.traveller))
        return;
    do
        Stepper::take(job, solo);
    while (!Stepper::isDone(job, solo.motion));
    job.to[index] = Stepper::alight(solo.motion, 0, solo.traveller);
}

} // namespace

void launch(const AdvanceJob& job, cudaStream_t stream) {
    const unsigned blocks = (job.batch.size() + blockSize - 1) / blockSize;
    withStepFor(job,
                [&](auto step) { advance<decltype(step)><<<blocks, blockSize, 0, stream>>>(job); });
    check(cudaGetLastError());
}

cudaError_t loadKernels() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, advance<Step<true, true>>);
}

} // namespace driftmap
