// The obvious way to advect on a GPU, to measure against: four linear-filtered float textures with
// the members stacked, sampled at every stage. It has no land, metric, step control or binning.
#pragma once

#include "compute/Backend.h"

#include <array>

struct cudaArray;

namespace driftmap {

class TextureBaseline {
public:
    TextureBaseline(const FieldView& field, BatchView batch, const Buffer<Particle>& particles);
    TextureBaseline(const TextureBaseline&) = delete;
    TextureBaseline& operator=(const TextureBaseline&) = delete;
    ~TextureBaseline();

    /// From the same start each time, with 12 one-hour steps a launch.
    double stepsPerSecond(int launches) const;

private:
    struct alignas(8) Start {
        float x;
        float y;
    };

    Backend& m_backend;
    std::vector<Start> m_start;
    std::array<cudaArray*, 4> m_arrays{};
    std::array<unsigned long long, 4> m_textures{};
};

} // namespace driftmap
