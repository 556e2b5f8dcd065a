// Lines that move with each member's water, as particles that the forecast's integrator carries.
#pragma once

#include "compute/Forecast.h"
#include "compute/chains/Strand.h"
#include "model/Chains.h"

#include <map>

namespace driftmap {

/// They gain points at fixed times, so what they are at a time depends on that time alone.
class MaterialLines {
public:
    /// Its rounds between refinements are a multiple of this.
    static constexpr int parts = 96;

    /// The plan's seeds are the lines. Throws InputError for one that is not all in the water.
    MaterialLines(Plan plan, std::shared_ptr<FieldCache> cache, const ChainQuestions& asked);

    std::vector<Chain> at(Seconds elapsed);

private:
    using Strands = std::vector<Strand>; ///< line after line, each in every member

    Strand strandOf(const Shape& line);
    Seconds timeOf(int round) const { return m_forecast.plan().duration * round / m_rounds; }
    void move(Strands& strands, Seconds from, Seconds to);
    std::vector<Chain> measure(const Strands& strands);

    Forecast m_forecast;
    const Grid& m_grid;
    std::size_t m_mostPoints;
    int m_rounds;
    int m_round = 0;
    Strands m_strands;
    std::map<int, Strands> m_checkpoints; ///< by round
};

} // namespace driftmap
