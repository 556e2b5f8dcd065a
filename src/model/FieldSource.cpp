#include "model/FieldSource.h"

#include "model/AtDepth.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {

std::vector<float> FieldSource::readScalar(const std::string& name, int /*member*/,
                                           Instant /*instant*/, int /*level*/) const {
    std::vector<std::string> names{"speed", "vorticity", "spread"};
    for (const Scalar& scalar : catalog().scalars)
        names.push_back(scalar.name);
    throw InputError(fmt::format("{} has no background '{}'. Choose from {}.", catalog().title,
                                 name, fmt::join(names, ", ")));
}

Box FieldSource::tile() const {
    // Where a field is stored row by row, long rows are cheap to fetch, but must still be decoded.
    return {0, 0, catalog().grid.whole().columns <= 600 ? 128 : 256, 64};
}

void readMember(const FieldSource& source, FieldIndex index, Box box, std::span<Velocity> field) {
    const Catalog& catalog = source.catalog();
    if (index.field == Field::FlowAtDepth)
        return readAtDepth(source, index, box, field);
    if (index.member != meanMember || catalog.hasStoredMean) {
        index.member = catalog.members == 1 && index.member > 0 ? 0 : index.member;
        return source.read(index, box, field);
    }
    std::ranges::fill(field, Velocity{0, 0});
    std::vector<Velocity> one(box.area());
    const float weight = 1 / static_cast<float>(catalog.members);
    for (index.member = 0; index.member < catalog.members; ++index.member) {
        source.read(index, box, one);
        std::ranges::transform(field, one, field.begin(), [&](Velocity sum, Velocity more) {
            return Velocity{sum.u + weight * more.u, sum.v + weight * more.v};
        });
    }
}

} // namespace driftmap
