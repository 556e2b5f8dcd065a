#include "compute/cuda/CudaBackend.h"

#include "compute/Borrowed.h"
#include "compute/cuda/Launches.h"
#include "compute/cuda/Libraries.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <limits>
#include <mutex>

namespace driftmap {
namespace {

int deviceFor(int gpu) {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count > 0 ? gpu % count : 0;
}

/// Kernels, downloads and frees go in order on one stream. Allocations and uploads use the calling
/// thread's own, so that the next slice arrives while the particles move. On any GPU but the first,
/// those two and frees are all that another thread than its maker may do.
class CudaBackend final : public Backend {
public:
    explicit CudaBackend(int index) : m_index(index) {
        check(cudaSetDevice(index));
        check(cudaGetDeviceProperties(&m_device, index));
        check(cudaDeviceGetDefaultMemPool(&m_pool, index));
        // Keep freed memory: every frame allocates, and the driver's allocator takes milliseconds.
        std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
        check(cudaMemPoolSetAttribute(m_pool, cudaMemPoolAttrReleaseThreshold, &keep));
        check(cudaStreamCreateWithFlags(&m_stream, cudaStreamNonBlocking));
        m_libraries.emplace(m_stream);
    }
    CudaBackend(const CudaBackend&) = delete;
    CudaBackend& operator=(const CudaBackend&) = delete;
    ~CudaBackend() override {
        release(std::min(m_queue.count, m_queue.nextCount));
        m_libraries.reset();
        cudaStreamDestroy(m_stream);
    }

    std::string_view name() const override { return "cuda"; }
    std::string description() const override { return fmt::format("CUDA, {}", m_device.name); }
    bool usesDeviceMemory() const override { return true; }
    std::int64_t usualParticles() const override { return 1'000'000; }
    std::int64_t particlesPerFrame() const override {
        return std::int64_t{10'000} * m_device.multiProcessorCount;
    }

    int contenders() const override { return 32; }

    std::size_t freeBytes() const override {
        std::size_t free = 0;
        std::size_t total = 0;
        std::uint64_t reserved = 0;
        std::uint64_t used = 0;
        check(cudaMemGetInfo(&free, &total));
        check(cudaMemPoolGetAttribute(m_pool, cudaMemPoolAttrUsedMemCurrent, &used));
        check(cudaMemPoolGetAttribute(m_pool, cudaMemPoolAttrReservedMemCurrent, &reserved));
        return free + (reserved - used);
    }

    void* allocate(std::size_t bytes) override {
        void* memory = nullptr;
        check(cudaSetDevice(m_index));
        check(cudaMallocAsync(&memory, std::max<std::size_t>(bytes, 1), cudaStreamPerThread));
        check(cudaStreamSynchronize(cudaStreamPerThread));
        return memory;
    }
    void release(void* memory) noexcept override {
        if (memory != nullptr && cudaSetDevice(m_index) == cudaSuccess)
            cudaFreeAsync(memory, m_stream);
    }

    void upload(void* to, const void* host, std::size_t bytes) override {
        check(cudaSetDevice(m_index));
        check(cudaMemcpyAsync(to, host, bytes, cudaMemcpyHostToDevice, cudaStreamPerThread));
        check(cudaStreamSynchronize(cudaStreamPerThread));
    }
    void download(void* host, const void* from, std::size_t bytes) override {
        check(cudaMemcpyAsync(host, from, bytes, cudaMemcpyDeviceToHost, m_stream));
        finish();
    }
    void copy(void* to, const void* from, std::size_t bytes) override {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, m_stream));
    }
    void zero(void* memory, std::size_t bytes) override {
        check(cudaMemsetAsync(memory, 0, bytes, m_stream));
    }

    void run(const AdvanceJob& job) override {
        const std::scoped_lock lock(m_queueMutex);
        if (!needsQueue(job))
            return launch(job, {}, m_stream);
        if (job.batch.size() > m_queueSize) {
            constexpr std::size_t counters = 2;
            auto* words = static_cast<std::uint32_t*>(
                allocate((counters + job.batch.size()) * sizeof(std::uint32_t)));
            zero(words, counters * sizeof(std::uint32_t));
            release(std::min(m_queue.count, m_queue.nextCount));
            m_queue = {words + counters, words, words + 1};
            m_queueSize = job.batch.size();
        }
        launch(job, m_queue, m_stream);
        std::swap(m_queue.count, m_queue.nextCount);
    }
    void run(const CountJob& job) override { launch(job, m_stream); }
    void run(const ElementJob& job) override { launch(job, m_stream); }
    void run(const SiteJob& job) override { launch(job, m_stream); }
    void transform(Complex* lines, int length, int count, bool inverse) override {
        if (!hasCufft())
            return transformOnHost(*this, lines, length, count, inverse);
        m_libraries->transform(lines, length, count, inverse);
    }
    std::unique_ptr<Product> prepare(SparseMatrix matrix, bool transposed) override {
        return hasCusparse() ? m_libraries->prepare(std::move(matrix), transposed)
                             : prepareOnHost(matrix, transposed);
    }
    std::unique_ptr<Spectral<float>> prepare(const Spectrum<float>& spectrum) override {
        return hasCufft() ? m_libraries->prepare(*this, spectrum) : prepareOnHost(*this, spectrum);
    }

    std::unique_ptr<Spectral<double>> prepare(const Spectrum<double>& spectrum) override {
        return hasCufft() ? m_libraries->prepare(*this, spectrum) : prepareOnHost(*this, spectrum);
    }

    void finish() override { check(cudaStreamSynchronize(m_stream)); }

private:
    int m_index;
    cudaDeviceProp m_device{};
    cudaMemPool_t m_pool = nullptr;
    cudaStream_t m_stream = nullptr;
    std::optional<CudaLibraries> m_libraries;
    std::mutex m_queueMutex;
    Queue m_queue;
    std::uint32_t m_queueSize = 0;
};

} // namespace

void check(cudaError_t status) {
    if (status == cudaSuccess)
        return;
    cudaGetLastError(); // or the next launch would report it again
    if (status == cudaErrorMemoryAllocation)
        throw OutOfMemory(
            "The GPU's memory is full. Use fewer particles or members, or --backend cpu.");
    throw std::runtime_error(fmt::format("CUDA failed: {}.", cudaGetErrorString(status)));
}

std::optional<std::string> whyCudaIsUnavailable(int gpu) {
    int version = 0;
    if (cudaDriverGetVersion(&version) != cudaSuccess || version == 0)
        return "no NVIDIA driver is installed";
    const int index = deviceFor(gpu);
    cudaError_t status = cudaSetDevice(index);
    status = status == cudaSuccess ? loadKernels() : status;
    cudaGetLastError();
    if (status != cudaSuccess)
        return cudaGetErrorString(status);
    int hasPools = 0;
    cudaDeviceGetAttribute(&hasPools, cudaDevAttrMemoryPoolsSupported, index);
    if (hasPools == 0)
        return "the GPU's driver has no memory pools";
    return std::nullopt;
}

std::shared_ptr<Backend> makeCudaBackend(int gpu) {
    return std::make_shared<CudaBackend>(deviceFor(gpu));
}

std::string describeCuda() {
    return fmt::format(
        "{}{}{}", makeCudaBackend(0)->description(),
        hasCufft() ? "" : "; no cuFFT, so smoothing and the laboratory transform on the CPU",
        hasCusparse() ? "" : "; no cuSPARSE, so transfer multiplies on the CPU");
}

} // namespace driftmap
