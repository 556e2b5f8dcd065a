#include "model/FieldSource.h"

#include <fmt/format.h>

namespace driftmap {

std::string Levels::label(int level) const {
    return std::string(trimmed(fmt::format("{:g} {}", values.at(level), units)));
}

std::string Levels::describeAll() const {
    return std::string(trimmed(fmt::format("{:g} {}", fmt::join(values, ", "), units)));
}

} // namespace driftmap
