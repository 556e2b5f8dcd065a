#include "model/FieldSource.h"

#include <fmt/format.h>

namespace driftmap {

std::string Levels::label(int level) const {
    return std::string(trimmed(fmt::format("{:g} {}", values.at(level), units)));
}

std::string Levels::describeAll() const {
    return std::string(trimmed(fmt::format("{:g} {}", fmt::join(values, ", "), units)));
}

Box FieldSource::tile() const {
    // Where a field is stored row by row, long rows cost little more than short ones.
    const int columns = catalog().grid.whole().columns;
    return {0, 0, columns <= 600 ? columns : 256, 64};
}

} // namespace driftmap
