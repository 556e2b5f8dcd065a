#include "compute/cpu/Advance.h"

#include "compute/cpu/Targets.h"
#include "compute/kernels/Column.h"
#include "compute/kernels/Forcing.h"
#include "compute/kernels/Random.h"
#include "compute/kernels/Visits.h"

#include <array>
#include <bit>
#include <cstring>

// Highway compiles the rest of this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/cpu/Advance.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace driftmap::HWY_NAMESPACE {

#include "compute/cpu/Lanes-inl.h"
#include "compute/kernels/Step-inl.h"

/// A fixed number of seats, each with a particle that takes steps of its own length. One that is
/// done gives its seat to the next, so the vectors stay full. Every stage runs over all the seats
/// before the next begins, which hides the latency of arithmetic and of loading new cells.
template <class Stepper, int seats>
class Flock {
public:
    static constexpr bool keepsPatch = false;

    Flock(const AdvanceJob& job, std::uint32_t first, std::uint32_t last)
        : m_job(job), m_next(first), m_last(last), m_group(first / job.batch.perGroup),
          m_number(first % job.batch.perGroup) {}

    HWY_INLINE void run() {
        m_taken.fill(~std::uint64_t{0});
        for (int seat = 0; seat < seats; ++seat)
            fill(seat);
        while (m_takenCount > 0) {
            Stepper::take(m_job, *this);
            Stepper::trace(m_job, *this);
            eachSeat([&](Motion& motion) { return Stepper::isDone(m_job, motion); },
                     [&](unsigned seat) {
                         Stepper::alight(m_job, m_indices[seat], motionOf(seat), seat % laneCount,
                                         m_travellers[seat]);
                         fill(seat);
                     });
        }
    }

    template <class All>
    HWY_FLATTEN HWY_NOINLINE void each(All all) {
#pragma GCC unroll 1
        for (Motion& motion : m_motions)
            all(motion);
    }

    template <class All, class One>
    HWY_INLINE void each(All all, One one) {
        eachSeat(all,
                 [&](unsigned seat) { one(motionOf(seat), seat % laneCount, m_travellers[seat]); });
    }

private:
    static constexpr int seatsPerWord = 64;

    HWY_INLINE Motion& motionOf(unsigned seat) {
        return m_motions[seat / laneCount];
    }

    template <class All, class One>
    HWY_FLATTEN HWY_NOINLINE void eachSeat(All all, One one) {
        std::array<std::uint64_t, seats / seatsPerWord> chosen{};
        for (int word = 0; word < seats / seatsPerWord; ++word) {
            std::uint64_t bits = 0;
            const auto used = static_cast<int>(std::bit_width(m_taken[word]));
#pragma GCC unroll 1
            for (int seat = 0; seat < used; seat += laneCount)
                bits |= bitsOf(all(motionOf(word * seatsPerWord + seat))) << seat;
            chosen[word] = bits & m_taken[word];
        }
        for (unsigned word = 0; word < chosen.size(); ++word) {
            for (std::uint64_t bits = chosen[word]; bits != 0; bits &= bits - 1)
                one(word * seatsPerWord + std::countr_zero(bits));
        }
    }

    /// For a particle further down the queue, which is most likely of the same group.
    HWY_INLINE void prefetchCell(const Particle& particle, Group group) const {
        const FieldView& field = m_job.field;
        const Node cell{particle.place().i, particle.place().j};
        if (group.slot - field.firstSlot >= field.slotCount || !field.box.contains(cell))
            return;
        const NodeFlow* south = &memberField(field, group.slot).at(field, cell);
        __builtin_prefetch(south);
        __builtin_prefetch(south + field.box.columns);
    }

    HWY_INLINE void fill(unsigned seat) {
        while (m_next < m_last) {
            const std::uint32_t index = m_next++;
            const Group group = m_job.batch.groups[m_group];
            if (++m_number == m_job.batch.perGroup) {
                m_number = 0;
                ++m_group;
            }
            prefetchCell(m_job.from[std::min(index + 12, m_last - 1)], group);
            if (Stepper::board(m_job, index, group, motionOf(seat), seat % laneCount,
                               m_travellers[seat])) {
                m_indices[seat] = index;
                return;
            }
        }
        m_taken[seat / seatsPerWord] &= ~(std::uint64_t{1} << seat % seatsPerWord);
        --m_takenCount;
    }

    std::array<Motion, seats / laneCount> m_motions{};
    std::array<Traveller, seats> m_travellers{};
    std::array<std::uint32_t, seats> m_indices{};
    std::array<std::uint64_t, seats / seatsPerWord> m_taken{};
    int m_takenCount = seats;
    const AdvanceJob m_job;
    std::uint32_t m_next;
    std::uint32_t m_last;
    std::uint32_t m_group; ///< of the next particle
    std::uint32_t m_number;
};

template <class Kind>
HWY_NOINLINE void fly(const AdvanceJob& job, std::uint32_t first, std::uint32_t last) {
    // As many as the first-level cache holds.
    Flock<Step<Kind>, Kind::deep ? 64 : 128>(job, first, last).run();
}

void advanceOnTarget(const AdvanceJob& job, std::uint32_t first, std::uint32_t last) {
    withVariantFor(job, [&](auto kind) { fly<decltype(kind)>(job, first, last); });
}

std::int64_t thisTarget() {
    return HWY_TARGET;
}

} // namespace driftmap::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace driftmap {

HWY_EXPORT(advanceOnTarget);
HWY_EXPORT(thisTarget);

void advance(const AdvanceJob& job, std::uint32_t first, std::uint32_t last) {
    HWY_DYNAMIC_DISPATCH(advanceOnTarget)(job, first, last);
}

std::string_view simdTargetName() {
    const std::int64_t target = HWY_DYNAMIC_DISPATCH(thisTarget)();
    return target == HWY_AVX3 ? "AVX-512" : hwy::TargetName(target);
}

} // namespace driftmap
#endif
