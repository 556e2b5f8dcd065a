// Booms at rest in each member's current, at any time of a run.
#pragma once

#include "compute/Forecast.h"
#include "model/Chains.h"

namespace driftmap {

class Booms {
public:
    /// The plan's seeds are the booms. Throws InputError for one that is too short or on land.
    Booms(Plan plan, std::shared_ptr<FieldCache> cache, const ChainQuestions& asked);

    std::vector<BoomShape> at(Seconds elapsed);

private:
    void add(const Shape& boom, std::optional<double> metres);
    BoomShape shapeOf(std::size_t boom, std::span<const BightAtRest> ofMember) const;

    Forecast m_forecast;
    const Grid& m_grid;
    double m_draft;
    std::vector<Bight> m_bights;
    std::vector<std::size_t> m_starts{0}; ///< each boom's first bight, and then their count
    std::vector<Box> m_boxes;
    Buffer<Bight> m_resident;
};

} // namespace driftmap
