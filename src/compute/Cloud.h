// A batch of a forecast's particles, which can be taken to any time of the run.
#pragma once

#include "compute/Forecast.h"

#include <map>

namespace driftmap {

/// What a cloud shows at a time never depends on the times that it was taken to before. Its own
/// particles stop after their last whole step, and a copy takes the part step that remains.
class Cloud {
public:
    /// Particles `first` to `first + perGroup` of each group. Going back in time replays from one
    /// of up to `checkpoints` saved states, or else from the release.
    Cloud(Forecast& forecast, std::int64_t first, std::int64_t perGroup, int checkpoints = 0);

    /// The particles of the forecast that are this rank's.
    static Cloud ownPartOf(Forecast& forecast);

    /// Every rank calls it with its own part. The leader's `take` is given all the particles, in a
    /// cloud that must not be moved on.
    void asWhole(const std::function<void(const Cloud&)>& take) const;

    /// From now on its steps are added to a footprint, so it must go only forward.
    void leave(Trail& trail) { m_trail = &trail; }

    /// Does at most one span's work, and says whether the cloud is now at that time.
    bool stepToward(Seconds elapsed);
    void moveTo(Seconds elapsed);

    Seconds elapsed() const { return m_elapsed; }
    BatchView batch() const;
    const Buffer<Particle>& particles() const { return m_showsCopy ? m_copy : *m_state.particles; }

    struct Located {
        GridPoint point;
        std::uint32_t group = 0; ///< among all the forecast's
        Status status = Status::Afloat;
        float depth = 0;
    };

    // These give the particles to `take` in order, some at a time.
    void eachPiece(const std::function<void(std::span<const Located>)>& take) const;
    void positions(const std::function<void(std::span<const Position>)>& take) const;

private:
    struct State {
        std::shared_ptr<Buffer<Particle>> particles;
        std::shared_ptr<const Buffer<std::uint32_t>> numbers; ///< see BatchView
    };

    /// On the host, in the order of their release.
    struct Stored {
        std::vector<Particle> particles;
        std::vector<Depth> depths; ///< in 3D
    };

    Stored stored(std::size_t first, std::size_t count) const;
    /// From a place among the groups of some members to that among all the forecast's.
    std::uint32_t groupAt(std::size_t place, Slots some) const;
    bool canContinueTo(Seconds elapsed) const;
    int checkpointBefore(Seconds elapsed) const;
    void restart(Seconds elapsed);
    void sort();
    void advanceState(AdvanceJob job);

    Forecast& m_forecast;
    Trail* m_trail = nullptr;
    BatchView m_batch;
    Slots m_slots;
    bool m_isPart = false;
    int m_spansPerCheckpoint;
    std::map<int, State> m_checkpoints; ///< by the span that they start
    State m_state;
    Buffer<Particle> m_copy;
    bool m_showsCopy = false;
    int m_span = 0;
    bool m_spanBegun = false;
    Seconds m_elapsed{};
};

} // namespace driftmap
