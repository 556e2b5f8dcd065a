// Numbers side by side that act as one number, so that KISS FFT transforms as many lines at once.
#pragma once

#include <cmath>

namespace driftmap {

template <class Number, int count>
struct LanesOf {
    using Type [[gnu::vector_size(count * sizeof(Number))]] = Number;
};

/// Its functions have no target of their own, and are compiled as part of their callers.
template <class Number, int count>
struct alignas(count * sizeof(Number)) Pack {
    using Lanes = typename LanesOf<Number, count>::Type;

    Lanes lanes;

    // clang-format off
    [[gnu::always_inline]] Pack() : lanes{} {}
    [[gnu::always_inline]] Pack(double all) : lanes(static_cast<Number>(all) - Lanes{}) {}
    // With a copy constructor of its own, it is passed alike on every target.
    [[gnu::always_inline]] Pack(const Pack& other) : lanes(other.lanes) {} // NOLINT(modernize-use-equals-default)
    Pack& operator=(const Pack&) = default;
    [[gnu::always_inline]] Pack& operator+=(const Pack& other) { lanes += other.lanes; return *this; }
    [[gnu::always_inline]] Pack& operator-=(const Pack& other) { lanes -= other.lanes; return *this; }
    [[gnu::always_inline]] Pack& operator*=(const Pack& other) { lanes *= other.lanes; return *this; }
    [[gnu::always_inline]] Pack operator-() const { Pack result; result.lanes = -lanes; return result; }
    [[gnu::always_inline]] Pack operator+(const Pack& other) const { return Pack(*this) += other; }
    [[gnu::always_inline]] Pack operator-(const Pack& other) const { return Pack(*this) -= other; }
    [[gnu::always_inline]] Pack operator*(const Pack& other) const { return Pack(*this) *= other; }

    // The rest is for making the twiddle factors, which are the same in every lane.
    operator double() const { return lanes[0]; }
    friend Pack exp(const Pack& value) { return std::exp(static_cast<double>(value)); }
    friend Pack cos(const Pack& value) { return std::cos(static_cast<double>(value)); }
    friend Pack sin(const Pack& value) { return std::sin(static_cast<double>(value)); }
    // clang-format on
};

} // namespace driftmap
