// One step of a particle, from its stages and cells. See Motion-inl.h on including it.

#include "compute/kernels/Motion-inl.h"
// After the one above.
#include "compute/kernels/Cells-inl.h"
// Likewise.
#include "compute/kernels/Trace-inl.h"

/// A flock is the particles that one thread moves together. It provides:
///   each(f)         calls f(motion) on all its lanes
///   each(f, then)   also calls then(motion, lane, traveller) where f's mask is set
///   keepsPatch      whether it has a `patch` that lasts from one stage to the next
template <class Kind>
struct Step {
    using Stage = Stages<Kind>;
    using Grid = Cells<Kind>;
    using Tracer = Trace<Kind>;

    template <class Flock>
    static DRIFTMAP_LANES void take(const AdvanceJob& job, Flock& flock) {
        // The second and third stages share a time, as do the fourth and the next first. A thread
        // with one lane has the registers to keep the patch between them.
        const auto fresh = [&](Motion& motion, const Real& time) {
            Patch patch = Stage::patchAt(job, motion, time);
            if constexpr (Flock::keepsPatch)
                flock.patch = patch;
            return patch;
        };
        const auto kept = [&](Motion& motion, const Real& time) {
            if constexpr (Flock::keepsPatch)
                return flock.patch;
            else
                return fresh(motion, time);
        };
        const auto follow = [&](Motion& motion, int lane, Traveller& traveller) {
            Grid::follow(job, motion, lane, traveller);
        };

        flock.each(
            [&](Motion& motion) { return Stage::first(job, motion, kept(motion, motion.time)); },
            follow);
        flock.each(
            [&](Motion& motion) {
                return Stage::second(job, motion, fresh(motion, Stage::middleTime(motion)));
            },
            [&](Motion& motion, int lane, Traveller& traveller) {
                follow(motion, lane, traveller);
                if constexpr (Flock::keepsPatch)
                    fresh(motion, Stage::middleTime(motion));
            });
        flock.each(
            [&](Motion& motion) {
                return Stage::third(job, motion, kept(motion, Stage::middleTime(motion)));
            },
            follow);
        if constexpr (Kind::diffusing)
            flock.each([&](Motion& motion) { Stage::drawKick(job, motion, Grid::corner(job)); });
        flock.each(
            [&](Motion& motion) { return Stage::fourth(job, motion, fresh(motion, motion.time)); },
            [&](Motion& motion, int lane, Traveller& traveller) {
                follow(motion, lane, traveller);
                if constexpr (Flock::keepsPatch)
                    fresh(motion, motion.time);
            });
        if constexpr (!Kind::openWater)
            flock.each([&](Motion& motion) { return Stage::needsCare(job, motion); },
                       [&](Motion& motion, int lane, Traveller& traveller) {
                           finishWithCare(job, motion, lane, traveller);
                           if constexpr (Flock::keepsPatch)
                               fresh(motion, motion.time);
                       });
    }

    /// Adds the step just taken to the footprint. It must be one that stands.
    template <class Flock>
    static DRIFTMAP_LANES void trace(const AdvanceJob& job, Flock& flock) {
        if (Kind::traces(job))
            flock.each([&](Motion& motion) { return Tracer::changedOwner(job, motion); },
                       [&](Motion& motion, int lane, Traveller& traveller) {
                           Tracer::follow(job, motion, lane, traveller);
                       });
    }

    static DRIFTMAP_LANES Mask isDone(const AdvanceJob& job, const Motion& motion) {
        return either(motion.time >= Real(job.stop), motion.step <= Real(0));
    }

    /// Puts a particle into a lane. If it has no step to take, stores it and returns false; the
    /// traveller's status is then Waiting if that is for want of a usable cell.
    static DRIFTMAP_LANES bool board(const AdvanceJob& job, std::uint32_t index, Group group,
                                     Motion& motion, int lane, Traveller& traveller) {
        const Particle& particle = job.from[index];
        const Place place = particle.place();
        const float time = job.startsSpan ? 0 : particle.time();
        const auto stay = [&](Status status, bool touchedCoast) {
            job.to[index] = Particle(place, time, particle.steps(), status, touchedCoast);
            if constexpr (Kind::deep)
                job.batch.copyDepth(job.from, index, job.to, index);
            return false;
        };
        const std::uint32_t slot = slotOf(job, index, group);
        traveller.field = Grid::fieldOf(job, slot);
        traveller.status = Status::Afloat;
        traveller.touchedCoast = particle.touchedCoast();
        traveller.slot = slot;
        if (!particle.is(job.moving) || time >= job.stop)
            return stay(particle.status(), traveller.touchedCoast);
        if (slot - job.field.firstSlot >= job.field.slotCount)
            return stay(Status::Waiting, traveller.touchedCoast);
        Depth depth{};
        if constexpr (Kind::deep) {
            depth = job.batch.depthsOf(job.from)[index];
            // Sheets move from one interval to the next, and a release only guesses the layer.
            float shift = 0;
            if ((time == 0 || particle.steps() == 0) &&
                Grid::usable(job).contains({place.i, place.j}))
                Grid::columnAt(job, place, traveller).seek(depth, shift);
        }
        if (!Grid::moveTo(job, place, depth, motion, lane, traveller)) {
            traveller.status = Status::Waiting;
            if constexpr (!Kind::openWater)
                noteWaiting(*job.waiting, place);
            return stay(Status::Waiting, traveller.touchedCoast);
        }
        if constexpr (!Kind::openWater) {
            const Node owner{ownerAlong<Kind::even>(job.grid.x, place.i, place.x),
                             ownerAlong<Kind::even>(job.grid.y, place.j, place.y)};
            if (at(motion.cell.safeMove, lane) < 0 &&
                isDry(landAt(job, place, depth, traveller).at(job.field, owner)))
                return stay(Status::Beached, true); // the ground has dried under it
        }
        at(motion.time, lane) = time;
        at(motion.longest, lane) = job.longestStep;
        at(motion.steps, lane) = particle.steps();
        if constexpr (Kind::diffusing) {
            at(motion.randomKey, lane) = group.randomKey;
            at(motion.particle, lane) = job.batch.first + job.batch.numberAt(index);
        }
        if (Kind::traces(job))
            Tracer::begin(job, index, group, place, motion, lane, traveller);
        return true;
    }

    /// Stores the particle. A waiting one goes back to where its last step began.
    static DRIFTMAP_LANES void alight(const AdvanceJob& job, std::uint32_t index, Motion& motion,
                                      int lane, const Traveller& traveller) {
        if (traveller.status == Status::Waiting) {
            if constexpr (!Kind::openWater)
                noteWaiting(*job.waiting, Grid::placeIn(job, motion.origin, motion.origin, lane));
            return undo(job, index, motion, lane, traveller);
        }
        if (Kind::traces(job))
            Tracer::end(job, motion, lane, traveller, Tracer::endOfStep(motion, lane, traveller));
        const std::uint32_t steps = at(motion.steps, lane);
        job.to[index] = {Grid::placeIn(job, motion.cell, motion, lane), at(motion.time, lane),
                         at(motion.step, lane) > 0 ? steps : steps - 1, traveller.status,
                         traveller.touchedCoast};
        if constexpr (Kind::deep)
            job.batch.depthsOf(job.to)[index] = {
                at(motion.dive.z, lane), static_cast<int>(at(motion.dive.layer.index, lane))};
    }

    /// Stores the particle as it was before its last step.
    static DRIFTMAP_LANES void undo(const AdvanceJob& job, std::uint32_t index, Motion& motion,
                                    int lane, const Traveller& traveller) {
        if (Kind::traces(job))
            Tracer::end(job, motion, lane, traveller, at(motion.origin.time, lane));
        job.to[index] = {Grid::placeIn(job, motion.origin, motion.origin, lane),
                         at(motion.origin.time, lane), at(motion.steps, lane) - 1, traveller.status,
                         traveller.touchedCoast};
        if constexpr (Kind::deep)
            job.batch.depthsOf(job.to)[index] = originDepth(motion, lane);
    }

private:
    static DRIFTMAP_LANES Depth originDepth(Motion& motion, int lane) {
        if constexpr (Kind::deep)
            return {at(motion.dive.originZ, lane),
                    static_cast<int>(at(motion.dive.originLayer, lane))};
        else
            return {};
    }

    /// The field whose land counts at a depth.
    static DRIFTMAP_LANES MemberField landAt(const AdvanceJob& job, Place place, Depth depth,
                                             const Traveller& traveller) {
        if constexpr (Kind::deep)
            return traveller.field.onSheet(job.field,
                                           Grid::columnAt(job, place, traveller).ownerOf(depth));
        else
            return traveller.field;
    }

    /// The vertical part of the flow's move, or of diffusion's, after the walk from `before`.
    static DRIFTMAP_LANES void dive(const AdvanceJob& job, Motion& motion, int lane,
                                    const Traveller& traveller, AtCoast rule, Place before,
                                    Walk& walked, Depth& depth) {
        if (!Grid::usable(job).contains({walked.end.i, walked.end.j})) {
            walked.status = Status::Waiting;
            return;
        }
        const auto column = Grid::columnAt(job, walked.end, traveller);
        const Sounding found =
            rule == AtCoast::Slide
                ? column.plunge(depth, at(motion.step, lane) / 6 * at(motion.dive.sumZ, lane), rule)
                : column.kick(depth, at(motion.dive.kickZ, lane),
                              Grid::columnAt(job, before, traveller));
        if (found == Sounding::Refused)
            walked.end = before;
        if (found == Sounding::NotLoaded) {
            Grid::want(job, depth.layer);
            walked.status = Status::Waiting;
        }
    }

    /// The member that moves a particle now.
    static DRIFTMAP_LANES std::uint32_t slotOf(const AdvanceJob& job, std::uint32_t index,
                                               Group group) {
        if (job.mixings == 0) [[likely]]
            return group.slot;
        const RandomKey key{job.randomSeed, group.randomKey,
                            job.batch.first + job.batch.numberAt(index)};
        const auto bits = static_cast<std::uint64_t>(
            uniformPair(key, Purpose::Mixing, job.mixings).first * 0x1p24F);
        return static_cast<std::uint32_t>(bits * job.slotCount >> 24);
    }

    /// Redoes the end of a step that ran into very different flow, or may have met land or an edge.
    static DRIFTMAP_LANES void finishWithCare(const AdvanceJob& job, Motion& motion, int lane,
                                              Traveller& traveller) {
        const Place origin = Grid::placeIn(job, motion.origin, motion.origin, lane);
        Depth depth = originDepth(motion, lane);
        Walk walked{origin, traveller.status, traveller.touchedCoast};
        const float step = at(motion.step, lane);
        const float moveX = step / 6 * at(motion.sumX, lane);
        const float moveY = step / 6 * at(motion.sumY, lane);
        const float farthest =
            greater(fabsf(moveX) / widthOf<Kind::even>(job.grid.x, walked.end.i),
                    fabsf(moveY) / widthOf<Kind::even>(job.grid.y, walked.end.j));
        const bool isRough =
            at(motion.doubt, lane) > job.mostDoubt || farthest > greater(1, 2 * job.cellsPerStep);
        if (isRough && step > 2 * job.shortestStep && walked.status == Status::Afloat) {
            at(motion.longest, lane) = 0.5F * step;
            at(motion.time, lane) = at(motion.origin.time, lane);
            --at(motion.steps, lane);
        } else if (step > 0) {
            // Diffusion reflects: were it to slide, it would heap particles against the shore.
            for (int part = 0; part < (Kind::diffusing ? 2 : 1) && walked.status == Status::Afloat;
                 ++part) {
                const AtCoast glancing = part == 0 ? AtCoast::Slide : AtCoast::Reflect;
                const Walk before = walked;
                walked = walk<Kind::even>(
                    job.grid, job.field, landAt(job, walked.end, depth, traveller), walked.end,
                    part == 0 ? moveX : at(motion.kickX, lane),
                    part == 0 ? moveY : at(motion.kickY, lane), glancing, job.beaches);
                walked.touchedCoast |= before.touchedCoast;
                if constexpr (Kind::deep) {
                    if (walked.status == Status::Afloat)
                        dive(job, motion, lane, traveller, glancing, before.end, walked, depth);
                }
            }
        }
        const Place loaded = Grid::placeIn(job, motion.cell, motion, lane);
        at(motion.x, lane) = walked.end.x;
        at(motion.y, lane) = walked.end.y;
        if ((loaded.i != walked.end.i || loaded.j != walked.end.j || Kind::splitsCells(job) ||
             Kind::deep) &&
            !Grid::moveTo(job, walked.end, depth, motion, lane, traveller))
            walked.status = Status::Waiting;
        traveller.status = walked.status;
        if (walked.status != Status::Waiting)
            traveller.touchedCoast = walked.touchedCoast;
        if (walked.status == Status::Afloat)
            return;
        at(motion.time, lane) = job.stop; // which ends its flight
        if (Kind::traces(job)) {
            const float wanted = Kind::diffusing ? greater(fabsf(moveX + at(motion.kickX, lane)),
                                                           fabsf(moveY + at(motion.kickY, lane)))
                                                 : greater(fabsf(moveX), fabsf(moveY));
            const float share =
                Tracer::distance(job.grid, origin, walked.end) / greater(wanted, 1e-20F);
            traveller.stoppedAt = fmaf(lesser(share, 1), step, at(motion.origin.time, lane));
        }
    }
};

/// Calls `run` with a std::true_type or a std::false_type for each flag.
template <class Run, class... Rest>
void withFlags(Run run, bool flag, Rest... rest) {
    const auto next = [&](auto constant) {
        if constexpr (sizeof...(Rest) == 0)
            run(constant);
        else
            withFlags([&](auto... later) { run(constant, later...); }, rest...);
    };
    flag ? next(std::true_type()) : next(std::false_type());
}

/// Calls run(Variant<...>()) with the one that suits the job everywhere.
template <class Run>
void withVariantFor(const AdvanceJob& job, Run run) {
    withFlags(
        [&](auto even, auto diffusing, auto deep) {
            run(Variant<decltype(even)::value, decltype(diffusing)::value, false, false, false,
                        false, false, decltype(deep)::value>());
        },
        job.grid.even, job.spread > 0 || job.verticalSpread > 0, job.batch.isDeep);
}
