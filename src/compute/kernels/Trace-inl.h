// Following a step through the cells that it crosses, for the footprint. See Motion-inl.h on
// including it.

/// A step counts as a straight line at an even speed. Times are whole ticks, so the stays in a cell
/// add up to the same wherever a run pauses.
template <class Kind>
struct Trace {
    static DRIFTMAP_LANES void begin(const AdvanceJob& job, std::uint32_t index, Group group,
                                     Place place, Motion& motion, int lane, Traveller& traveller) {
        const FootprintView& footprint = job.footprint;
        const std::uint32_t number = job.batch.numberAt(index);
        const std::uint32_t groupIndex = index / job.batch.perGroup;
        traveller.visitor = {group.slot, groupIndex * job.batch.perGroup + number,
                             number < footprint.followed ? groupIndex * footprint.followed + number
                                                         : Visitor::notFollowed};
        traveller.enteredTick = tickAt(job, at(motion.time, lane));
        at(motion.owner, lane) = ownerKey(job, motion, lane);
        if constexpr (Kind::deep) {
            traveller.isUnmapped = !job.batch.isMapped(at(motion.dive.z, lane));
            at(motion.dive.mapped, lane) = traveller.isUnmapped ? 0 : 1;
        }
        if (at(motion.steps, lane) == 0 && isMapped(traveller)) {
            const Node owner = ownerOf<Kind::even>(job.grid, place);
            visit(footprint, traveller.visitor, owner, offsetOf(job, owner), traveller.enteredTick);
        }
    }

    static DRIFTMAP_LANES Mask changedOwner(const AdvanceJob& job, Motion& motion) {
        Real changed;
        forLanes([&](int lane) {
            at(changed, lane) = ownerKey(job, motion, lane) != at(motion.owner, lane) ? 1.0F : 0.0F;
            if constexpr (Kind::deep)
                at(changed, lane) +=
                    fabsf((job.batch.isMapped(at(motion.dive.z, lane)) ? 1.0F : 0.0F) -
                          at(motion.dive.mapped, lane));
        });
        return changed > Real(0);
    }

    /// Leaves the particle waiting, with nothing added, if its table needs more room first.
    static DRIFTMAP_LANES void follow(const AdvanceJob& job, Motion& motion, int lane,
                                      Traveller& traveller) {
        if (!Kind::openWater && traveller.status == Status::Waiting)
            return;
        if (isCrowded(job.footprint, traveller.visitor)) [[unlikely]] {
            raiseAtomically(job.waiting->isCrowded, 1);
            traveller.status = Status::Waiting;
            at(motion.time, lane) = job.stop;
            return;
        }
        const Place from = Cells<Kind>::placeIn(job, motion.origin, motion.origin, lane);
        const Place to = Cells<Kind>::placeIn(job, motion.cell, motion, lane);
        const std::uint32_t lastKey = ownerKey(job, motion, lane);
        Node node = nodeOf(at(motion.owner, lane));
        at(motion.owner, lane) = lastKey;
        Crossings east(job.grid.x, node.i, nodeOf(lastKey).i, from.i, from.x, to.i, to.x);
        Crossings north(job.grid.y, node.j, nodeOf(lastKey).j, from.j, from.y, to.j, to.y);
        const float began = at(motion.origin.time, lane);
        const float length = endOfStep(motion, lane, traveller) - began;
        std::uint32_t resident = offsetOf(job, wrapped(job, node));
        Node residentNode = wrapped(job, node);
        float rangeShare = shareToDepthRange(job, motion, lane, traveller);
        const auto passDepthsBy = [&](float share) {
            if (!Kind::deep || rangeShare > share)
                return;
            traveller.enteredTick +=
                stay(job, resident, traveller, fmaf(rangeShare, length, began));
            traveller.isUnmapped = !traveller.isUnmapped;
            at(motion.dive.mapped, lane) = traveller.isUnmapped ? 0 : 1;
            rangeShare = 2;
            if (isMapped(traveller))
                visit(job.footprint, traveller.visitor, residentNode, resident,
                      traveller.enteredTick);
        };
        while (east.left + north.left > 0) {
            const bool isEastward = north.left == 0 || (east.left > 0 && east.next <= north.next);
            const float share = isEastward ? east.cross(node.i) : north.cross(node.j);
            node = wrapped(job, node);
            // A step that slid along a coast may cut the corner of it.
            if ((!Kind::openWater || Kind::staggered) && east.left + north.left > 0 &&
                isOffWater(job, node, motion, lane, traveller))
                continue;
            passDepthsBy(share);
            traveller.enteredTick += stay(job, resident, traveller, fmaf(share, length, began));
            resident = offsetOf(job, node);
            residentNode = node;
            if (isMapped(traveller))
                visit(job.footprint, traveller.visitor, node, resident, traveller.enteredTick);
        }
        passDepthsBy(1);
    }

    static DRIFTMAP_LANES void end(const AdvanceJob& job, Motion& motion, int lane,
                                   const Traveller& traveller, float time) {
        stay(job, offsetOf(job, wrapped(job, nodeOf(at(motion.owner, lane)))), traveller, time);
    }

    static DRIFTMAP_LANES float endOfStep(Motion& motion, int lane, const Traveller& traveller) {
        return Kind::openWater || traveller.status == Status::Afloat ? at(motion.time, lane)
                                                                     : traveller.stoppedAt;
    }

    /// In mean cells, along the axis on which it is greater.
    static DRIFTMAP_LANES float distance(const GridView& grid, Place from, Place to) {
        const auto along = [](const AxisView& axis, int first, float start, int last, float end) {
            return fabsf(shortWay(axis, last - first) *
                             widthOf<Kind::even>(axis, first < last ? first : last) +
                         end - start);
        };
        return greater(along(grid.x, from.i, from.x, to.i, to.x),
                       along(grid.y, from.j, from.y, to.j, to.y));
    }

private:
    /// The faces between owners that a step meets along one axis.
    struct Crossings {
        DRIFTMAP_LANES Crossings(const AxisView& axis, int owner, int lastOwner, int cell,
                                 float offset, int lastCell, float lastOffset) {
            const int owners = shortWay(axis, lastOwner - owner);
            const float start = offset / widthOf<Kind::even>(axis, cell);
            const float move = static_cast<float>(shortWay(axis, lastCell - cell)) +
                               (lastOffset / widthOf<Kind::even>(axis, lastCell) - start);
            const float within =
                start + (axis.staggered ? 0 : 0.5F) - static_cast<float>(owner - cell);
            direction = owners < 0 ? -1 : 1;
            left = owners * direction;
            between = 1 / greater(fabsf(move), 1e-9F);
            next = (owners < 0 ? within : 1 - within) * between;
        }

        /// Returns the share of the step at which it happens.
        DRIFTMAP_LANES float cross(int& owner) {
            const float share = lesser(greater(next, 0), 1);
            owner += direction;
            next += between;
            --left;
            return share;
        }

        int direction;
        int left;
        float between;
        float next;
    };

    static DRIFTMAP_LANES bool isMapped(const Traveller& traveller) {
        return !Kind::deep || !traveller.isUnmapped;
    }

    /// The share of the step at which it enters or leaves the maps' depths; over 1 if it does not.
    static DRIFTMAP_LANES float shareToDepthRange(const AdvanceJob& job, Motion& motion, int lane,
                                                  const Traveller& traveller) {
        if (!Kind::deep || job.batch.isMapped(at(motion.dive.z, lane)) == isMapped(traveller))
            return 2;
        const float from = at(motion.dive.originZ, lane);
        const float to = at(motion.dive.z, lane);
        const float bound =
            lesser(from, to) < job.batch.shallowest ? job.batch.shallowest : job.batch.deepest;
        return lesser(greater((bound - from) / (to - from), 0), 1);
    }

    static DRIFTMAP_LANES int shortWay(const AxisView& axis, int apart) {
        if (Kind::openWater || !axis.wraps)
            return apart;
        return apart +
               (2 * apart > axis.last ? -axis.last : (2 * apart < -axis.last ? axis.last : 0));
    }

    static DRIFTMAP_LANES Node wrapped(const AdvanceJob& job, Node node) {
        const int columns = job.grid.columns;
        return {node.i >= columns ? node.i - columns : (node.i < 0 ? node.i + columns : node.i),
                node.j};
    }

    static DRIFTMAP_LANES bool isOffWater(const AdvanceJob& job, Node node, Motion& motion,
                                          int lane, const Traveller& traveller) {
        const Node first = Cells<Kind>::corner(job);
        const MemberField field =
            Kind::deep ? traveller.field.onSheet(
                             job.field, static_cast<int>(at(motion.dive.layer.index, lane)))
                       : traveller.field;
        return !job.field.box.contains(node) ||
               isDry(field.at(job.field, {node.i - first.i, node.j - first.j}));
    }

    /// May be of the repeated node at the end of a wrapping axis.
    static DRIFTMAP_LANES std::uint32_t ownerKey(const AdvanceJob& job, Motion& motion, int lane) {
        const Place place = Cells<Kind>::placeIn(job, motion.cell, motion, lane);
        const float half = (Kind::openWater ? Kind::staggered : job.grid.x.staggered) ? 2 : 0.5F;
        return keyOf(
            {place.i + (place.x >= half * (Kind::even ? 1 : at(motion.cell.width, lane)) ? 1 : 0),
             place.j +
                 (place.y >= half * (Kind::even ? 1 : at(motion.cell.height, lane)) ? 1 : 0)});
    }

    static DRIFTMAP_LANES std::uint32_t offsetOf(const AdvanceJob& job, Node node) {
        return node.j * job.grid.columns + node.i;
    }

    static DRIFTMAP_LANES std::uint32_t tickAt(const AdvanceJob& job, float seconds) {
        return static_cast<int>(seconds * job.footprint.ticksPerSecond);
    }

    /// Adds the ticks spent at a node until a time, and returns them.
    static DRIFTMAP_LANES std::uint32_t stay(const AdvanceJob& job, std::uint32_t offset,
                                             const Traveller& traveller, float until) {
        const std::uint32_t tick = tickAt(job, until);
        if (tick <= traveller.enteredTick)
            return 0;
        if (isMapped(traveller))
            addAtomically<unsigned long long>(
                job.footprint.residence[copyToUse(job) * job.footprint.nodeCount + offset],
                tick - traveller.enteredTick);
        return tick - traveller.enteredTick;
    }
};
