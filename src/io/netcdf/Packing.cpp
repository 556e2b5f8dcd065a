#include "io/netcdf/Packing.h"

#include "model/Text.h"

#include <netcdf.h>

#include <cstdint>
#include <cstring>
#include <limits>

namespace driftmap {
namespace {

std::optional<double> defaultFill(int type) {
    switch (type) {
    case NC_SHORT:
        return NC_FILL_SHORT;
    case NC_USHORT:
        return NC_FILL_USHORT;
    case NC_INT:
        return NC_FILL_INT;
    case NC_UINT:
        return NC_FILL_UINT;
    case NC_INT64:
        return static_cast<double>(NC_FILL_INT64);
    case NC_UINT64:
        return static_cast<double>(NC_FILL_UINT64);
    case NC_FLOAT:
    case NC_DOUBLE:
        return NC_FILL_DOUBLE;
    default:
        return std::nullopt; // every value of a byte is data
    }
}

int unsignedPartner(int type) {
    return type == NC_BYTE    ? NC_UBYTE
           : type == NC_SHORT ? NC_USHORT
           : type == NC_INT   ? NC_UINT
                              : type;
}

bool isFloating(int type) {
    return type == NC_FLOAT || type == NC_DOUBLE;
}

} // namespace

Packing::Packing(const Variable& variable, double unit)
    : m_type(lowerCase(variable.attributes.text("_Unsigned")) == "true"
                 ? unsignedPartner(variable.type)
                 : variable.type),
      m_scale(variable.attributes.number("scale_factor").value_or(1)),
      m_offset(variable.attributes.number("add_offset").value_or(0)) {
    const Attributes& attributes = variable.attributes;
    const auto stored = [&](double value) {
        const bool reinterpreted = m_type != variable.type && value < 0;
        return reinterpreted ? value + std::ldexp(1, 8 * static_cast<int>(variable.valueBytes))
                             : value;
    };
    if (const auto fill = attributes.find("_FillValue") != nullptr ? attributes.number("_FillValue")
                                                                   : defaultFill(variable.type))
        m_missing.push_back(stored(*fill));
    for (const double missing : attributes.numbers("missing_value"))
        m_missing.push_back(stored(missing));

    for (const std::string_view name : {"valid_min", "valid_max", "valid_range"}) {
        const std::vector<double> bounds = attributes.numbers(name);
        // A range in floats on packed integers is in unpacked units, and the fill marks the land.
        if (bounds.empty() || (isFloating(attributes.find(name)->type) && !isFloating(m_type)))
            continue;
        if (name != "valid_max")
            m_least = stored(bounds.front());
        if (name != "valid_min")
            m_most = stored(bounds.back());
    }
    m_scale *= unit;
    m_offset *= unit;
}

Packing Packing::ofCoordinate(const Variable& variable) {
    Packing packing(variable);
    packing.m_least = -HUGE_VAL;
    packing.m_most = HUGE_VAL;
    std::erase(packing.m_missing, 0.0); // on a coordinate, zero is always a value
    return packing;
}

template <class Raw, class Value>
void Packing::decodeAs(const std::byte* raw, std::span<Value> values) const {
    // The narrowest type that holds every stored value exactly.
    using Exact = std::conditional_t<sizeof(Raw) <= 2 || std::is_same_v<Raw, float>, float, double>;
    using Wide = std::common_type_t<Exact, Value>;
    constexpr Value missing = std::numeric_limits<Value>::quiet_NaN();
    const auto read = [raw](std::size_t index) {
        Raw value;
        std::memcpy(&value, raw + index * sizeof(Raw), sizeof(Raw));
        return static_cast<Exact>(value);
    };
    const auto scale = static_cast<Wide>(m_scale);
    const auto offset = static_cast<Wide>(m_offset);
    const auto least = static_cast<Exact>(m_least);
    const auto most = static_cast<Exact>(m_most);
    const auto first = static_cast<Exact>(m_missing.empty() ? NAN : m_missing.front());
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Exact value = read(index);
        const auto unpacked = static_cast<Value>(value * scale + offset);
        values[index] = ((value == first) | (value < least) | (value > most)) ? missing : unpacked;
    }
    for (const double other : m_missing) {
        const auto marker = static_cast<Exact>(other);
        if (marker == first || std::isnan(marker))
            continue;
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] = read(index) == marker ? missing : values[index];
    }
}

template <class Value>
void Packing::decode(const std::byte* raw, std::span<Value> values) const {
    switch (m_type) {
    case NC_BYTE:
        return decodeAs<std::int8_t>(raw, values);
    case NC_UBYTE:
        return decodeAs<std::uint8_t>(raw, values);
    case NC_SHORT:
        return decodeAs<std::int16_t>(raw, values);
    case NC_USHORT:
        return decodeAs<std::uint16_t>(raw, values);
    case NC_INT:
        return decodeAs<std::int32_t>(raw, values);
    case NC_UINT:
        return decodeAs<std::uint32_t>(raw, values);
    case NC_INT64:
        return decodeAs<std::int64_t>(raw, values);
    case NC_UINT64:
        return decodeAs<std::uint64_t>(raw, values);
    case NC_FLOAT:
        return decodeAs<float>(raw, values);
    case NC_DOUBLE:
        return decodeAs<double>(raw, values);
    default:
        std::fill(values.begin(), values.end(), std::numeric_limits<Value>::quiet_NaN());
    }
}

template void Packing::decode(const std::byte*, std::span<float>) const;
template void Packing::decode(const std::byte*, std::span<double>) const;

} // namespace driftmap
