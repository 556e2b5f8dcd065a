// A processor that runs the kernels, and the memory that they work in.
#pragma once

#include "compute/kernels/AnalysisJobs.h"
#include "compute/kernels/ChainJobs.h"
#include "compute/kernels/LabJobs.h"

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace driftmap {

class Backend;

/// An array in a back end's memory, which it keeps alive.
template <class T>
class Buffer {
public:
    Buffer() = default;
    Buffer(Backend& backend, std::size_t size); ///< not initialised
    Buffer(Backend& backend, const std::vector<T>& values);

    static Buffer zeroed(Backend& backend, std::size_t size);

    T* data() const { return static_cast<T*>(m_memory.get()); }
    std::size_t size() const { return m_size; }
    std::size_t bytes() const { return m_size * sizeof(T); }
    Backend& backend() const { return *m_memory.get_deleter().backend; }

    std::vector<T> download() const { return download(0, m_size); }
    std::vector<T> download(std::size_t first, std::size_t count) const;

private:
    struct Release {
        std::shared_ptr<Backend> backend;
        void operator()(void* memory) const;
    };

    std::unique_ptr<void, Release> m_memory;
    std::size_t m_size = 0;
};

/// Work that is the same function of each index; `apply` in kernels/ defines it.
using ElementJob =
    std::variant<ReleaseJob, LaunchJob, ProbeJob, ShareJob, CopyJob, HalveJob, VertexJob,
                 SortCountJob, SortOffsetJob, SortMoveJob, FootprintExtentJob, FootprintMapJob,
                 RehashJob, CentreJob, PadLinesJob, FilterLinesJob, UnpadLinesJob, WeighJob, SowJob,
                 ListDestinationsJob, FillRowsJob, TrimJob, TransferTotalsJob, RayJob, StretchJob,
                 MomentsMapJob, PackTurnsJob, EmitJob, BoomJob, SectionJob>;

/// In compressed rows.
struct SparseMatrix {
    int rows = 0;
    int columns = 0;
    Buffer<int> starts;
    Buffer<int> indices;
    Buffer<float> values;
};

/// A matrix, in the form in which its back end multiplies by it.
class Product {
public:
    virtual ~Product() = default;

    /// No value of `from` is negative.
    virtual void apply(const float* from, float* to) const = 0;
};

/// What the laboratory does to each wave number, as a factor or a term for each axis.
template <class Number>
struct Spectrum {
    LabGrid grid;
    std::array<std::vector<Wave<Number>>, 3> evolution; ///< with the transforms' scale
    std::array<std::vector<Number>, 3> laplacian;
};

/// The laboratory's two steps that need Fourier transforms. Both work in place.
template <class Number>
class Spectral {
public:
    virtual ~Spectral() = default;
    virtual void evolve(Wave<Number>* psi) = 0;
    /// From a Laplacian to the field that has it, with a mean of zero.
    virtual void solve(Number* field) = 0;
};

/// Work is queued in order, and may still be running when a call returns. Any thread may call.
class Backend : public std::enable_shared_from_this<Backend> {
public:
    virtual ~Backend() = default;

    virtual std::string_view name() const = 0; ///< "cpu" or "cuda"
    virtual std::string description() const = 0;
    virtual bool usesDeviceMemory() const = 0;
    virtual std::size_t freeBytes() const = 0;

    /// How many particles make a good map without a wait.
    virtual std::int64_t usualParticles() const = 0;

    /// How many it moves through a long run in about the time of one frame.
    virtual std::int64_t particlesPerFrame() const = 0;

    /// How many copies of a map keep its threads from queueing to add to one cell.
    virtual int contenders() const = 0;

    virtual void* allocate(std::size_t bytes) = 0; ///< throws OutOfMemory
    virtual void release(void* memory) noexcept = 0;

    /// Overtakes queued work, so it is for memory that nothing uses yet. Done on return.
    virtual void upload(void* to, const void* host, std::size_t bytes) = 0;
    /// Waits for queued work. Done on return.
    virtual void download(void* host, const void* from, std::size_t bytes) = 0;
    virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
    virtual void zero(void* memory, std::size_t bytes) = 0;

    virtual void run(const AdvanceJob& job) = 0;
    virtual void run(const CountJob& job) = 0;
    virtual void run(const ElementJob& job) = 0;
    virtual void run(const SiteJob& job) = 0;

    /// Of `count` lines, in place. The inverse is not scaled.
    virtual void transform(Complex* lines, int length, int count, bool inverse) = 0;
    virtual std::unique_ptr<Product> prepare(SparseMatrix matrix, bool transposed) = 0;

    virtual std::unique_ptr<Spectral<float>> prepare(const Spectrum<float>& spectrum) = 0;
    virtual std::unique_ptr<Spectral<double>> prepare(const Spectrum<double>& spectrum) = 0;
    virtual void finish() = 0;
};

enum class BackendChoice { Auto, Cuda, Cpu };

inline BackendChoice parseBackendChoice(std::string_view text) {
    constexpr std::array<std::string_view, 3> names{"auto", "cuda", "cpu"};
    return static_cast<BackendChoice>(parseChoice(text, names, "back end"));
}

/// The CPU in place of `Auto`, if it would take so many steps before a GPU had woken.
BackendChoice choiceFor(BackendChoice choice, double particleSteps);

/// `threads` of 0 means all cores. `gpu` counts round those that there are. Throws InputError if
/// CUDA is named and cannot be had.
std::shared_ptr<Backend> makeBackend(BackendChoice choice, int threads = 0, int gpu = 0);

/// A line for each: what it is, or why it cannot be had.
std::string describeBackends();

template <class T>
Buffer<T>::Buffer(Backend& backend, std::size_t size)
    : m_memory(backend.allocate(size * sizeof(T)), Release{backend.shared_from_this()}),
      m_size(size) {}

template <class T>
Buffer<T>::Buffer(Backend& backend, const std::vector<T>& values) : Buffer(backend, values.size()) {
    backend.upload(data(), values.data(), bytes());
}

template <class T>
Buffer<T> Buffer<T>::zeroed(Backend& backend, std::size_t size) {
    Buffer buffer(backend, size);
    backend.zero(buffer.data(), buffer.bytes());
    return buffer;
}

template <class T>
std::vector<T> Buffer<T>::download(std::size_t first, std::size_t count) const {
    std::vector<T> values(count);
    if (count > 0)
        backend().download(values.data(), data() + first, count * sizeof(T));
    return values;
}

template <class T>
void Buffer<T>::Release::operator()(void* memory) const {
    backend->release(memory);
}

} // namespace driftmap
