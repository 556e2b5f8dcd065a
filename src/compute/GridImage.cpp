#include "compute/GridImage.h"

#include <algorithm>
#include <bit>

namespace driftmap {
namespace {

/// A floor on the size keeps the texture from being made anew as a young cloud grows.
int sideFor(int nodes) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(nodes, 128))));
}

} // namespace

GridImage GridImage::within(Box other, float blank) const {
    GridImage image(values.backend(), other);
    values.backend().run(CopyJob{values.data(), box, image.values.data(), other, blank});
    return image;
}

SharePyramid::SharePyramid(const GridImage& image, float blank)
    : box(image.box), width(sideFor(box.columns)), height(sideFor(box.rows)) {
    Backend& backend = image.values.backend();
    const auto all = levels();
    texels = Buffer<float>(backend, all.back().offset + 1);
    backend.run(
        CopyJob{image.values.data(), box, texels.data(), {box.i, box.j, width, height}, blank});
    for (std::size_t level = 1; level < all.size(); ++level) {
        const Level& from = all[level - 1];
        const Level& to = all[level];
        backend.run(HalveJob{texels.data() + from.offset, from.width, from.height,
                             texels.data() + to.offset, to.width, to.height});
    }
}

ShareMap SharePyramid::download() const {
    GridImage image(texels.backend(), box);
    texels.backend().run(
        CopyJob{texels.data(), {box.i, box.j, width, height}, image.values.data(), box, 0});
    return image.download();
}

std::vector<SharePyramid::Level> SharePyramid::levels() const {
    std::vector<Level> all{{width, height, 0}};
    for (Level last = all.back(); last.width > 1 || last.height > 1; last = all.back())
        all.push_back({std::max(1, last.width / 2), std::max(1, last.height / 2),
                       last.offset + static_cast<std::size_t>(last.width) * last.height});
    return all;
}

} // namespace driftmap
