// A synthetic ensemble: a basin with a ragged coast and islands, a western boundary current and
// drifting eddies. Each field is computed when it is asked for.
#pragma once

#include "model/FieldSource.h"

#include <array>

namespace driftmap {

struct DemoSize {
    static constexpr int smallestSide = 16;
    static constexpr int largestSide = 8000;

    int columns = 500;
    int rows = 500;
    int members = 50;
    int times = 60;
};

/// The one that the window opens with.
inline constexpr DemoSize smallDemo{300, 214, 16, 61};

class DemoSea final : public FieldSource {
public:
    /// Every velocity is a whole number of these, in m/s, so a file of shorts holds it exactly.
    static constexpr float quantum = 1.0F / 4096;

    /// Throws InputError for a size past the limits.
    explicit DemoSea(DemoSize size);

    const Catalog& catalog() const override { return m_catalog; }
    void read(FieldIndex index, Box box, std::span<Velocity> field) const override;

private:
    /// Distances are in km from the south-west corner.
    struct Eddy {
        double x;
        double y;
        double radius;
        double strength; ///< the stream function at its centre, in km m/s
        double phase;
    };

    void shapeBasin();
    std::vector<float> streamFunction(FieldIndex index, Box box) const;

    Catalog m_catalog;
    std::vector<Eddy> m_eddies;
    std::vector<float> m_gyre;     ///< the steady stream function, constant along every shore
    std::vector<float> m_openness; ///< from 0 at a shore to 1 in open water
    std::vector<float> m_wet;      ///< 1, or NaN on land
};

} // namespace driftmap
