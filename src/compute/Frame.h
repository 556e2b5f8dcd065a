// Everything that a map shows of a forecast at one moment. It never changes once made, so any
// thread may read it.
#pragma once

#include "compute/Census.h"

#include <array>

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

struct Frame {
    std::shared_ptr<const FieldSource> source;
    Plan plan;
    Seconds elapsed{};
    Tally tally; ///< of the particles that the map holds so far
    SharePyramid shares;
    static constexpr int verticesPerRow = 1024;
    Buffer<Vertex> vertices; ///< whole rows, of which the first `vertexCount` are set
    std::uint32_t vertexCount = 0;
    std::shared_ptr<const Backdrop> backdrop;
    float afterWeight = 0; ///< of the backdrop's later time

    const Catalog& catalog() const { return source->catalog(); }
    bool isSharp() const { return tally.particles == plan.totalParticles(); }

    /// m/s, as the mean over the members. NaN on land.
    float speedAt(Node node) const;
};

/// Makes the frames of one cache's forecasts, which share a speed scale and their backdrops.
class FrameMaker {
public:
    /// The census holds the clouds, which are all at `elapsed`.
    std::shared_ptr<const Frame> make(const Forecast& forecast, std::span<const Cloud> clouds,
                                      const Census& census, Seconds elapsed);

private:
    std::shared_ptr<const std::vector<float>> speedAt(FieldCache& cache, int time);

    std::map<int, std::shared_ptr<const std::vector<float>>> m_speeds; ///< by time
    std::shared_ptr<const Backdrop> m_backdrop;
};

} // namespace driftmap
