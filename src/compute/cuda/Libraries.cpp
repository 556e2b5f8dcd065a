#include "compute/cuda/Libraries.h"

#include "compute/cuda/Launches.h"
#include "model/Errors.h"

#include <cufftXt.h>
#include <cusparse.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <map>
#include <mutex>

namespace driftmap {
namespace {

class Library {
public:
    /// It stays loaded until the program ends.
    Library(const char* stem, int version) : m_name(fmt::format("lib{}.so.{}", stem, version)) {
        for (const std::string& path : {m_name, DRIFTMAP_CUDA_LIBRARIES "/" + m_name})
            m_handle = m_handle != nullptr ? m_handle : dlopen(path.c_str(), RTLD_LAZY);
    }

    bool isLoaded() const { return m_handle != nullptr; }

    template <class Function, class... Arguments>
    int call(const char* name, Arguments... arguments) const {
        auto* function = reinterpret_cast<Function*>(dlsym(m_handle, name));
        return function != nullptr ? static_cast<int>(function(arguments...)) : -1;
    }

    void require(int status, const char* name) const {
        if (status != 0)
            throw std::runtime_error(
                fmt::format("{} in {} failed with status {}.", name, m_name, status));
    }

private:
    std::string m_name;
    void* m_handle = nullptr;
};

const Library& fft() {
    static const Library library("cufft", CUFFT_VER_MAJOR);
    return library;
}

const Library& sparse() {
    static const Library library("cusparse", CUSPARSE_VER_MAJOR);
    return library;
}

} // namespace

bool hasCufft() {
    return fft().isLoaded();
}

bool hasCusparse() {
    return sparse().isLoaded();
}

#define DRIFTMAP_TRY(library, function, ...)                                                       \
    (library)().call<decltype(function)>(#function, __VA_ARGS__)
#define DRIFTMAP_CALL(library, function, ...)                                                      \
    (library)().require(DRIFTMAP_TRY(library, function, __VA_ARGS__), #function)

struct CudaLibraries::State {
    cudaStream_t stream = nullptr;
    std::mutex mutex;
    std::map<std::pair<int, int>, cufftHandle> plans; ///< by length and count
    cusparseHandle_t handle = nullptr;
};

namespace {

constexpr float one = 1;
constexpr float zero = 0;
constexpr cusparseSpMVAlg_t repeatable = CUSPARSE_SPMV_CSR_ALG2;

/// Gathers along each row: the transposed product would add up in no fixed order. Empty rows are
/// left out, since cuSPARSE gives a whole run of them, as land makes, to one block of threads.
class Gather final : public Product {
public:
    Gather(SparseMatrix matrix, CudaLibraries::State& state)
        : m_matrix(std::move(matrix)), m_state(state) {
        const int filled = dropEmptyRows();
        DRIFTMAP_CALL(sparse, cusparseCreateSpVec, &m_placed, m_matrix.rows, filled,
                      m_filledRows.data(), m_sums.data(), CUSPARSE_INDEX_32I,
                      CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
        DRIFTMAP_CALL(sparse, cusparseCreateDnVec, &m_packed, filled, m_sums.data(), CUDA_R_32F);
        DRIFTMAP_CALL(sparse, cusparseCreateCsr, &m_described, filled, m_matrix.columns,
                      static_cast<std::int64_t>(m_matrix.values.size()), m_matrix.starts.data(),
                      m_matrix.indices.data(), m_matrix.values.data(), CUSPARSE_INDEX_32I,
                      CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
        // Any address serves until there are vectors.
        DRIFTMAP_CALL(sparse, cusparseCreateDnVec, &m_from, m_matrix.columns,
                      m_matrix.values.data(), CUDA_R_32F);
        DRIFTMAP_CALL(sparse, cusparseCreateDnVec, &m_to, m_matrix.rows, m_matrix.values.data(),
                      CUDA_R_32F);
        std::size_t bytes = 0;
        DRIFTMAP_CALL(sparse, cusparseSpMV_bufferSize, state.handle,
                      CUSPARSE_OPERATION_NON_TRANSPOSE, &one, m_described, m_from, &zero, m_packed,
                      CUDA_R_32F, repeatable, &bytes);
        m_work = Buffer<std::byte>(m_matrix.values.backend(), bytes);
#if CUSPARSE_VERSION >= 12300
        DRIFTMAP_TRY(sparse, cusparseSpMV_preprocess, state.handle,
                     CUSPARSE_OPERATION_NON_TRANSPOSE, &one, m_described, m_from, &zero, m_packed,
                     CUDA_R_32F, repeatable, m_work.data()); // only saves time
#endif
    }
    Gather(const Gather&) = delete;
    Gather& operator=(const Gather&) = delete;
    ~Gather() override {
        DRIFTMAP_TRY(sparse, cusparseDestroySpMat, m_described);
        DRIFTMAP_TRY(sparse, cusparseDestroyDnVec, m_from);
        DRIFTMAP_TRY(sparse, cusparseDestroyDnVec, m_to);
        DRIFTMAP_TRY(sparse, cusparseDestroyDnVec, m_packed);
        DRIFTMAP_TRY(sparse, cusparseDestroySpVec, m_placed);
    }

    void apply(const float* from, float* to) const override {
        const std::scoped_lock lock(m_state.mutex);
        DRIFTMAP_CALL(sparse, cusparseDnVecSetValues, m_from, const_cast<float*>(from));
        DRIFTMAP_CALL(sparse, cusparseDnVecSetValues, m_to, to);
        DRIFTMAP_CALL(sparse, cusparseSpMV, m_state.handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one,
                      m_described, m_from, &zero, m_packed, CUDA_R_32F, repeatable, m_work.data());
        m_sums.backend().zero(to, sizeof(float) * m_matrix.rows);
        DRIFTMAP_CALL(sparse, cusparseScatter, m_state.handle, m_placed, m_to);
    }

private:
    /// Returns how many rows are left, which is at least one.
    int dropEmptyRows() {
        const std::vector<int> all = m_matrix.starts.download();
        std::vector<int> rows;
        std::vector<int> starts{0};
        for (int row = 0; row < m_matrix.rows; ++row) {
            if (row == 0 || all[row + 1] > all[row]) {
                rows.push_back(row);
                starts.push_back(all[row + 1]);
            }
        }
        Backend& backend = m_matrix.values.backend();
        m_matrix.starts = Buffer(backend, starts);
        m_filledRows = Buffer(backend, rows);
        m_sums = Buffer<float>(backend, rows.size());
        return static_cast<int>(rows.size());
    }

    SparseMatrix m_matrix; // which keeps the back end, and so the state, alive
    CudaLibraries::State& m_state;
    cusparseSpMatDescr_t m_described = nullptr;
    cusparseDnVecDescr_t m_from = nullptr;
    cusparseDnVecDescr_t m_to = nullptr;
    Buffer<int> m_filledRows;
    Buffer<float> m_sums; ///< of those rows, which the next two describe
    cusparseDnVecDescr_t m_packed = nullptr;
    cusparseSpVecDescr_t m_placed = nullptr;
    Buffer<std::byte> m_work;
};

/// A transform of the whole box, whose work area is its own.
class BoxPlan {
public:
    BoxPlan(const LabGrid& grid, cufftType type, int batch, cudaStream_t stream) {
        std::array sides{grid.size[2], grid.size[1], grid.size[0]};
        DRIFTMAP_CALL(fft, cufftPlanMany, &m_handle, 3, sides.data(), nullptr, 1, 0, nullptr, 1, 0,
                      type, batch);
        DRIFTMAP_CALL(fft, cufftSetStream, m_handle, stream);
    }
    BoxPlan(const BoxPlan&) = delete;
    BoxPlan& operator=(const BoxPlan&) = delete;
    ~BoxPlan() { DRIFTMAP_TRY(fft, cufftDestroy, m_handle); }

    void execute(void* from, void* to, int direction) const {
        DRIFTMAP_CALL(fft, cufftXtExec, m_handle, from, to, direction);
    }

private:
    cufftHandle m_handle = 0;
};

template <class Number>
class BoxTransforms final : public Spectral<Number> {
public:
    BoxTransforms(Backend& backend, const Spectrum<Number>& spectrum, cudaStream_t stream)
        : m_half(backend,
                 spectrum.grid.nodes() / spectrum.grid.size[0] * (spectrum.grid.size[0] / 2 + 1)),
          m_view{spectrum.grid, {}, {}, nullptr}, m_stream(stream),
          m_waves(spectrum.grid, isSingle ? CUFFT_C2C : CUFFT_Z2Z, 2, stream),
          m_forward(spectrum.grid, isSingle ? CUFFT_R2C : CUFFT_D2Z, 1, stream),
          m_inverse(spectrum.grid, isSingle ? CUFFT_C2R : CUFFT_Z2D, 1, stream) {
        for (int axis = 0; axis < 3; ++axis) {
            m_view.evolution[axis] =
                m_evolution.emplace_back(backend, spectrum.evolution.at(axis)).data();
            m_view.laplacian[axis] =
                m_laplacian.emplace_back(backend, spectrum.laplacian.at(axis)).data();
        }
    }
    BoxTransforms(const BoxTransforms&) = delete;
    BoxTransforms& operator=(const BoxTransforms&) = delete;
    ~BoxTransforms() override { cudaStreamSynchronize(m_stream); }

    void evolve(Wave<Number>* psi) override {
        m_waves.execute(psi, m_view.values = psi, CUFFT_FORWARD);
        launchEvolution(m_view, m_stream);
        m_waves.execute(psi, psi, CUFFT_INVERSE);
    }

    void solve(Number* field) override {
        m_forward.execute(field, m_view.values = m_half.data(), CUFFT_FORWARD);
        launchDivision(m_view, m_stream);
        m_inverse.execute(m_half.data(), field, CUFFT_INVERSE);
    }

private:
    static constexpr bool isSingle = std::is_same_v<Number, float>;

    Buffer<Wave<Number>> m_half; // which keeps the back end, and so the stream, alive
    std::vector<Buffer<Wave<Number>>> m_evolution;
    std::vector<Buffer<Number>> m_laplacian;
    SpectrumView<Number> m_view;
    cudaStream_t m_stream;
    BoxPlan m_waves;
    BoxPlan m_forward;
    BoxPlan m_inverse;
};

SparseMatrix transposeOf(const SparseMatrix& matrix, cusparseHandle_t handle) {
    Backend& backend = matrix.values.backend();
    const std::size_t entries = matrix.values.size();
    SparseMatrix other{matrix.columns, matrix.rows, Buffer<int>(backend, matrix.columns + 1),
                       Buffer<int>(backend, entries), Buffer<float>(backend, entries)};
    const auto arguments =
        std::tuple(handle, matrix.rows, matrix.columns, static_cast<int>(entries),
                   matrix.values.data(), matrix.starts.data(), matrix.indices.data(),
                   other.values.data(), other.starts.data(), other.indices.data(), CUDA_R_32F,
                   CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_CSR2CSC_ALG1);
    std::apply(
        [&](auto... each) {
            std::size_t bytes = 0;
            DRIFTMAP_CALL(sparse, cusparseCsr2cscEx2_bufferSize, each..., &bytes);
            const Buffer<std::byte> work(backend, bytes);
            DRIFTMAP_CALL(sparse, cusparseCsr2cscEx2, each..., work.data());
        },
        arguments);
    return other;
}

} // namespace

CudaLibraries::CudaLibraries(cudaStream_t stream) : m_state(std::make_unique<State>()) {
    m_state->stream = stream;
}

CudaLibraries::~CudaLibraries() {
    for (const auto& plan : m_state->plans)
        DRIFTMAP_TRY(fft, cufftDestroy, plan.second);
    if (m_state->handle != nullptr)
        DRIFTMAP_TRY(sparse, cusparseDestroy, m_state->handle);
}

void CudaLibraries::transform(Complex* lines, int length, int count, bool inverse) {
    const std::scoped_lock lock(m_state->mutex);
    // A plan takes milliseconds to make, so there are few, and each serves many counts.
    for (int batch = 4096; count > 0; batch /= 4) {
        for (; count >= batch; count -= batch, lines += std::size_t{1} * batch * length) {
            if (!m_state->plans.contains({length, batch})) {
                cufftHandle plan = 0;
                DRIFTMAP_CALL(fft, cufftPlan1d, &plan, length, CUFFT_Z2Z, batch);
                m_state->plans[{length, batch}] = plan;
                DRIFTMAP_CALL(fft, cufftSetStream, plan, m_state->stream);
            }
            auto* data = reinterpret_cast<cufftDoubleComplex*>(lines);
            DRIFTMAP_CALL(fft, cufftExecZ2Z, m_state->plans[std::pair(length, batch)], data, data,
                          inverse ? CUFFT_INVERSE : CUFFT_FORWARD);
        }
    }
}

std::unique_ptr<Spectral<float>> CudaLibraries::prepare(Backend& backend,
                                                        const Spectrum<float>& spectrum) {
    return std::make_unique<BoxTransforms<float>>(backend, spectrum, m_state->stream);
}

std::unique_ptr<Spectral<double>> CudaLibraries::prepare(Backend& backend,
                                                         const Spectrum<double>& spectrum) {
    return std::make_unique<BoxTransforms<double>>(backend, spectrum, m_state->stream);
}

std::unique_ptr<Product> CudaLibraries::prepare(SparseMatrix matrix, bool transposed) {
    const std::scoped_lock lock(m_state->mutex);
    if (m_state->handle == nullptr) {
        DRIFTMAP_CALL(sparse, cusparseCreate, &m_state->handle);
        DRIFTMAP_CALL(sparse, cusparseSetStream, m_state->handle, m_state->stream);
    }
    return std::make_unique<Gather>(
        transposed ? transposeOf(matrix, m_state->handle) : std::move(matrix), *m_state);
}

} // namespace driftmap
