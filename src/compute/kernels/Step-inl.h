// One step of a particle: interpolation, RK4, the step's length, diffusion and the coast rule.
//
// Each particle keeps the coefficients of the cell that it is in, and loads others only on leaving
// it. So land, edges, wrapping and uneven spacing cost nothing in open water.
//
// The file is compiled once for CUDA and once for each SIMD target, so it has no include guard and
// no includes. Include Coast.h and Random.h first, then this inside a namespace that defines:
//   Real, Whole, Mask  a float, a std::uint32_t and a bool for each lane
//   at(lanes, lane)    a reference to one lane;  forLanes(f), which calls f for each
//   mulAdd, abs, min, max, reciprocal, sqrt, log, sinCos, select, either, isBeyond, and operators
//   fetch(pointer), floorToInt(float)
//   DRIFTMAP_LANES     the attributes of an inline function

/// at + x * alongX + y * (alongY + x * twist), for fractions x and y of a cell.
struct Bilinear {
    Real at;
    Real alongX;
    Real alongY;
    Real twist;
};

struct Cell {
    Whole i;
    Whole j;
    Bilinear uBefore;
    Bilinear vBefore;
    Bilinear uAfter;
    Bilinear vAfter;
    Real aspect;
    Real aspectSlope;
    Real aspectCurve;
    Real margin; ///< a move that ends this near the cell crossed only water; negative by a coast
    Real width;  ///< this and the rest are set on uneven grids only
    Real height;
    Real inverseWidth;
    Real inverseHeight;
};

/// Where the step began, in the cell that it began in.
struct Origin {
    Whole i;
    Whole j;
    Real x;
    Real y;
    Real time;
    Real margin;
    Real width;
    Real height;
    Real inverseAspect;
};

/// The numbers of a particle in flight. Offsets are from the south-west node of `cell`.
struct Motion {
    Cell cell;
    Origin origin;
    Real x; ///< of the step's start until the step is done, and then of its end
    Real y;
    Real stageX; ///< where the next velocity is wanted
    Real stageY;
    Real firstX; ///< the velocity of the first stage
    Real firstY;
    Real moveX; ///< the sum of the middle stages, and in the end the displacement by the flow
    Real moveY;
    Real kickX; ///< the displacement by diffusion
    Real kickY;
    Real time;    ///< at the step's end
    Real step;    ///< seconds; zero if no step fits before the job's stop
    Real longest; ///< the job's, or less while a step is tried again
    Real doubt;   ///< cells between the trapezoidal and the midpoint rule, twice over
    Whole steps;
    Whole randomKey;
    Whole particle;
};

/// The rest of a particle in flight, which only one-lane code touches.
struct Traveller {
    MemberField field;
    Status status;
    bool touchedCoast;
};

template <bool even, bool diffusing>
struct Step {
    /// Takes one step with every particle of `flock`, which provides:
    ///   each(f)            calls f(motion) on all its lanes
    ///   each(f, then)      also calls then(motion, lane, traveller) where f's mask is set
    template <class Flock>
    static DRIFTMAP_LANES void take(const AdvanceJob& job, Flock& flock) {
        const auto follow = [&](Motion& motion, int lane, Traveller& traveller) {
            followStage(job.grid, motion, lane, traveller);
        };
        flock.each([&](Motion& motion) { return firstStage(job, motion); }, follow);
        flock.each([&](Motion& motion) { return middleStage<2>(job, motion); }, follow);
        flock.each([&](Motion& motion) { return middleStage<3>(job, motion); }, follow);
        if constexpr (diffusing)
            flock.each([&](Motion& motion) { drawKick(job, motion); });
        flock.each([&](Motion& motion) { return lastStage(job, motion); },
                   [&](Motion& motion, int lane, Traveller& traveller) {
                       finishWithCare(job, motion, lane, traveller);
                   });
        flock.each([&](Motion& motion) { return aimAt(motion, motion.x, motion.y); }, follow);
    }

    static DRIFTMAP_LANES Mask isDone(const AdvanceJob& job, const Motion& motion) {
        return either(motion.time >= Real(job.stop), motion.step <= Real(0));
    }

    /// Puts a particle into a lane. If it has no step to take, stores it and returns false.
    static DRIFTMAP_LANES bool board(const AdvanceJob& job, std::uint32_t index, Group group,
                                     std::uint32_t number, Motion& motion, int lane,
                                     Traveller& traveller) {
        const Particle& particle = job.from[index];
        const Place place = particle.place();
        const float time = job.startsSpan ? 0 : particle.time();
        if (!particle.is(Status::Afloat) || time >= job.stop) {
            job.to[index] =
                Particle(place, time, particle.steps(), particle.status(), particle.touchedCoast());
            return false;
        }
        traveller = {memberField(job.field, group.slot), Status::Afloat, particle.touchedCoast()};
        moveTo(job.grid, place, motion, lane, traveller);
        if (at(motion.cell.margin, lane) < 0 &&
            isDry(job.grid, traveller.field, ownerOf<even>(job.grid, place))) {
            // The ground has dried under it.
            job.to[index] = Particle(place, time, particle.steps(), Status::Beached, true);
            return false;
        }
        at(motion.time, lane) = time;
        at(motion.longest, lane) = job.longestStep;
        at(motion.steps, lane) = particle.steps();
        if constexpr (diffusing) {
            at(motion.randomKey, lane) = group.randomKey;
            at(motion.particle, lane) = job.batch.first + number;
        }
        return true;
    }

    static DRIFTMAP_LANES Particle alight(Motion& motion, int lane, const Traveller& traveller) {
        return {placeIn(motion.cell, at(motion.x, lane), at(motion.y, lane), lane),
                at(motion.time, lane), at(motion.steps, lane), traveller.status,
                traveller.touchedCoast};
    }

private:
    // All lanes at once.

    struct Sample {
        Real east; ///< mean cells a second, in the direction of the run
        Real north;
        Real inverseAspect;
        Real fastestU; ///< m/s here, in either slice
        Real fastestV;
    };

    static DRIFTMAP_LANES Real valueAt(const Bilinear& field, Real x, Real y) {
        return mulAdd(y, mulAdd(x, field.twist, field.alongY), mulAdd(x, field.alongX, field.at));
    }

    static DRIFTMAP_LANES Real perWidth(const Cell& cell, Real x) {
        return even ? x : x * cell.inverseWidth;
    }

    static DRIFTMAP_LANES Real perHeight(const Cell& cell, Real y) {
        return even ? y : y * cell.inverseHeight;
    }

    static DRIFTMAP_LANES Sample sample(const AdvanceJob& job, const Cell& cell, Real atX, Real atY,
                                        Real time) {
        const Real x = perWidth(cell, atX);
        const Real y = perHeight(cell, atY);
        const Real before = mulAdd(time, Real(job.before.slope), Real(job.before.at));
        const Real after = mulAdd(time, Real(job.after.slope), Real(job.after.at));
        const Real uBefore = valueAt(cell.uBefore, x, y);
        const Real vBefore = valueAt(cell.vBefore, x, y);
        const Real uAfter = valueAt(cell.uAfter, x, y);
        const Real vAfter = valueAt(cell.vAfter, x, y);
        const Real inverseAspect =
            reciprocal(mulAdd(atY, mulAdd(atY, cell.aspectCurve, cell.aspectSlope), cell.aspect));
        return {mulAdd(after, uAfter, before * uBefore) * inverseAspect,
                mulAdd(after, vAfter, before * vBefore), inverseAspect,
                max(abs(uBefore), abs(uAfter)), max(abs(vBefore), abs(vAfter))};
    }

    /// Sets the next stage's position, and says whether it is beyond the cell.
    static DRIFTMAP_LANES Mask aimAt(Motion& motion, Real x, Real y) {
        motion.stageX = x;
        motion.stageY = y;
        return isBeyond(x, even ? Real(1) : motion.cell.width, y,
                        even ? Real(1) : motion.cell.height);
    }

    /// The speed here, plus its change across the cell: the heart of an eddy is slow but turns
    /// fast.
    static DRIFTMAP_LANES Real pace(Real fastest, const Bilinear& before, const Bilinear& after) {
        const Real change =
            (abs(before.alongX) + abs(before.alongY)) + (abs(after.alongX) + abs(after.alongY));
        return mulAdd(Real(0.5F), change, fastest);
    }

    static DRIFTMAP_LANES Mask firstStage(const AdvanceJob& job, Motion& motion) {
        const Cell& cell = motion.cell;
        Origin& origin = motion.origin;
        const Sample here = sample(job, cell, motion.x, motion.y, motion.time);
        origin.i = cell.i;
        origin.j = cell.j;
        origin.x = motion.x;
        origin.y = motion.y;
        origin.time = motion.time;
        origin.margin = cell.margin;
        if constexpr (!even) {
            origin.width = cell.width;
            origin.height = cell.height;
        }
        if constexpr (diffusing)
            origin.inverseAspect = here.inverseAspect;

        const Real fastest =
            max(perWidth(cell, pace(here.fastestU, cell.uBefore, cell.uAfter) * here.inverseAspect),
                perHeight(cell, pace(here.fastestV, cell.vBefore, cell.vAfter)));
        const Real allowed = Real(job.cellsPerStep * job.grid.northMetres) * reciprocal(fastest);
        const Real length = min(max(allowed, Real(job.shortestStep)), motion.longest);
        const Real end = min(origin.time + length, Real(job.end));
        motion.time = select(end <= Real(job.stop), end, origin.time);
        motion.step = motion.time - origin.time;
        motion.firstX = here.east;
        motion.firstY = here.north;
        const Real half = Real(0.5F) * motion.step;
        return aimAt(motion, mulAdd(half, here.east, motion.x), mulAdd(half, here.north, motion.y));
    }

    template <int stage>
    static DRIFTMAP_LANES Mask middleStage(const AdvanceJob& job, Motion& motion) {
        const Sample here = sample(job, motion.cell, motion.stageX, motion.stageY,
                                   mulAdd(Real(0.5F), motion.step, motion.origin.time));
        motion.moveX = stage == 2 ? here.east : motion.moveX + here.east;
        motion.moveY = stage == 2 ? here.north : motion.moveY + here.north;
        const Real lead = stage == 2 ? Real(0.5F) * motion.step : motion.step;
        return aimAt(motion, mulAdd(lead, here.east, motion.x), mulAdd(lead, here.north, motion.y));
    }

    /// A Gaussian displacement of variance 2K * step on each axis, by the Box-Muller transform.
    static DRIFTMAP_LANES void drawKick(const AdvanceJob& job, Motion& motion) {
        Real first;
        Real second;
        const std::uint32_t randomSeed = job.randomSeed;
        forLanes([&](int lane) {
            const RandomKey key{randomSeed, at(motion.randomKey, lane), at(motion.particle, lane)};
            const UniformPair draw = uniformPair(key, Purpose::Diffusion, at(motion.steps, lane));
            at(first, lane) = draw.first;
            at(second, lane) = draw.second;
        });
        constexpr float pi = std::numbers::pi_v<float>;
        const Real reach = Real(job.spread) * sqrt(abs(Real(2) * motion.step * log(first)));
        Real sine;
        Real cosine;
        sinCos(mulAdd(second, Real(2 * pi), Real(-pi)), sine, cosine);
        motion.kickX = reach * cosine * motion.origin.inverseAspect;
        motion.kickY = reach * sine;
    }

    /// Whether an offset from the origin's cell is past the water that is known to surround it.
    static DRIFTMAP_LANES Mask mayMeetLand(const Origin& origin, Real x, Real y) {
        if constexpr (even)
            return max(abs(x - Real(0.5F)), abs(y - Real(0.5F))) > origin.margin + Real(0.5F);
        else
            return max(max(x - origin.width, y - origin.height), Real(0) - min(x, y)) >
                   origin.margin;
    }

    /// Completes the step as if in open water, and says where that may be wrong.
    static DRIFTMAP_LANES Mask lastStage(const AdvanceJob& job, Motion& motion) {
        const Cell& cell = motion.cell;
        const Origin& origin = motion.origin;
        const Sample here = sample(job, cell, motion.stageX, motion.stageY, motion.time);
        const Real sixth = motion.step * Real(1.0F / 6);
        const Real endsX = motion.firstX + here.east;
        const Real endsY = motion.firstY + here.north;
        motion.doubt = motion.step * max(perWidth(cell, abs(endsX - motion.moveX)),
                                         perHeight(cell, abs(endsY - motion.moveY)));
        motion.moveX = sixth * mulAdd(Real(2), motion.moveX, endsX);
        motion.moveY = sixth * mulAdd(Real(2), motion.moveY, endsY);
        motion.x = motion.x + motion.moveX;
        motion.y = motion.y + motion.moveY;
        motion.longest = Real(job.longestStep);
        forLanes([&](int lane) { at(motion.steps, lane) += at(motion.step, lane) > 0 ? 1 : 0; });

        const Real x = origin.x + motion.moveX;
        const Real y = origin.y + motion.moveY;
        const Mask doubtful = either(mayMeetLand(origin, x, y), motion.doubt > Real(job.mostDoubt));
        if constexpr (!diffusing)
            return doubtful;
        motion.x = motion.x + motion.kickX;
        motion.y = motion.y + motion.kickY;
        return either(doubtful, mayMeetLand(origin, x + motion.kickX, y + motion.kickY));
    }

    // One lane at a time.

    template <class Indexed>
    static DRIFTMAP_LANES Place placeIn(Indexed& cell, float x, float y, int lane) {
        return {static_cast<int>(at(cell.i, lane)), static_cast<int>(at(cell.j, lane)), x, y};
    }

    static DRIFTMAP_LANES void fit(Bilinear& field, int lane, const Velocity (&corners)[4],
                                   float Velocity::*part) {
        const float alongX = corners[1].*part - corners[0].*part;
        at(field.at, lane) = corners[0].*part;
        at(field.alongX, lane) = alongX;
        at(field.alongY, lane) = corners[2].*part - corners[0].*part;
        at(field.twist, lane) = (corners[3].*part - corners[2].*part) - alongX;
    }

    static DRIFTMAP_LANES void fit(Cell& cell, int lane, const Corners& corners) {
        fit(cell.uBefore, lane, corners.before, &Velocity::u);
        fit(cell.vBefore, lane, corners.before, &Velocity::v);
        fit(cell.uAfter, lane, corners.after, &Velocity::u);
        fit(cell.vAfter, lane, corners.after, &Velocity::v);
    }

    /// Whether the cell is in the domain, with another cell on each side.
    static DRIFTMAP_LANES bool isInner(const AxisView& axis, int cell) {
        return cell > axis.first && cell < axis.last - 1;
    }

    static DRIFTMAP_LANES bool isInner(const GridView& grid, int i, int j) {
        return isInner(grid.x, i) && isInner(grid.y, j);
    }

    static constexpr float byCoast = -1e30F;

    static DRIFTMAP_LANES float marginOf(const GridView& grid, int i, int j) {
        const float narrowest =
            lesser(lesser(widthOf<even>(grid.x, i - 1), widthOf<even>(grid.x, i + 1)),
                   lesser(widthOf<even>(grid.y, j - 1), widthOf<even>(grid.y, j + 1)));
        return 0.499F * narrowest;
    }

    static DRIFTMAP_LANES void enter(const GridView& grid, MemberField field, int i, int j,
                                     float margin, Cell& cell, int lane) {
        const unsigned south = j * grid.pitch + i;
        const unsigned north = south + grid.pitch;
        const auto pair = [](const Velocity* west, Velocity* corner) {
            corner[0] = fetch(west);
            corner[1] = fetch(west + 1);
        };
        Corners corners;
        pair(field.before + south, corners.before);
        pair(field.before + north, corners.before + 2);
        pair(field.after + south, corners.after);
        pair(field.after + north, corners.after + 2);
        const RowAspect aspect = fetch(grid.aspects + j);
        at(cell.i, lane) = i;
        at(cell.j, lane) = j;
        at(cell.aspect, lane) = aspect.at;
        at(cell.aspectSlope, lane) = aspect.slope;
        at(cell.aspectCurve, lane) = aspect.curve;
        at(cell.margin, lane) = margin;
        if constexpr (!even) {
            at(cell.width, lane) = grid.x.widths[i];
            at(cell.height, lane) = grid.y.widths[j];
            at(cell.inverseWidth, lane) = 1 / grid.x.widths[i];
            at(cell.inverseHeight, lane) = 1 / grid.y.widths[j];
        }
        fit(cell, lane, corners);
        // A twist takes in all four corners, so one test finds land at any of them.
        if (std::isnan(at(cell.uBefore.twist, lane) + at(cell.uAfter.twist, lane))) [[unlikely]] {
            makeFreeSlip(corners);
            fit(cell, lane, corners);
            at(cell.margin, lane) = byCoast;
        }
    }

    static DRIFTMAP_LANES void moveTo(const GridView& grid, Place place, Motion& motion, int lane,
                                      const Traveller& traveller) {
        const float margin =
            isInner(grid, place.i, place.j) ? marginOf(grid, place.i, place.j) : byCoast;
        enter(grid, traveller.field, place.i, place.j, margin, motion.cell, lane);
        at(motion.x, lane) = place.x;
        at(motion.y, lane) = place.y;
    }

    /// Goes cell by cell to the one that holds `offset`, or to the last before the domain's edge.
    /// Returns how far the cell's corner moved.
    static DRIFTMAP_LANES float seek(const AxisView& axis, int& cell, float offset) {
        float shift = 0;
        for (int moves = 0; moves < axis.last; ++moves) {
            if (offset - shift < 0 && (axis.wraps || cell > axis.first)) {
                cell = (cell == 0 ? axis.last : cell) - 1;
                shift -= widthOf<even>(axis, cell);
            } else if (offset - shift > widthOf<even>(axis, cell) &&
                       (axis.wraps || cell + 1 < axis.last)) {
                shift += widthOf<even>(axis, cell);
                cell = cell + 1 == axis.last ? 0 : cell + 1;
            } else {
                break;
            }
        }
        return shift;
    }

    /// Enters the cell that holds the stage, and makes the offsets count from it.
    static DRIFTMAP_LANES void followStage(const GridView& grid, Motion& motion, int lane,
                                           const Traveller& traveller) {
        Place stage = placeIn(motion.cell, at(motion.stageX, lane), at(motion.stageY, lane), lane);
        const int cellsEast = floorToInt(stage.x);
        const int cellsNorth = floorToInt(stage.y);
        auto shiftX = static_cast<float>(cellsEast);
        auto shiftY = static_cast<float>(cellsNorth);
        int i = static_cast<int>(at(motion.cell.i, lane) + cellsEast);
        int j = static_cast<int>(at(motion.cell.j, lane) + cellsNorth);
        float margin = 0;
        if (even && isInner(grid, i, j)) [[likely]] {
            margin = marginOf(grid, i, j);
            stage.x -= shiftX;
            stage.y -= shiftY;
        } else {
            i = stage.i;
            j = stage.j;
            shiftX = seek(grid.x, i, stage.x);
            shiftY = seek(grid.y, j, stage.y);
            margin = isInner(grid, i, j) ? marginOf(grid, i, j) : byCoast;
            // Beyond the domain the flow is taken to be that at its edge.
            stage.x = lesser(greater(stage.x - shiftX, 0), widthOf<even>(grid.x, i));
            stage.y = lesser(greater(stage.y - shiftY, 0), widthOf<even>(grid.y, j));
        }
        at(motion.stageX, lane) = stage.x;
        at(motion.stageY, lane) = stage.y;
        at(motion.x, lane) -= shiftX;
        at(motion.y, lane) -= shiftY;
        enter(grid, traveller.field, i, j, margin, motion.cell, lane);
    }

    /// Redoes the end of a step that ran into very different flow, or may have met land or an edge.
    static DRIFTMAP_LANES void finishWithCare(const AdvanceJob& job, Motion& motion, int lane,
                                              Traveller& traveller) {
        Origin& origin = motion.origin;
        Place place = placeIn(origin, at(origin.x, lane), at(origin.y, lane), lane);
        const float step = at(motion.step, lane);
        if (at(motion.doubt, lane) > job.mostDoubt && step > 2 * job.shortestStep) {
            at(motion.longest, lane) = 0.5F * step;
            at(motion.time, lane) = at(origin.time, lane);
            at(motion.steps, lane) -= 1;
        } else if (step > 0) {
            // Diffusion reflects: were it to slide, it would heap particles against the shore.
            for (int part = 0; part < (diffusing ? 2 : 1); ++part) {
                const AtCoast glancing = part == 0 ? AtCoast::Slide : AtCoast::Reflect;
                const Walk walked =
                    walk<even>(job.grid, traveller.field, place,
                               part == 0 ? at(motion.moveX, lane) : at(motion.kickX, lane),
                               part == 0 ? at(motion.moveY, lane) : at(motion.kickY, lane),
                               job.beaches ? AtCoast::Stop : glancing);
                place = walked.end;
                traveller.touchedCoast |= walked.touchedCoast;
                traveller.status = walked.status;
                if (walked.status != Status::Afloat) {
                    at(motion.step, lane) = 0;
                    break;
                }
            }
        }
        const Place loaded = placeIn(motion.cell, place.x, place.y, lane);
        at(motion.x, lane) = place.x;
        at(motion.y, lane) = place.y;
        if (loaded.i != place.i || loaded.j != place.j)
            moveTo(job.grid, place, motion, lane, traveller);
    }
};

/// Calls run(Step<...>()) with the step that suits the job.
template <class Run>
void withStepFor(const AdvanceJob& job, Run run) {
    if (job.grid.even)
        job.spread > 0 ? run(Step<true, true>()) : run(Step<true, false>());
    else
        job.spread > 0 ? run(Step<false, true>()) : run(Step<false, false>());
}
