// The land and the speed of the flow, which the maps are drawn over.
#pragma once

#include "compute/FieldCache.h"

namespace driftmap {

/// The sea between two data times, a texel for each node.
struct Backdrop {
    struct Texel {
        std::uint8_t before; ///< mean speed over `fullSpeed`; zero on land
        std::uint8_t after;
        std::uint8_t water; ///< 255 or 0
        std::uint8_t
            shores; ///< of a land node, the sides with water: west 1, east 2, south 4, north 8
    };

    std::shared_ptr<const std::vector<float>> speedBefore; ///< m/s, NaN on land
    std::shared_ptr<const std::vector<float>> speedAfter;
    float fullSpeed = 1; ///< m/s at the top of the colour scale
    int members = 1;     ///< that the mean is over: the first few, where the fields are large
    std::vector<Texel> texels;
};

/// For one cache. Its backdrops share a speed scale.
class BackdropMaker {
public:
    std::shared_ptr<const Backdrop> make(FieldCache& cache, const Span& span);

private:
    std::shared_ptr<const std::vector<float>> speedAt(FieldCache& cache, int time);

    std::map<int, std::shared_ptr<const std::vector<float>>> m_speeds; ///< by time
    std::shared_ptr<const Backdrop> m_backdrop;
};

} // namespace driftmap
