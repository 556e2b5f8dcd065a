#include "compute/Borrowed.h"

#include "compute/cpu/CpuBackend.h"

namespace driftmap {
namespace {

Backend& host() {
    static const std::shared_ptr<Backend> backend = makeCpuBackend(0);
    return *backend;
}

/// Calls `work` on a copy of the values, and puts that in their place.
template <class T, class Work>
void onHost(Backend& owner, T* values, std::size_t count, Work work) {
    const Buffer<T> copy(host(), count);
    owner.download(copy.data(), values, copy.bytes());
    work(copy.data());
    owner.upload(values, copy.data(), copy.bytes());
}

class HostProduct final : public Product {
public:
    HostProduct(const SparseMatrix& matrix, bool transposed)
        : m_owner(matrix.starts.backend().shared_from_this()),
          m_from(host(), transposed ? matrix.rows : matrix.columns),
          m_results(transposed ? matrix.columns : matrix.rows),
          m_product(host().prepare(
              {matrix.rows, matrix.columns, Buffer(host(), matrix.starts.download()),
               Buffer(host(), matrix.indices.download()), Buffer(host(), matrix.values.download())},
              transposed)) {}

    void apply(const float* from, float* to) const override {
        m_owner->download(m_from.data(), from, m_from.bytes());
        onHost(*m_owner, to, m_results,
               [&](float* results) { m_product->apply(m_from.data(), results); });
    }

private:
    std::shared_ptr<Backend> m_owner;
    Buffer<float> m_from;
    std::size_t m_results;
    std::unique_ptr<Product> m_product;
};

template <class Number>
class HostSpectral final : public Spectral<Number> {
public:
    HostSpectral(Backend& owner, const Spectrum<Number>& spectrum)
        : m_owner(owner.shared_from_this()), m_nodes(spectrum.grid.nodes()),
          m_spectral(host().prepare(spectrum)) {}

    void evolve(Wave<Number>* psi) override {
        onHost(*m_owner, psi, 2 * m_nodes, [&](Wave<Number>* copy) { m_spectral->evolve(copy); });
    }
    void solve(Number* field) override {
        onHost(*m_owner, field, m_nodes, [&](Number* copy) { m_spectral->solve(copy); });
    }

private:
    std::shared_ptr<Backend> m_owner;
    std::size_t m_nodes;
    std::unique_ptr<Spectral<Number>> m_spectral;
};

} // namespace

void transformOnHost(Backend& owner, Complex* lines, int length, int count, bool inverse) {
    onHost(owner, lines, std::size_t{1} * length * count,
           [&](Complex* copy) { host().transform(copy, length, count, inverse); });
}

std::unique_ptr<Product> prepareOnHost(const SparseMatrix& matrix, bool transposed) {
    return std::make_unique<HostProduct>(matrix, transposed);
}

template <class Number>
std::unique_ptr<Spectral<Number>> prepareOnHost(Backend& owner, const Spectrum<Number>& spectrum) {
    return std::make_unique<HostSpectral<Number>>(owner, spectrum);
}

template std::unique_ptr<Spectral<float>> prepareOnHost(Backend&, const Spectrum<float>&);
template std::unique_ptr<Spectral<double>> prepareOnHost(Backend&, const Spectrum<double>&);

} // namespace driftmap
