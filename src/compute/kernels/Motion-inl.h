// The mathematics of a step, on all lanes at once: interpolation, RK4, its length, and diffusion.
//
// The -inl.h files here are compiled once for CUDA and once for each SIMD target,
// so they have no include guards. Include Forcing.h, Random.h and Visits.h first, then Step-inl.h
// inside a namespace that defines:
//   Real, Whole, Mask   a float, a std::uint32_t and a bool for each of `laneCount` lanes
//   at(lanes, lane)     a reference to one lane; and forLanes(f), which calls f for each
//   mulAdd, abs, min, max, reciprocal, sqrt, log, sinCos, select, either, isBeyond, isNotWithin
//   fetch(pointer), floorOf(float), copyToUse(job), and the arithmetic and comparison operators
//   DRIFTMAP_LANES      the attributes of an inline function

/// What is known when a step is compiled.
template <bool isEven, bool isDiffusing, bool isOpenWater = false, bool isStaggered = false,
          bool isChoosing = false, bool isForced = false, bool isTracing = false>
struct Variant {
    static constexpr bool even = isEven;
    static constexpr bool diffusing = isDiffusing;
    /// Takes only the steps that meet no land, edge or steep metric, and leaves the particle
    /// waiting at any other. Those it does take are the same to the bit as without this.
    static constexpr bool openWater = isOpenWater;
    static constexpr bool staggered = isStaggered; ///< for open water only
    static constexpr bool hasExtras = isForced || isTracing;

    // In open water these are fixed; otherwise the job says.
    static DRIFTMAP_LANES bool choosesStep(const AdvanceJob& job) {
        return openWater ? isChoosing : job.choosesStep;
    }
    static DRIFTMAP_LANES bool forced(const AdvanceJob& job) {
        return openWater ? isForced : job.forcing.count > 0;
    }
    static DRIFTMAP_LANES bool splitsCells(const AdvanceJob& job) {
        return !openWater && job.forcing.split > 1;
    }
    static DRIFTMAP_LANES bool traces(const AdvanceJob& job) {
        return openWater ? isTracing : job.footprint.residence != nullptr;
    }
};

struct Corner {
    Real u;
    Real v;
    Real uChange;
    Real vChange;
};

/// A particle keeps the cell that it is in, and loads another only on leaving it.
struct Cell {
    Whole i;
    Whole j;
    Corner corners[4];
    Real aspect; ///< see RowAspect; 1, 0 and 0 where the corners already allow for it
    Real aspectSlope;
    Real aspectCurve;
    Real safeMove; ///< how far a move from or to here is sure to be in water; negative by a coast
    Real partX;    ///< where a forcing splits cells, the part for which the corners hold
    Real partY;
    Real width; ///< this and the rest are set on uneven grids only
    Real height;
    Real inverseWidth;
    Real inverseHeight;
};

/// at + x * alongX + y * (alongY + x * twist), for fractions x and y of a cell.
struct Bilinear {
    Real at;
    Real alongX;
    Real alongY;
    Real twist;
};

/// A cell's flow at one time.
struct Patch {
    Bilinear u;
    Bilinear v;
};

/// Where the step began, in the cell that it began in.
struct Origin {
    Whole i;
    Whole j;
    Real x;
    Real y;
    Real time;
    Real safeMove;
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
    Real sumX; ///< of the middle stages, and in the end of all four by their weights
    Real sumY;
    Real kickX; ///< the displacement by diffusion
    Real kickY;
    Real time;    ///< at the step's end
    Real step;    ///< seconds; zero if no step fits before the job's stop
    Real longest; ///< the job's, or less while a step is tried again
    Real doubt;   ///< twice the cells between the trapezoidal and the midpoint rule
    Whole steps;  ///< those of no length included
    Whole randomKey;
    Whole particle;
    Whole owner; ///< as far as it has been traced; see keyOf
};

/// Each stage sets the position for the next, and says in which lanes that is beyond the cell.
template <class Kind>
struct Stages {
    static DRIFTMAP_LANES Patch patchAt(const AdvanceJob& job, const Cell& cell, const Real& time) {
        const Real weight = mulAdd(time, Real(job.weightSlope), Real(job.weightAt));
        const auto fit = [&](Real Corner::*value, Real Corner::*change) {
            const auto now = [&](int corner) {
                return mulAdd(weight, cell.corners[corner].*change, cell.corners[corner].*value);
            };
            const Real southWest = now(0);
            const Real northWest = now(2);
            const Real alongX = now(1) - southWest;
            return Bilinear{southWest, alongX, northWest - southWest,
                            (now(3) - northWest) - alongX};
        };
        return {fit(&Corner::u, &Corner::uChange), fit(&Corner::v, &Corner::vChange)};
    }

    static DRIFTMAP_LANES Real middleTime(const Motion& motion) {
        return mulAdd(Real(0.5F), motion.step, motion.origin.time);
    }

    static DRIFTMAP_LANES Mask first(const AdvanceJob& job, Motion& motion, const Patch& patch) {
        const Cell& cell = motion.cell;
        Origin& origin = motion.origin;
        origin.i = cell.i;
        origin.j = cell.j;
        origin.x = motion.x;
        origin.y = motion.y;
        origin.time = motion.time;
        if constexpr (!Kind::openWater)
            origin.safeMove = cell.safeMove;

        const Sample here = sample(cell, patch, motion.x, motion.y);
        Real length = Kind::openWater ? Real(job.longestStep) : motion.longest;
        if (Kind::choosesStep(job)) {
            // The speed plus its change across the cell: an eddy's heart is slow but turns fast.
            const Real changeU =
                overAspect(cell, motion.y, abs(patch.u.alongX) + abs(patch.u.alongY));
            const Real changeV = abs(patch.v.alongX) + abs(patch.v.alongY);
            const Real pace = max(perWidth(cell, abs(here.east) + changeU),
                                  perHeight(cell, abs(here.north) + changeV));
            length =
                min(max(Real(job.cellsPerStep) * reciprocal(pace), Real(job.shortestStep)), length);
        }
        const Real end = min(origin.time + length, Real(job.end));
        // In open water it is cheaper to take a step that passes the stop, and then undo it.
        motion.time = Kind::openWater ? end : select(end <= Real(job.stop), end, origin.time);
        motion.step = motion.time - origin.time;
        motion.firstX = here.east;
        motion.firstY = here.north;
        return aim(job, motion, Real(0.5F) * motion.step, here);
    }

    static DRIFTMAP_LANES Mask second(const AdvanceJob& job, Motion& motion, const Patch& patch) {
        const Sample here = sample(motion.cell, patch, motion.stageX, motion.stageY);
        motion.sumX = here.east;
        motion.sumY = here.north;
        return aim(job, motion, Real(0.5F) * motion.step, here);
    }

    static DRIFTMAP_LANES Mask third(const AdvanceJob& job, Motion& motion, const Patch& patch) {
        const Sample here = sample(motion.cell, patch, motion.stageX, motion.stageY);
        motion.sumX = motion.sumX + here.east;
        motion.sumY = motion.sumY + here.north;
        return aim(job, motion, motion.step, here);
    }

    /// Completes the step as if in open water.
    static DRIFTMAP_LANES Mask fourth(const AdvanceJob& job, Motion& motion, const Patch& patch) {
        const Cell& cell = motion.cell;
        const Sample here = sample(cell, patch, motion.stageX, motion.stageY);
        const Real sixth = motion.step * Real(1.0F / 6);
        const Real endsX = motion.firstX + here.east;
        const Real endsY = motion.firstY + here.north;
        motion.doubt = motion.step * max(perWidth(cell, abs(endsX - motion.sumX)),
                                         perHeight(cell, abs(endsY - motion.sumY)));
        motion.sumX = mulAdd(Real(2), motion.sumX, endsX);
        motion.sumY = mulAdd(Real(2), motion.sumY, endsY);
        motion.x = mulAdd(sixth, motion.sumX, Kind::diffusing ? motion.x + motion.kickX : motion.x);
        motion.y = mulAdd(sixth, motion.sumY, Kind::diffusing ? motion.y + motion.kickY : motion.y);
        motion.longest = Real(job.longestStep);
        forLanes([&](int lane) { ++at(motion.steps, lane); });
        return aimAt(job, motion, motion.x, motion.y);
    }

    /// Whether the step, now in its last cell, may be inaccurate or may have met land. Every point
    /// of a move of under one cell is within half a cell of one end, and the corners there own
    /// that.
    static DRIFTMAP_LANES Mask needsCare(const AdvanceJob& job, const Motion& motion) {
        const Real sixth = motion.step * Real(1.0F / 6);
        const Real move = Kind::diffusing ? max(mulAdd(sixth, abs(motion.sumX), abs(motion.kickX)),
                                                mulAdd(sixth, abs(motion.sumY), abs(motion.kickY)))
                                          : sixth * max(abs(motion.sumX), abs(motion.sumY));
        const Real safe = Kind::openWater ? Real(safeMoveOn(job.grid))
                                          : min(motion.origin.safeMove, motion.cell.safeMove);
        return either(isNotWithin(motion.doubt, Real(job.mostDoubt)), isNotWithin(move, safe));
    }

    static DRIFTMAP_LANES float safeMoveOn(const GridView& grid) {
        return 0.999F * (Kind::even ? 1 : grid.narrowest);
    }

    /// A Gaussian displacement of variance 2K * step on each axis, by the Box-Muller transform.
    /// `corner` is the node that the origin's indices count from.
    static DRIFTMAP_LANES void drawKick(const AdvanceJob& job, Motion& motion, Node corner) {
        Real first;
        Real second;
        const std::uint32_t randomSeed = job.randomSeed;
        forLanes([&](int lane) {
            const RandomKey key{randomSeed, at(motion.randomKey, lane), at(motion.particle, lane)};
            const UniformPair draw = uniformPair(key, Purpose::Diffusion, at(motion.steps, lane));
            at(first, lane) = draw.first;
            at(second, lane) = draw.second;
        });
        forLanes([&](int lane) {
            const CellsPerMetre scale =
                job.grid.scales[(at(motion.origin.i, lane) + corner.i) * job.grid.scaleStrideI +
                                (at(motion.origin.j, lane) + corner.j) * job.grid.scaleStrideJ];
            at(motion.kickX, lane) = scale.x;
            at(motion.kickY, lane) = scale.y;
        });
        constexpr float pi = std::numbers::pi_v<float>;
        const Real metres = Real(job.spread) * sqrt(abs(Real(2) * motion.step * log(first)));
        Real sine;
        Real cosine;
        sinCos(mulAdd(second, Real(2 * pi), Real(-pi)), sine, cosine);
        motion.kickX = metres * cosine * motion.kickX;
        motion.kickY = metres * sine * motion.kickY;
    }

private:
    /// Mean cells a second.
    struct Sample {
        Real east;
        Real north;
    };

    static DRIFTMAP_LANES Real perWidth(const Cell& cell, const Real& x) {
        return Kind::even ? x : x * cell.inverseWidth;
    }
    static DRIFTMAP_LANES Real perHeight(const Cell& cell, const Real& y) {
        return Kind::even ? y : y * cell.inverseHeight;
    }

    static DRIFTMAP_LANES Real overAspect(const Cell& cell, const Real& y, const Real& u) {
        if constexpr (Kind::openWater)
            return u;
        else
            return u * reciprocal(
                           mulAdd(y, mulAdd(y, cell.aspectCurve, cell.aspectSlope), cell.aspect));
    }

    static DRIFTMAP_LANES Sample sample(const Cell& cell, const Patch& patch, const Real& atX,
                                        const Real& atY) {
        const Real x = perWidth(cell, atX);
        const Real y = perHeight(cell, atY);
        const auto valueOf = [&](const Bilinear& field) {
            return mulAdd(y, mulAdd(x, field.twist, field.alongY),
                          mulAdd(x, field.alongX, field.at));
        };
        return {overAspect(cell, atY, valueOf(patch.u)), valueOf(patch.v)};
    }

    static DRIFTMAP_LANES Mask aimAt(const AdvanceJob& job, Motion& motion, const Real& x,
                                     const Real& y) {
        motion.stageX = x;
        motion.stageY = y;
        const Cell& cell = motion.cell;
        const Mask leaves =
            isBeyond(x, Kind::even ? Real(1) : cell.width, y, Kind::even ? Real(1) : cell.height);
        if (!Kind::splitsCells(job))
            return leaves;
        const Real split(static_cast<float>(job.forcing.split));
        const Real almostOne(1 - 0x1p-24F); // so that the position alone decides the part
        return either(leaves, isBeyond(perWidth(cell, x) * split - cell.partX, almostOne,
                                       perHeight(cell, y) * split - cell.partY, almostOne));
    }

    static DRIFTMAP_LANES Mask aim(const AdvanceJob& job, Motion& motion, const Real& lead,
                                   const Sample& velocity) {
        return aimAt(job, motion, mulAdd(lead, velocity.east, motion.x),
                     mulAdd(lead, velocity.north, motion.y));
    }
};
