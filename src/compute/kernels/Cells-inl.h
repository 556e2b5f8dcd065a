// Entering a cell, one lane at a time. This is the one place for land, the metric, stagger,
// wrapping and data that are not loaded, so open water pays for none of them. See Motion-inl.h on
// including it.

/// What one-lane code alone knows of a particle in flight.
struct Traveller {
    MemberField field;
    Status status;
    bool touchedCoast;
    std::uint32_t slot = 0; ///< of the member that moves it now
    Visitor visitor = {};
    std::uint32_t enteredTick = 0; ///< into its owner, within the span
    bool isUnmapped = false;       ///< by its depth, as far as it has been traced
    float stoppedAt = 0;           ///< seconds, once it is beached or has left
};

template <class Kind>
struct Cells {
    /// The cells that a step may enter. In open water, a Cell's indices count from its corner.
    static DRIFTMAP_LANES Box usable(const AdvanceJob& job) {
        const Box& nodes = job.field.box;
        return Kind::openWater ? job.field.plainCells
                               : Box{nodes.i, nodes.j, nodes.columns - 1, nodes.rows - 1};
    }

    static DRIFTMAP_LANES Node corner(const AdvanceJob& job) {
        return Kind::openWater ? Node{usable(job).i, usable(job).j} : Node{0, 0};
    }

    static DRIFTMAP_LANES MemberField fieldOf(const AdvanceJob& job, std::uint32_t slot) {
        return {memberField(job.field, slot).offsetOf(job.field, corner(job))};
    }

    template <class Indices, class Offsets>
    static DRIFTMAP_LANES Place placeIn(const AdvanceJob& job, Indices& cell, Offsets& offsets,
                                        int lane) {
        const Node first = corner(job);
        return {static_cast<int>(at(cell.i, lane)) + first.i,
                static_cast<int>(at(cell.j, lane)) + first.j, at(offsets.x, lane),
                at(offsets.y, lane)};
    }

    /// `place` counts from the grid's first node.
    static DRIFTMAP_LANES Column<Kind::even> columnAt(const AdvanceJob& job, Place place,
                                                      const Traveller& traveller) {
        return {job.grid,
                job.field,
                traveller.field,
                {place.i - corner(job).i, place.j - corner(job).j, place.x, place.y}};
    }

    /// Asks for a layer that is not loaded, and returns false.
    static DRIFTMAP_LANES bool want(const AdvanceJob& job, int layer) {
        if constexpr (!Kind::openWater)
            noteWanted(*job.waiting, layer);
        return false;
    }

    /// False, with nothing changed, if the place's cell is not usable.
    static DRIFTMAP_LANES bool moveTo(const AdvanceJob& job, Place place, Depth depth,
                                      Motion& motion, int lane, const Traveller& traveller) {
        if (!usable(job).contains({place.i, place.j}))
            return false;
        const Node cell{place.i - corner(job).i, place.j - corner(job).j};
        if constexpr (Kind::deep) {
            if (!job.field.hasLayer(depth.layer))
                return want(job, depth.layer);
            at(motion.dive.z, lane) = depth.value;
        }
        enter(job, {cell.i, cell.j, place.x, place.y}, depth.layer,
              traveller.field.offsetOf(job.field, cell), traveller.slot, motion, lane);
        at(motion.x, lane) = place.x;
        at(motion.y, lane) = place.y;
        return true;
    }

    /// Enters the cell that holds the stage, and makes the offsets count from it.
    static DRIFTMAP_LANES void follow(const AdvanceJob& job, Motion& motion, int lane,
                                      Traveller& traveller) {
        float& x = at(motion.stageX, lane);
        float& y = at(motion.stageY, lane);
        auto [shiftX, cellsEast] = floorOf(x);
        auto [shiftY, cellsNorth] = floorOf(y);
        Node cell{static_cast<int>(at(motion.cell.i, lane) + cellsEast),
                  static_cast<int>(at(motion.cell.j, lane) + cellsNorth)};
        std::uint32_t offset = traveller.field.offsetOf(job.field, cell);
        if constexpr (Kind::openWater) {
            if (!Box{0, 0, usable(job).columns, usable(job).rows}.contains(cell)) {
                offset = 0;
                cell = Kind::forced(job) || Kind::deep ? Node{} : cell;
                shiftX = NAN; // spoils the step, as land does
            }
            x -= shiftX;
            y -= shiftY;
        } else if (Kind::even && usable(job).contains(cell)) [[likely]] {
            x -= shiftX;
            y -= shiftY;
        } else {
            const GridView& grid = job.grid;
            cell = {static_cast<int>(at(motion.cell.i, lane)),
                    static_cast<int>(at(motion.cell.j, lane))};
            shiftX = seek(grid.x, cell.i, x);
            shiftY = seek(grid.y, cell.j, y);
            const float insideX =
                lesser(greater(x - shiftX, 0), widthOf<Kind::even>(grid.x, cell.i));
            const float insideY =
                lesser(greater(y - shiftY, 0), widthOf<Kind::even>(grid.y, cell.j));
            const bool isLoaded = usable(job).contains(cell);
            if (!isLoaded || insideX != x - shiftX || insideY != y - shiftY)
                at(motion.origin.safeMove, lane) = -1;
            // Beyond the domain the flow is taken to be that at its edge.
            x = insideX;
            y = insideY;
            if (!isLoaded) {
                traveller.status = Status::Waiting;
                return;
            }
            offset = traveller.field.offsetOf(job.field, cell);
        }
        Depth depth{};
        if constexpr (Kind::deep) {
            Dive& dive = motion.dive;
            depth = {at(dive.stageZ, lane), static_cast<int>(at(dive.layer.index, lane))};
            float shift = 0;
            if (const Sounding found =
                    sound(job, {cell.i, cell.j, x, y}, dive.layer, lane, traveller, depth, shift);
                found == Sounding::InWater) [[likely]] {
                at(dive.stageZ, lane) = depth.value;
                at(dive.z, lane) += shift;
            } else if constexpr (Kind::openWater) {
                depth.layer = job.field.sheets.first;
                shiftX = NAN;
            } else {
                at(motion.origin.safeMove, lane) = -1;
                if (found == Sounding::NotLoaded) {
                    want(job, depth.layer);
                    traveller.status = Status::Waiting;
                    return;
                }
            }
        }
        at(motion.x, lane) -= shiftX;
        at(motion.y, lane) -= shiftY;
        enter(job, {cell.i, cell.j, x, y}, depth.layer, offset, traveller.slot, motion, lane);
    }

private:
    /// As Column::seek, and quicker where fixed levels around the depth are loaded.
    static DRIFTMAP_LANES Sounding sound(const AdvanceJob& job, Place place, Layer& kept, int lane,
                                         const Traveller& traveller, Depth& depth, float& shift) {
        if (!Kind::followsTerrain(job)) {
            const float* depths = job.grid.z.depths;
            const SheetRange loaded = job.field.sheets;
            float top = at(kept.top.at, lane);
            float bottom = at(kept.bottom.at, lane);
            while (depth.value < top && depth.layer > loaded.first)
                top = depths[--depth.layer];
            while (depth.value > bottom && depth.layer + 2 < loaded.first + loaded.count)
                bottom = depths[++depth.layer + 1];
            if (depth.value >= top && depth.value <= bottom) [[likely]]
                return Sounding::InWater;
            if constexpr (Kind::openWater)
                return Sounding::NotLoaded;
        }
        return Column<Kind::even>(job.grid, job.field, traveller.field, place).seek(depth, shift);
    }

    /// Goes cell by cell to the one that holds `offset`, or to the last before the domain's edge.
    /// Returns how far the cell's corner moved.
    static DRIFTMAP_LANES float seek(const AxisView& axis, int& cell, float offset) {
        float shift = 0;
        for (int moves = 0; moves < axis.last; ++moves) {
            if (offset - shift < 0 && (axis.wraps || cell > axis.first)) {
                cell = (cell == 0 ? axis.last : cell) - 1;
                shift -= widthOf<Kind::even>(axis, cell);
            } else if (offset - shift >= widthOf<Kind::even>(axis, cell) &&
                       (axis.wraps || cell + 1 < axis.last)) {
                shift += widthOf<Kind::even>(axis, cell);
                cell = cell + 1 == axis.last ? 0 : cell + 1;
            } else {
                break;
            }
        }
        return shift;
    }

    static DRIFTMAP_LANES void keep(const Corners& corners, Corner (&kept)[4], int lane) {
        for (int corner = 0; corner < 4; ++corner) {
            at(kept[corner].u, lane) = corners.at[corner].u;
            at(kept[corner].v, lane) = corners.at[corner].v;
            at(kept[corner].uChange, lane) = corners.at[corner].uChange;
            at(kept[corner].vChange, lane) = corners.at[corner].vChange;
        }
    }

    static DRIFTMAP_LANES void keep(RowAspect aspect, float safeMove, Cell& cell, int lane) {
        at(cell.aspect, lane) = aspect.at;
        at(cell.aspectSlope, lane) = aspect.slope;
        at(cell.aspectCurve, lane) = aspect.curve;
        at(cell.safeMove, lane) = safeMove;
    }

    /// `node` counts in the forcing's own nodes.
    static DRIFTMAP_LANES Corners addedAt(const AddedFlow& flow, Node node, std::uint32_t slot) {
        return cornersAt(
            flow.nodes + (flow.origin + slot * flow.memberStride + node.j * flow.columns + node.i),
            flow.columns);
    }

    /// For a plain cell in water, where no forcing is finer than the current.
    static DRIFTMAP_LANES void keepPlain(const AdvanceJob& job, Corners corners, Node node,
                                         std::uint32_t slot, Cell& cell, int lane) {
        if (Kind::forced(job)) {
            node = {node.i + corner(job).i, node.j + corner(job).j};
            addInStep(corners, addedAt(job.forcing.flows[0], node, slot), job.forcing.flows[0]);
            if (job.forcing.count > 1)
                addInStep(corners, addedAt(job.forcing.flows[1], node, slot), job.forcing.flows[1]);
        }
        keep(corners, cell.corners, lane);
    }

    /// Adds the forcings, which know no land, in any cell. `aspect` is that by which the current's
    /// corners have been multiplied, if any.
    static DRIFTMAP_LANES void addForcings(const AdvanceJob& job, Corners& corners, Place place,
                                           std::uint32_t slot, const RowAspect* aspect, Cell& cell,
                                           int lane) {
        const int split = job.forcing.split;
        const auto partAt = [&](float offset, Real Cell::*inverse) {
            const float fraction = Kind::even ? offset : offset * at(cell.*inverse, lane);
            return split == 1 ? 0
                              : floorf(lesser(fraction * static_cast<float>(split),
                                              static_cast<float>(split - 1)));
        };
        const float partX = partAt(greater(place.x, 0), &Cell::inverseWidth);
        const float partY = partAt(greater(place.y, 0), &Cell::inverseHeight);
        const Node part{place.i * split + static_cast<int>(partX),
                        place.j * split + static_cast<int>(partY)};
        const auto add = [&](int which) {
            const AddedFlow& flow = job.forcing.flows[which];
            Corners added = addedAt(flow, part, slot);
            if (hasGap(added)) [[unlikely]]
                return raiseAtomically(job.waiting->invertedUncovered[which],
                                       ~keyOf({place.i, place.j}));
            if (aspect != nullptr) {
                const float height =
                    widthOf<Kind::even>(job.grid.y, place.j) / static_cast<float>(split);
                scaleEastward(added, aspect->valueAt(partY * height),
                              aspect->valueAt((partY + 1) * height));
            }
            if (split > 1)
                extendOverCell(added, partX, partY, static_cast<float>(split));
            addInStep(corners, added, flow);
        };
        add(0);
        if (job.forcing.count > 1)
            add(1);
        at(cell.partX, lane) = partX;
        at(cell.partY, lane) = partY;
    }

    static DRIFTMAP_LANES Corners cornersAt(const NodeFlow* south, std::uint32_t columns) {
        const NodeFlow* north = south + columns;
        return {{fetch(south), fetch(south + 1), fetch(north), fetch(north + 1)}};
    }

    static DRIFTMAP_LANES bool meetsLand(const GridView& grid, const Corners& stored) {
        const float threeCorners =
            stored.at[0].uChange + stored.at[1].uChange + stored.at[2].uChange;
        return std::isnan(grid.x.staggered ? threeCorners : threeCorners + stored.at[3].uChange);
    }

    /// Keeps the cell's size and metric, and says whether its corners can be used as they are.
    static DRIFTMAP_LANES bool keepShape(const GridView& grid, Place place, bool byCoast,
                                         Cell& cell, int lane) {
        if constexpr (!Kind::even) {
            at(cell.width, lane) = grid.x.widths[place.i];
            at(cell.height, lane) = grid.y.widths[place.j];
            at(cell.inverseWidth, lane) = 1 / grid.x.widths[place.i];
            at(cell.inverseHeight, lane) = 1 / grid.y.widths[place.j];
        }
        const bool isPlain = grid.x.staggered || (!byCoast && place.j >= grid.firstPlainRow &&
                                                  place.j <= grid.lastPlainRow);
        keep(isPlain ? RowAspect{1, 0, 0} : grid.aspects[place.j],
             byCoast ? -1 : Stages<Kind>::safeMoveOn(grid), cell, lane);
        return isPlain;
    }

    static DRIFTMAP_LANES void enter(const AdvanceJob& job, Place place, int layer,
                                     std::uint32_t offset, std::uint32_t slot, Motion& motion,
                                     int lane) {
        Cell& cell = motion.cell;
        const GridView& grid = job.grid;
        const int i = place.i;
        const int j = place.j;
        at(cell.i, lane) = i;
        at(cell.j, lane) = j;
        if constexpr (Kind::deep)
            return enterLayer(job, place, layer, offset, slot, motion, lane);
        const Corners stored = cornersAt(job.field.nodes + offset, job.field.box.columns);
        if constexpr (Kind::openWater)
            return keepPlain(
                job, Kind::staggered ? fromFaces(stored.at[0], stored.at[1], stored.at[2]) : stored,
                {i, j}, slot, cell, lane);

        const bool byCoast = meetsLand(grid, stored);
        const bool isPlain = keepShape(grid, place, byCoast, cell, lane);
        if (isPlain && !byCoast && job.forcing.isPlain) [[likely]] {
            if (grid.x.staggered)
                keepPlain(job, fromFaces(stored.at[0], stored.at[1], stored.at[2]), {i, j}, slot,
                          cell, lane);
            else
                keepPlain(job, stored, {i, j}, slot, cell, lane);
            return;
        }

        Corners corners = stored;
        fitToCell(corners, grid, j, isPlain, byCoast);
        if (Kind::forced(job))
            addForcings(job, corners, place, slot, isPlain ? nullptr : &grid.aspects[j], cell,
                        lane);
        keep(corners, cell.corners, lane);
    }

    static DRIFTMAP_LANES void enterLayer(const AdvanceJob& job, Place place, int layer,
                                          std::uint32_t offset, std::uint32_t slot, Motion& motion,
                                          int lane) {
        const GridView& grid = job.grid;
        const FieldView& field = job.field;
        const std::uint32_t upper = MemberField{offset}.onSheet(field, layer).origin;
        const std::uint32_t lower = upper + field.sheetStride;
        const bool isStaggered = Kind::openWater ? Kind::staggered : grid.x.staggered;
        keepBounds(job, layer, upper, motion.dive.layer, lane);
        const auto stored = [&] {
            return LayerCorners{
                {cornersAt(field.nodes + upper, field.box.columns),
                 cornersAt(field.nodes + lower, field.box.columns)},
                {risesAt(field, upper, isStaggered), risesAt(field, lower, isStaggered)}};
        };
        if constexpr (!Kind::openWater) {
            const bool byCoast =
                meetsLand(grid, cornersAt(field.nodes + upper, field.box.columns)) ||
                meetsLand(grid, cornersAt(field.nodes + lower, field.box.columns));
            const bool isPlain = keepShape(grid, place, byCoast, motion.cell, lane);
            if (!isPlain || byCoast || Kind::forced(job)) [[unlikely]] {
                LayerCorners corners = stored();
                slipAlongFloor(corners, isStaggered);
                for (int side = 0; side < 2; ++side) {
                    fitToCell(corners.flow[side], grid, place.j, isPlain, byCoast);
                    // The part of the cell is wanted even where the forcing is not.
                    Corners forced = corners.flow[side];
                    if (Kind::forced(job))
                        addForcings(job, forced, place, slot,
                                    isPlain ? nullptr : &grid.aspects[place.j], motion.cell, lane);
                    corners.flow[side] =
                        layer + side < grid.z.forcedSheets ? forced : corners.flow[side];
                }
                keepSheet(corners.flow[0], corners.rises[0], 0, motion, lane);
                keepSheet(corners.flow[1], corners.rises[1], 1, motion, lane);
                return;
            }
        }
        const auto keepStored = [&](std::uint32_t first, int side) {
            const Corners flow = cornersAt(field.nodes + first, field.box.columns);
            if (isStaggered)
                keepSheet(fromFaces(flow.at[0], flow.at[1], flow.at[2]),
                          risesAt(field, first, true), side, motion, lane);
            else
                keepSheet(flow, risesAt(field, first, false), side, motion, lane);
        };
        keepStored(upper, 0);
        keepStored(lower, 1);
    }

    static DRIFTMAP_LANES Rises risesAt(const FieldView& field, std::uint32_t first,
                                        bool isStaggered) {
        const NodeRise* south = field.rises + first;
        const NodeRise* north = south + field.box.columns;
        const Rise own = fetch(&south->rise);
        return isStaggered ? Rises{{own, own, own, own}}
                           : Rises{{own, fetch(&south[1].rise), fetch(&north->rise),
                                    fetch(&north[1].rise)}};
    }

    /// `side` is 0 for the upper one.
    static DRIFTMAP_LANES void keepSheet(const Corners& flow, const Rises& rises, int side,
                                         Motion& motion, int lane) {
        Layer& layer = motion.dive.layer;
        keep(flow, side == 0 ? motion.cell.corners : layer.below, lane);
        for (int corner = 0; corner < 4; ++corner) {
            at(layer.sinking[4 * side + corner].value, lane) = rises.at[corner].sinking;
            at(layer.sinking[4 * side + corner].change, lane) = rises.at[corner].sinkingChange;
        }
    }

    static DRIFTMAP_LANES void keepBounds(const AdvanceJob& job, int index, std::uint32_t upper,
                                          Layer& layer, int lane) {
        const LayersView& z = job.grid.z;
        at(layer.index, lane) = index;
        if (!Kind::followsTerrain(job)) {
            const float top = z.depths[index];
            const float bottom = z.depths[index + 1];
            at(layer.top.at, lane) = top;
            at(layer.bottom.at, lane) = bottom;
            at(layer.inverseThickness, lane) = 1 / (bottom - top);
            return;
        }
        const auto fit = [&](const NodeRise* south, Bilinear& sheet) {
            const SheetDepths depths = depthsAround(south, job.field.box.columns);
            at(sheet.at, lane) = depths.at;
            at(sheet.alongX, lane) = depths.alongX;
            at(sheet.alongY, lane) = depths.alongY;
            at(sheet.twist, lane) = depths.twist;
        };
        fit(job.field.rises + upper, layer.top);
        fit(job.field.rises + upper + job.field.sheetStride, layer.bottom);
    }
};
