// From stored numbers to physical ones: unsigned types, missing values, scale and offset (CF 2.5.1
// and 8.1), none of which netCDF-C applies.
#pragma once

#include "io/netcdf/Header.h"

#include <cmath>
#include <span>

namespace driftmap {

class Packing {
public:
    /// `unit` multiplies the unpacked values.
    explicit Packing(const Variable& variable, double unit = 1);

    /// Ignores a valid range: files keep a stale one when their longitudes are shifted.
    static Packing ofCoordinate(const Variable& variable);

    /// Missing values become NaN. `Value` is float or double.
    template <class Value>
    void decode(const std::byte* raw, std::span<Value> values) const;

private:
    template <class Raw, class Value>
    void decodeAs(const std::byte* raw, std::span<Value> values) const;

    int m_type;
    double m_scale;
    double m_offset;
    std::vector<double> m_missing; ///< these and the range are in stored units
    double m_least = -HUGE_VAL;
    double m_most = HUGE_VAL;
};

} // namespace driftmap
