// Where there is water at the start of a run.
#pragma once

#include "compute/FieldCache.h"
#include "compute/Schedule.h"

namespace driftmap {

/// The nodes of a box that are wet at both ends of a span, in each of a cache's members.
class WaterMask {
public:
    WaterMask(FieldCache& cache, const Span& span, Box box);

    WaterView view() const { return {m_words.data(), m_box}; }
    const std::vector<std::uint32_t>& words() const { return m_words; }
    bool isWetInAll(Node node) const;

private:
    Box m_box;
    std::size_t m_members;
    std::vector<std::uint32_t> m_words;
};

/// Throws InputError for a seed on land, saying where the nearest water is.
[[noreturn]] void refuseSeedOnLand(LonLat seed, FieldCache& cache, const Span& span);

} // namespace driftmap
