// The land, a background field and the direction of the flow, which the maps are drawn over.
#pragma once

#include "compute/FieldCache.h"
#include "model/Questions.h"

namespace driftmap {

/// The sea at one data time, with a value for each node.
struct SeaState {
    std::vector<float> speed;  ///< m/s, NaN on land
    std::vector<float> values; ///< of the background, unless that is the speed

    /// If asked for. It points as the indices change, is as long as the speed, and is zero on land.
    std::vector<Velocity> flow;

    const std::vector<float>& background() const { return values.empty() ? speed : values; }
};

/// The sea between two data times.
struct Backdrop {
    struct Texel {
        std::uint8_t before; ///< the background's place in `range`
        std::uint8_t after;
        std::uint8_t water; ///< 255 or 0
        std::uint8_t known; ///< likewise; where it is 0, so are the first two
    };

    std::shared_ptr<const SeaState> before;
    std::shared_ptr<const SeaState> after;
    Scalar meaning; ///< its label says of which members
    Range range;
    float fullSpeed = 1; ///< m/s that nearly all the sea stays under
    std::vector<Texel> texels;
};

/// For one cache. The scales that it finds at the first time hold for the others.
class BackdropMaker {
public:
    /// Throws InputError for a background that the data do not have.
    std::shared_ptr<const Backdrop> make(FieldCache& cache, const Span& span,
                                         const BackdropChoice& choice);

private:
    std::shared_ptr<const SeaState> stateAt(FieldCache& cache, int time);

    BackdropChoice m_choice;
    std::map<int, std::shared_ptr<const SeaState>> m_states; ///< by time
    std::shared_ptr<const Backdrop> m_backdrop;
};

} // namespace driftmap
