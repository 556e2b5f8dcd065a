// Where there is water at the start of a run.
#pragma once

#include "compute/FieldCache.h"
#include "compute/Schedule.h"
#include "compute/Team.h"

namespace driftmap {

/// A team that reads together, and this rank's members.
struct Readers {
    Team team;
    Slots members;
};

/// The nodes of a box that are wet at both ends of a span, in each of a cache's members.
class WaterMask {
public:
    /// `members` limits it to the first few.
    WaterMask(FieldCache& cache, const Span& span, Box box, std::size_t members = SIZE_MAX)
        : WaterMask(cache, cache.drive().slice(), span, box, members) {}
    /// Of another level or depth than the cache's usual one.
    WaterMask(FieldCache& cache, FieldIndex slice, const Span& span, Box box,
              std::size_t members = SIZE_MAX, const Readers& readers = {});

    WaterView view() const { return {m_words.data(), m_box}; }
    const std::vector<std::uint32_t>& words() const { return m_words; }
    bool isWetInAll(Node node) const;

private:
    Box m_box;
    std::size_t m_members;
    std::vector<std::uint32_t> m_words;
};

/// In every member.
bool isWet(FieldCache& cache, const Span& span, Node node);

/// Says where the nearest water is. Throws InputError if a member has no data at all.
std::string describeSeedOnLand(const Shape& shape, FieldCache& cache, FieldIndex slice,
                               const Span& span);

} // namespace driftmap
