// The mathematics of a step, on all lanes at once: interpolation, RK4, its length, and diffusion.
//
// The -inl.h files here are compiled once for CUDA and once for each SIMD target,
// so they have no include guards. Include Column.h, Forcing.h, Random.h and Visits.h first, then
// Step-inl.h inside a namespace that defines:
//   Real, Whole, Mask   a float, a std::uint32_t and a bool for each of `laneCount` lanes
//   at(lanes, lane)     a reference to one lane; and forLanes(f), which calls f for each
//   mulAdd, abs, min, max, saturate, reciprocal, sqrt, log, sinCos, select, either, isBeyond,
//   isNotWithin fetch(pointer), floorOf(float), copyToUse(job), and the arithmetic and comparison
//   operators DRIFTMAP_LANES      the attributes of an inline function

/// What is known when a step is compiled.
template <bool isEven, bool isDiffusing, bool isOpenWater = false, bool isStaggered = false,
          bool isChoosing = false, bool isForced = false, bool isTracing = false,
          bool isDeep = false, bool isOnTerrain = false>
struct Variant {
    static constexpr bool even = isEven;
    static constexpr bool diffusing = isDiffusing;
    /// Takes only the steps that meet no land, edge or steep metric, and leaves the particle
    /// waiting at any other. Those it does take are the same to the bit as without this.
    static constexpr bool openWater = isOpenWater;
    static constexpr bool staggered = isStaggered; ///< for open water only
    static constexpr bool deep = isDeep;
    static constexpr bool hasExtras = isForced || isTracing || isOnTerrain;

    // In open water these are fixed; otherwise the job says.
    static DRIFTMAP_LANES bool choosesStep(const AdvanceJob& job) {
        return openWater && !deep ? isChoosing : job.choosesStep;
    }
    static DRIFTMAP_LANES bool forced(const AdvanceJob& job) {
        return openWater ? isForced : job.forcing.count > 0;
    }
    static DRIFTMAP_LANES bool followsTerrain(const AdvanceJob& job) {
        return openWater ? isOnTerrain : job.grid.z.followsTerrain;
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

/// A cell's flow at one time. All but the first two are for 3D.
struct Patch {
    Bilinear u;
    Bilinear v;
    Bilinear w;
    Bilinear uBelow;
    Bilinear vBelow;
    Bilinear wBelow;
};

struct Sinking {
    Real value;
    Real change;
};

/// What a cell has in 3D, besides its corners on the upper sheet.
struct Layer {
    Whole index;
    Corner below[4];
    Sinking sinking[8]; ///< on the upper sheet, and then on the lower
    Bilinear top;       ///< only `at` is set, unless the sheets follow the terrain
    Bilinear bottom;
    Real inverseThickness; ///< unless they do
};

/// The vertical part of a Motion.
struct Dive {
    Layer layer;
    Whole originLayer;
    Real originZ;
    Real z;
    Real stageZ;
    Real firstZ;
    Real sumZ;
    Real kickZ;
    Real mapped; ///< 1 or 0, as far as it has been traced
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
    Dive dive;
};

/// Each stage sets the position for the next, and says in which lanes that is beyond the cell.
template <class Kind>
struct Stages {
    static DRIFTMAP_LANES Patch patchAt(const AdvanceJob& job, const Motion& motion,
                                        const Real& time) {
        const Real weight = mulAdd(time, Real(job.weightSlope), Real(job.weightAt));
        const auto fit = [&](const auto* corners, auto value, auto change) {
            const auto now = [&](int corner) {
                return mulAdd(weight, corners[corner].*change, corners[corner].*value);
            };
            const Real southWest = now(0);
            const Real northWest = now(2);
            const Real alongX = now(1) - southWest;
            return Bilinear{southWest, alongX, northWest - southWest,
                            (now(3) - northWest) - alongX};
        };
        const auto east = [&](const Corner* corners) {
            return fit(corners, &Corner::u, &Corner::uChange);
        };
        const auto north = [&](const Corner* corners) {
            return fit(corners, &Corner::v, &Corner::vChange);
        };
        const auto down = [&](const Sinking* corners) {
            return fit(corners, &Sinking::value, &Sinking::change);
        };
        const Layer& layer = motion.dive.layer;
        if constexpr (Kind::deep)
            return {east(motion.cell.corners), north(motion.cell.corners), down(layer.sinking),
                    east(layer.below),         north(layer.below),         down(layer.sinking + 4)};
        else
            return {east(motion.cell.corners), north(motion.cell.corners), {}, {}, {}, {}};
    }

    /// NaN if the cell has land, in open water.
    static DRIFTMAP_LANES Real landIn(const Patch& patch) {
        const auto of = [](const Bilinear& u, const Bilinear& v) {
            return Kind::staggered ? u.twist + v.twist : u.twist;
        };
        return Kind::deep ? of(patch.u, patch.v) + of(patch.uBelow, patch.vBelow)
                          : of(patch.u, patch.v);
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

        const Sample here = sample(job, motion, patch, motion.x, motion.y, motion.dive.z);
        Real length = Kind::openWater ? Real(job.longestStep) : motion.longest;
        if (Kind::choosesStep(job))
            length = min(max(Real(job.cellsPerStep) * reciprocal(paceOf(job, motion, patch, here)),
                             Real(job.shortestStep)),
                         length);
        const Real end = min(origin.time + length, Real(job.end));
        // In open water it is cheaper to take a step that passes the stop, and then undo it.
        motion.time = Kind::openWater ? end : select(end <= Real(job.stop), end, origin.time);
        motion.step = motion.time - origin.time;
        motion.firstX = here.east;
        motion.firstY = here.north;
        if constexpr (Kind::deep) {
            motion.dive.originLayer = motion.dive.layer.index;
            motion.dive.originZ = motion.dive.z;
            motion.dive.firstZ = here.down;
        }
        return aim(job, motion, Real(0.5F) * motion.step, here);
    }

    static DRIFTMAP_LANES Mask second(const AdvanceJob& job, Motion& motion, const Patch& patch) {
        const Sample here = sampleStage(job, motion, patch);
        motion.sumX = here.east;
        motion.sumY = here.north;
        if constexpr (Kind::deep)
            motion.dive.sumZ = here.down;
        return aim(job, motion, Real(0.5F) * motion.step, here);
    }

    static DRIFTMAP_LANES Mask third(const AdvanceJob& job, Motion& motion, const Patch& patch) {
        const Sample here = sampleStage(job, motion, patch);
        motion.sumX = motion.sumX + here.east;
        motion.sumY = motion.sumY + here.north;
        if constexpr (Kind::deep)
            motion.dive.sumZ = motion.dive.sumZ + here.down;
        return aim(job, motion, motion.step, here);
    }

    /// Completes the step as if in open water.
    static DRIFTMAP_LANES Mask fourth(const AdvanceJob& job, Motion& motion, const Patch& patch) {
        const Cell& cell = motion.cell;
        const Sample here = sampleStage(job, motion, patch);
        const Real sixth = motion.step * Real(1.0F / 6);
        const Real endsX = motion.firstX + here.east;
        const Real endsY = motion.firstY + here.north;
        motion.doubt = motion.step * max(perWidth(cell, abs(endsX - motion.sumX)),
                                         perHeight(cell, abs(endsY - motion.sumY)));
        motion.sumX = mulAdd(Real(2), motion.sumX, endsX);
        motion.sumY = mulAdd(Real(2), motion.sumY, endsY);
        motion.x = mulAdd(sixth, motion.sumX, Kind::diffusing ? motion.x + motion.kickX : motion.x);
        motion.y = mulAdd(sixth, motion.sumY, Kind::diffusing ? motion.y + motion.kickY : motion.y);
        if constexpr (Kind::deep) {
            Dive& dive = motion.dive;
            const Real endsZ = dive.firstZ + here.down;
            motion.doubt =
                max(motion.doubt, motion.step * here.inverseThickness * abs(endsZ - dive.sumZ));
            dive.sumZ = mulAdd(Real(2), dive.sumZ, endsZ);
            dive.z = max(mulAdd(sixth, dive.sumZ, dive.z), Real(job.grid.z.top));
            if constexpr (Kind::diffusing) // which the surface reflects
                dive.z = max(dive.z + dive.kickZ, Real(2 * job.grid.z.top) - (dive.z + dive.kickZ));
            dive.stageZ = dive.z;
        }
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

    /// A displacement of variance 2K * step on each axis: Gaussian, by the Box-Muller transform,
    /// and in the vertical uniform. `corner` is the node that the origin's indices count from.
    static DRIFTMAP_LANES void drawKick(const AdvanceJob& job, Motion& motion, Node corner) {
        Real first;
        Real second;
        const std::uint32_t randomSeed = job.randomSeed;
        forLanes([&](int lane) {
            const RandomKey key{randomSeed, at(motion.randomKey, lane), at(motion.particle, lane)};
            const UniformPair draw = uniformPair(key, Purpose::Diffusion, at(motion.steps, lane));
            at(first, lane) = draw.first;
            at(second, lane) = draw.second;
            if constexpr (Kind::deep)
                at(motion.dive.kickZ, lane) = draw.spare - 0.5F;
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
        if constexpr (Kind::deep)
            motion.dive.kickZ =
                Real(job.verticalSpread) * sqrt(Real(12) * motion.step) * motion.dive.kickZ;
    }

private:
    /// Mean cells a second; and in 3D, depth a second.
    struct Sample {
        Real east;
        Real north;
        Real down;
        Real inverseThickness;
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

    static DRIFTMAP_LANES Real valueOf(const Bilinear& field, const Real& x, const Real& y) {
        return mulAdd(y, mulAdd(x, field.twist, field.alongY), mulAdd(x, field.alongX, field.at));
    }

    static DRIFTMAP_LANES Sample sample(const AdvanceJob& job, const Motion& motion,
                                        const Patch& patch, const Real& atX, const Real& atY,
                                        const Real& atZ) {
        const Cell& cell = motion.cell;
        const Real x = perWidth(cell, atX);
        const Real y = perHeight(cell, atY);
        if constexpr (!Kind::deep)
            return {overAspect(cell, atY, valueOf(patch.u, x, y)), valueOf(patch.v, x, y), {}, {}};

        const Layer& layer = motion.dive.layer;
        Real top = layer.top.at;
        Real inverseThickness = layer.inverseThickness;
        if (Kind::followsTerrain(job)) {
            top = valueOf(layer.top, x, y);
            inverseThickness = reciprocal(max(valueOf(layer.bottom, x, y) - top, Real(1e-6F)));
        }
        const Real z = saturate((atZ - top) * inverseThickness);
        const auto between = [&](const Bilinear& over, const Bilinear& under) {
            const Real upper = valueOf(over, x, y);
            return mulAdd(z, valueOf(under, x, y) - upper, upper);
        };
        return {overAspect(cell, atY, between(patch.u, patch.uBelow)),
                between(patch.v, patch.vBelow), between(patch.w, patch.wBelow) + Real(job.sinking),
                inverseThickness};
    }

    static DRIFTMAP_LANES Sample sampleStage(const AdvanceJob& job, const Motion& motion,
                                             const Patch& patch) {
        return sample(job, motion, patch, motion.stageX, motion.stageY, motion.dive.stageZ);
    }

    /// The speed plus its change across the cell: an eddy's heart is slow but turns fast.
    static DRIFTMAP_LANES Real paceOf(const AdvanceJob& job, const Motion& motion,
                                      const Patch& patch, const Sample& here) {
        const Cell& cell = motion.cell;
        const auto changeOf = [](const Bilinear& over, const Bilinear& under) {
            const auto of = [](const Bilinear& sheet) {
                return abs(sheet.alongX) + abs(sheet.alongY);
            };
            return Kind::deep ? max(of(over), of(under)) : of(over);
        };
        const Real pace =
            max(perWidth(cell, abs(here.east) +
                                   overAspect(cell, motion.y, changeOf(patch.u, patch.uBelow))),
                perHeight(cell, abs(here.north) + changeOf(patch.v, patch.vBelow)));
        if constexpr (Kind::deep) {
            // What the surface holds back does not move.
            const Real down =
                select(motion.dive.z <= Real(job.grid.z.top), here.down, abs(here.down));
            return max(pace, down * here.inverseThickness);
        } else {
            return pace;
        }
    }

    static DRIFTMAP_LANES Mask leavesLayer(const AdvanceJob& job, const Motion& motion,
                                           const Real& x, const Real& y) {
        const Layer& layer = motion.dive.layer;
        const Real& z = motion.dive.stageZ;
        if (!Kind::followsTerrain(job))
            return either(layer.top.at > z, z > layer.bottom.at);
        const Real alongX = perWidth(motion.cell, x);
        const Real alongY = perHeight(motion.cell, y);
        return either(valueOf(layer.top, alongX, alongY) > z,
                      z > valueOf(layer.bottom, alongX, alongY));
    }

    static DRIFTMAP_LANES Mask aimAt(const AdvanceJob& job, Motion& motion, const Real& x,
                                     const Real& y) {
        motion.stageX = x;
        motion.stageY = y;
        const Cell& cell = motion.cell;
        Mask leaves =
            isBeyond(x, Kind::even ? Real(1) : cell.width, y, Kind::even ? Real(1) : cell.height);
        if constexpr (Kind::deep)
            leaves = either(leaves, leavesLayer(job, motion, x, y));
        if (!Kind::splitsCells(job))
            return leaves;
        const Real split(static_cast<float>(job.forcing.split));
        const Real almostOne(1 - 0x1p-24F); // so that the position alone decides the part
        return either(leaves, isBeyond(perWidth(cell, x) * split - cell.partX, almostOne,
                                       perHeight(cell, y) * split - cell.partY, almostOne));
    }

    static DRIFTMAP_LANES Mask aim(const AdvanceJob& job, Motion& motion, const Real& lead,
                                   const Sample& velocity) {
        if constexpr (Kind::deep)
            motion.dive.stageZ =
                max(mulAdd(lead, velocity.down, motion.dive.z), Real(job.grid.z.top));
        return aimAt(job, motion, mulAdd(lead, velocity.east, motion.x),
                     mulAdd(lead, velocity.north, motion.y));
    }
};
