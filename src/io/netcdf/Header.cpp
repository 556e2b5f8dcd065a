#include "io/netcdf/Header.h"

#include "model/Text.h"

#include <netcdf.h>

#include <algorithm>

namespace driftmap {

const Attribute* Attributes::find(std::string_view name) const {
    const auto found = byLowerName.find(lowerCase(name));
    return found == byLowerName.end() ? nullptr : &found->second;
}

std::string Attributes::text(std::string_view name) const {
    const Attribute* attribute = find(name);
    std::string text(attribute != nullptr ? trimmed(attribute->text) : "");
    // It may be printed, and must not drive a terminal.
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

std::vector<double> Attributes::numbers(std::string_view name) const {
    const Attribute* attribute = find(name);
    if (attribute == nullptr)
        return {};
    const auto written = toNumber(attribute->text);
    return written ? std::vector{*written} : attribute->numbers;
}

std::optional<double> Attributes::number(std::string_view name) const {
    const std::vector<double> all = numbers(name);
    return all.empty() ? std::nullopt : std::optional(all.front());
}

bool Variable::isNumeric() const {
    return type != NC_CHAR && type <= NC_UINT64;
}

double Variable::valueCount() const {
    double count = 1;
    for (const Dimension& dimension : dimensions)
        count *= static_cast<double>(dimension.length);
    return count;
}

std::string Variable::units() const {
    return attributes.text(attributes.find("units") != nullptr ? "units" : "unit");
}

const Variable* Header::find(std::string_view name) const {
    const auto found = std::ranges::find(variables, name, &Variable::name);
    return found == variables.end() ? nullptr : &*found;
}

} // namespace driftmap
