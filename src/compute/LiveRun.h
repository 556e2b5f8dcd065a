// One scenario, kept between the requests of a LiveForecast.
#pragma once

#include "compute/Frame.h"

namespace driftmap {

/// Takes a request's frames, and says when it wants the next and when to give up.
class Audience {
public:
    virtual ~Audience() = default;

    virtual void show(std::shared_ptr<const Frame> frame) = 0;

    /// Whether it is time for a rough frame of what was asked.
    virtual bool wantsAnswer() const = 0;

    /// Whether it has waited so long that anything will do, such as an earlier time.
    virtual bool wantsProgress() const = 0;

    /// Whether it has had a frame, and has asked for something else since.
    virtual bool hasLeft() const = 0;
};

/// What outlives a change of seed or time.
struct LiveFields {
    explicit LiveFields(std::shared_ptr<FieldCache> itsCache)
        : cache(std::move(itsCache)), census(*cache) {}

    std::shared_ptr<FieldCache> cache;
    Census census;
    FrameMaker frames;
    std::unique_ptr<Transfer> transfer;
    Scenario transferScenario; ///< without what only its seeds depend on
};

class LiveRun {
public:
    virtual ~LiveRun() = default;

    /// Shows frames until one is whole, and says whether it got that far. The work is kept.
    /// `others` are answers that come from elsewhere.
    virtual bool answer(Seconds elapsed, const Questions& questions, const Answers& others,
                        Audience& audience) = 0;

    /// The share at a node, after a whole answer. Nothing where the frame itself has it.
    virtual std::optional<Share> probe(Node node) const = 0;
};

// These throw InputError for a seed on land.
std::unique_ptr<LiveRun> liveParticles(Plan plan, LiveFields& fields);
std::unique_ptr<LiveRun> liveTransfer(Plan plan, Scenario scenario, LiveFields& fields);

} // namespace driftmap
