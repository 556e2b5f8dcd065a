// What a netCDF file declares, as plain values.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace driftmap {

struct Attribute {
    int type = 0; ///< an nc_type
    std::string text;
    std::vector<double> numbers;
};

/// Names are matched without regard to case.
struct Attributes {
    std::map<std::string, Attribute> byLowerName;

    const Attribute* find(std::string_view name) const;
    std::string text(std::string_view name) const;            ///< trimmed; empty if absent
    std::vector<double> numbers(std::string_view name) const; ///< also from numbers stored as text
    std::optional<double> number(std::string_view name) const;
};

struct Dimension {
    std::string name;
    std::size_t length = 0;
    bool unlimited = false;
    bool operator==(const Dimension&) const = default;
};

struct Variable {
    int id = 0;
    std::string name;
    int type = 0; ///< an nc_type
    std::size_t valueBytes = 0;
    std::vector<Dimension> dimensions;
    std::vector<std::size_t> chunks; ///< empty unless chunked
    Attributes attributes;

    bool isNumeric() const;
    double valueCount() const; ///< a double, since a damaged header can claim any size
    std::string units() const;
};

struct Header {
    std::filesystem::path path;
    int format = 0; ///< an NC_FORMAT
    std::vector<Dimension> dimensions;
    std::vector<Variable> variables;
    Attributes attributes;

    const Variable* find(std::string_view name) const;
};

} // namespace driftmap
