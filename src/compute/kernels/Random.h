// Counter-based random numbers: a draw depends on what it is for, never on the draws before it.
#pragma once

#include "compute/kernels/Jobs.h"

#ifdef __CUDACC__
#define R123_CUDA_DEVICE __host__ __device__
#endif
#define R123_USE_SSE 0
#include <Random123/threefry.h>

namespace driftmap {

enum class Purpose : std::uint32_t { Release, Diffusion, Mixing, Perturbation };

struct RandomKey {
    std::uint32_t randomSeed;
    std::uint32_t group;
    std::uint32_t particle;
};

/// Two independent numbers, uniform strictly between 0 and 1.
struct UniformPair {
    float first;
    float second;
    float spare; ///< a third, from the 16 bits that they leave
};

/// `draw` is below 2^29.
DRIFTMAP_KERNEL UniformPair uniformPair(RandomKey key, Purpose purpose, std::uint32_t draw) {
    constexpr unsigned rounds = 13; // the fewest at which its authors know of no flaw
    const threefry2x32_ctr_t bits =
        threefry2x32_R(rounds, {{key.particle, draw | static_cast<std::uint32_t>(purpose) << 29}},
                       {{key.randomSeed, key.group}});
    return {
        static_cast<float>(static_cast<int>(bits.v[0] >> 8 | 1)) * 0x1p-24F,
        static_cast<float>(static_cast<int>(bits.v[1] >> 8 | 1)) * 0x1p-24F,
        static_cast<float>(static_cast<int>((bits.v[0] & 255) << 9 | (bits.v[1] & 255) << 1 | 1)) *
            0x1p-17F};
}

} // namespace driftmap
