// The laboratory's kernels, with a thread for each node or wave number.
#include "compute/cuda/Launches.h"
#include "compute/kernels/Schrodinger.h"

namespace driftmap {
namespace {

/// Calls work(i, j, k).
template <class Work>
__global__ void overBox(const __grid_constant__ Work work, int columns, int rows) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < columns && j < rows)
        work(i, j, static_cast<int>(blockIdx.z));
}

template <class Work>
void launchOver(const Work& work, int columns, const LabGrid& grid, cudaStream_t stream) {
    const dim3 block(32, 8);
    const dim3 blocks((columns + block.x - 1) / block.x, (grid.size[1] + block.y - 1) / block.y,
                      grid.size[2]);
    overBox<<<blocks, block, 0, stream>>>(work, columns, grid.size[1]);
    check(cudaGetLastError());
}

template <class Job>
struct AtSite {
    Job job;

    __device__ void operator()(int i, int j, int k) const { apply(job, job.grid.siteAt(i, j, k)); }
};

template <class Number>
struct Evolution {
    SpectrumView<Number> of;

    __device__ void operator()(int i, int j, int k) const {
        const Wave<Number> factor = of.evolution[0][i] * of.evolution[1][j] * of.evolution[2][k];
        Wave<Number>* first = of.values + of.grid.siteAt(i, j, k).at;
        const Wave<Number> second = first[of.grid.nodes()];
        *first = *first * factor;
        first[of.grid.nodes()] = second * factor;
    }
};

template <class Number>
struct Division {
    SpectrumView<Number> of;

    __device__ void operator()(int i, int j, int k) const {
        const Number sum = of.laplacian[0][i] + of.laplacian[1][j] + of.laplacian[2][k];
        Wave<Number>& value = of.values[(k * of.grid.size[1] + j) * (of.grid.size[0] / 2 + 1) + i];
        value =
            value *
            Wave<Number>{i + j + k == 0 ? 0 : 1 / (sum * static_cast<Number>(of.grid.nodes())), 0};
    }
};

} // namespace

void launch(const SiteJob& any, cudaStream_t stream) {
    std::visit(
        [&](const auto& job) {
            launchOver(AtSite<std::decay_t<decltype(job)>>{job}, job.grid.size[0], job.grid,
                       stream);
        },
        any);
}

template <class Number>
void launchEvolution(const SpectrumView<Number>& spectrum, cudaStream_t stream) {
    launchOver(Evolution<Number>{spectrum}, spectrum.grid.size[0], spectrum.grid, stream);
}

template <class Number>
void launchDivision(const SpectrumView<Number>& spectrum, cudaStream_t stream) {
    launchOver(Division<Number>{spectrum}, spectrum.grid.size[0] / 2 + 1, spectrum.grid, stream);
}

template void launchEvolution(const SpectrumView<float>&, cudaStream_t);
template void launchEvolution(const SpectrumView<double>&, cudaStream_t);
template void launchDivision(const SpectrumView<float>&, cudaStream_t);
template void launchDivision(const SpectrumView<double>&, cudaStream_t);

} // namespace driftmap
