// Transforms and products that the CPU does for a back end that has no library for them. Only the
// driver is then needed to use a GPU. The data stay in that back end's memory between calls.
#pragma once

#include "compute/Backend.h"

namespace driftmap {

// As those of Backend.
void transformOnHost(Backend& owner, Complex* lines, int length, int count, bool inverse);
std::unique_ptr<Product> prepareOnHost(const SparseMatrix& matrix, bool transposed);
template <class Number>
std::unique_ptr<Spectral<Number>> prepareOnHost(Backend& owner, const Spectrum<Number>& spectrum);

} // namespace driftmap
