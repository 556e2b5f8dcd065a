// Entering a cell, one lane at a time. This is the one place for land, the metric, stagger,
// wrapping and data that are not loaded, so open water pays for none of them. See Motion-inl.h on
// including it.

/// What one-lane code alone knows of a particle in flight.
struct Traveller {
    MemberField field;
    Status status;
    bool touchedCoast;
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

    /// False, with nothing changed, if the place's cell is not usable.
    static DRIFTMAP_LANES bool moveTo(const AdvanceJob& job, Place place, Motion& motion, int lane,
                                      const Traveller& traveller) {
        if (!contains(usable(job), {place.i, place.j}))
            return false;
        const Node cell{place.i - corner(job).i, place.j - corner(job).j};
        enter(job, cell, traveller.field.offsetOf(job.field, cell), motion.cell, lane);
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
            if (!contains({0, 0, usable(job).columns, usable(job).rows}, cell)) {
                offset = 0;
                shiftX = NAN; // spoils the step, as land does
            }
            x -= shiftX;
            y -= shiftY;
        } else if (Kind::even && contains(usable(job), cell)) [[likely]] {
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
            const bool isLoaded = contains(usable(job), cell);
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
        at(motion.x, lane) -= shiftX;
        at(motion.y, lane) -= shiftY;
        enter(job, cell, offset, motion.cell, lane);
    }

private:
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

    static DRIFTMAP_LANES void keep(const Corners& corners, Cell& cell, int lane) {
        for (int corner = 0; corner < 4; ++corner) {
            at(cell.corners[corner].u, lane) = corners.at[corner].u;
            at(cell.corners[corner].v, lane) = corners.at[corner].v;
            at(cell.corners[corner].uChange, lane) = corners.at[corner].uChange;
            at(cell.corners[corner].vChange, lane) = corners.at[corner].vChange;
        }
    }

    static DRIFTMAP_LANES void keep(RowAspect aspect, float safeMove, Cell& cell, int lane) {
        at(cell.aspect, lane) = aspect.at;
        at(cell.aspectSlope, lane) = aspect.slope;
        at(cell.aspectCurve, lane) = aspect.curve;
        at(cell.safeMove, lane) = safeMove;
    }

    static DRIFTMAP_LANES void enter(const AdvanceJob& job, Node corner, std::uint32_t offset,
                                     Cell& cell, int lane) {
        const GridView& grid = job.grid;
        const auto [i, j] = corner;
        const NodeFlow* south = job.field.nodes + offset;
        const NodeFlow* north = south + static_cast<std::uint32_t>(job.field.box.columns);
        const Corners stored{{fetch(south), fetch(south + 1), fetch(north), fetch(north + 1)}};
        at(cell.i, lane) = i;
        at(cell.j, lane) = j;
        if constexpr (Kind::openWater) {
            keep(Kind::staggered ? fromFaces(stored.at[0], stored.at[1], stored.at[2]) : stored,
                 cell, lane);
            return;
        }
        if constexpr (!Kind::even) {
            at(cell.width, lane) = grid.x.widths[i];
            at(cell.height, lane) = grid.y.widths[j];
            at(cell.inverseWidth, lane) = 1 / grid.x.widths[i];
            at(cell.inverseHeight, lane) = 1 / grid.y.widths[j];
        }
        const float safeMove = Stages<Kind>::safeMoveOn(grid);
        const float threeCorners =
            stored.at[0].uChange + stored.at[1].uChange + stored.at[2].uChange;
        if (grid.x.staggered) {
            const bool byCoast = std::isnan(threeCorners);
            const auto closed = [](const NodeFlow& faces) {
                return isDry(faces) ? NodeFlow{} : faces;
            };
            if (byCoast) [[unlikely]]
                keep(fromFaces(closed(stored.at[0]), closed(stored.at[1]), closed(stored.at[2])),
                     cell, lane);
            else
                keep(fromFaces(stored.at[0], stored.at[1], stored.at[2]), cell, lane);
            keep({1, 0, 0}, byCoast ? -1 : safeMove, cell, lane);
            return;
        }
        const bool byCoast = std::isnan(threeCorners + stored.at[3].uChange);
        if (!byCoast && j >= grid.firstPlainRow && j <= grid.lastPlainRow) [[likely]] {
            keep(stored, cell, lane);
            keep({1, 0, 0}, safeMove, cell, lane);
            return;
        }
        Corners corners = stored;
        for (int each = 0; each < 4; ++each) {
            const float aspect = grid.aspects[j + each / 2].at;
            corners.at[each].u *= aspect;
            corners.at[each].uChange *= aspect;
        }
        if (byCoast)
            makeFreeSlip(corners);
        keep(corners, cell, lane);
        keep(grid.aspects[j], byCoast ? -1 : safeMove, cell, lane);
    }
};
