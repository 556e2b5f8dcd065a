#include "TextureBaseline.h"
#include "compute/cuda/Launches.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace driftmap {
namespace {

constexpr int stepsPerLaunch = 12;

struct Textures {
    cudaTextureObject_t uBefore, vBefore, uAfter, vAfter;
};

__global__ void advect(Textures field, float2* positions, unsigned count, float step) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= count)
        return;
    float2 at = positions[index];
    const auto sample = [&](float2 slope, float ahead, float weight) {
        const float x = at.x + ahead * slope.x;
        const float y = at.y + ahead * slope.y;
        const float u = tex2D<float>(field.uBefore, x, y);
        const float v = tex2D<float>(field.vBefore, x, y);
        return float2{u + weight * (tex2D<float>(field.uAfter, x, y) - u),
                      v + weight * (tex2D<float>(field.vAfter, x, y) - v)};
    };
    for (int taken = 0; taken < stepsPerLaunch; ++taken) {
        const float2 first = sample({}, 0, taken * (1.0F / stepsPerLaunch));
        const float2 second = sample(first, step / 2, (taken + 0.5F) * (1.0F / stepsPerLaunch));
        const float2 third = sample(second, step / 2, (taken + 0.5F) * (1.0F / stepsPerLaunch));
        const float2 fourth = sample(third, step, (taken + 1) * (1.0F / stepsPerLaunch));
        at.x += step / 6 * (first.x + 2 * (second.x + third.x) + fourth.x);
        at.y += step / 6 * (first.y + 2 * (second.y + third.y) + fourth.y);
    }
    positions[index] = at;
}

} // namespace

TextureBaseline::TextureBaseline(const FieldView& field, BatchView batch,
                                 const Buffer<Particle>& particles)
    : m_backend(particles.backend()) {
    const std::size_t width = field.box.columns;
    const std::size_t rows = field.box.rows;
    const std::size_t members = field.slotCount;
    for (const Particle& particle : particles.download()) {
        const Place place = particle.place();
        const std::size_t member = m_start.size() / batch.perGroup;
        m_start.push_back({place.i + place.x + 0.5F, member * rows + place.j + place.y + 0.5F});
    }
    std::vector<NodeFlow> nodes(members * field.memberStride);
    m_backend.download(nodes.data(), field.nodes, nodes.size() * sizeof(NodeFlow));
    std::vector<float> plane(nodes.size());
    for (int index = 0; index < 4; ++index) {
        std::ranges::transform(nodes, plane.begin(), [&](const NodeFlow& node) {
            const std::array values{node.u, node.v, node.u + node.uChange, node.v + node.vChange};
            return std::isnan(node.uChange) ? 0 : values[index];
        });
        const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
        check(cudaMallocArray(&m_arrays[index], &format, width, members * rows));
        check(cudaMemcpy2DToArray(m_arrays[index], 0, 0, plane.data(), width * sizeof(float),
                                  width * sizeof(float), members * rows, cudaMemcpyHostToDevice));
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypeArray;
        resource.res.array.array = m_arrays[index];
        cudaTextureDesc sampling{};
        sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
        sampling.filterMode = cudaFilterModeLinear;
        check(cudaCreateTextureObject(&m_textures[index], &resource, &sampling, nullptr));
    }
}

TextureBaseline::~TextureBaseline() {
    for (int index = 0; index < 4; ++index) {
        cudaDestroyTextureObject(m_textures[index]);
        cudaFreeArray(m_arrays[index]);
    }
}

double TextureBaseline::stepsPerSecond(int launches) const {
    const Buffer<Start> positions(m_backend, m_start);
    const auto count = static_cast<unsigned>(positions.size());
    check(cudaDeviceSynchronize());
    const auto began = std::chrono::steady_clock::now();
    for (int launch = 0; launch < launches; ++launch)
        advect<<<(count + 255) / 256, 256>>>(
            {m_textures[0], m_textures[1], m_textures[2], m_textures[3]},
            reinterpret_cast<float2*>(positions.data()), count, 3600);
    check(cudaDeviceSynchronize());
    return 1.0 * count * stepsPerLaunch * launches /
           Seconds(std::chrono::steady_clock::now() - began).count();
}

} // namespace driftmap
