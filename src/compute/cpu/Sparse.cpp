#include "compute/cpu/Sparse.h"

#include <algorithm>
#include <numeric>

namespace driftmap {
namespace {

SparseMatrix transposeOf(const SparseMatrix& matrix) {
    Backend& backend = matrix.values.backend();
    const std::span<const int> indices(matrix.indices.data(), matrix.indices.size());
    std::vector<int> starts(matrix.columns + 1);
    for (const int column : indices)
        ++starts[column + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    SparseMatrix other{matrix.columns, matrix.rows, Buffer(backend, starts),
                       Buffer<int>(backend, indices.size()),
                       Buffer<float>(backend, indices.size())};
    for (int row = 0; row < matrix.rows; ++row) {
        for (int entry = matrix.starts.data()[row]; entry < matrix.starts.data()[row + 1];
             ++entry) {
            const int place = starts[indices[entry]]++;
            other.indices.data()[place] = row;
            other.values.data()[place] = matrix.values.data()[entry];
        }
    }
    return other;
}

/// Hands each value out along its row. Most are nothing, and their rows are then never read.
class Scatter final : public Product {
public:
    explicit Scatter(SparseMatrix matrix) : m_matrix(std::move(matrix)) {}

    void apply(const float* from, float* to) const override {
        const int* starts = m_matrix.starts.data();
        const int* indices = m_matrix.indices.data();
        const float* values = m_matrix.values.data();
        std::fill_n(to, m_matrix.columns, 0.0F);
        for (int row = 0; row < m_matrix.rows; ++row) {
            const float value = from[row];
            if (value < negligibleShare)
                continue;
            for (int entry = starts[row]; entry < starts[row + 1]; ++entry)
                to[indices[entry]] += value * values[entry];
        }
    }

private:
    SparseMatrix m_matrix;
};

} // namespace

std::unique_ptr<Product> prepareOnCpu(SparseMatrix matrix, bool transposed) {
    return std::make_unique<Scatter>(transposed ? std::move(matrix) : transposeOf(matrix));
}

} // namespace driftmap
