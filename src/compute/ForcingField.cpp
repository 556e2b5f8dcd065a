#include "compute/ForcingField.h"

#include "compute/GridTables.h"

#include <algorithm>
#include <bit>

namespace driftmap {
namespace {

/// How many cells the values reach into what is missing, where its land is not the current's.
constexpr int reachOverLand = 2;

bool isMissing(Velocity value) {
    return std::isnan(value.u + value.v);
}

/// Gives each missing node beside some that are not the mean of those.
void spreadOneCell(std::vector<Velocity>& field, Box box) {
    const std::vector<Velocity> before = field;
    box.forEach([&](Node node) {
        if (!isMissing(before[box.offset(node)]))
            return;
        Velocity sum{0, 0};
        float count = 0;
        Box{node.i, node.j, 1, 1}.grown(1).within(box).forEach([&](Node other) {
            if (const Velocity value = before[box.offset(other)]; !isMissing(value)) {
                sum = {sum.u + value.u, sum.v + value.v};
                ++count;
            }
        });
        field[box.offset(node)] = {sum.u / count, sum.v / count};
    });
}

/// Up to half a cell beyond an end counts as at it: cell-centred data cover that much.
std::optional<double> indexNear(const Axis& axis, double coordinate) {
    if (coordinate < axis.front() - 0.51 * axis.width(0) ||
        coordinate > axis.back() + 0.51 * axis.width(axis.cells() - 1))
        return std::nullopt;
    return axis.index(std::clamp(coordinate, axis.front(), axis.back()));
}

} // namespace

Box splitBox(Box box, int split) {
    return {box.i * split, box.j * split, (box.columns - 1) * split + 1,
            (box.rows - 1) * split + 1};
}

int splitFor(const Grid& grid, const Grid& forcing) {
    const auto inGrid = grid.locate(forcing.position(forcing.middle()));
    const auto inForcing = forcing.locate(grid.position(grid.middle()));
    const CellSize own = grid.cellSize(inGrid && !inForcing ? *inGrid : grid.middle());
    const CellSize other = forcing.cellSize(inForcing.value_or(forcing.middle()));
    const double ratio =
        std::sqrt(own.eastMetres * own.northMetres / (other.eastMetres * other.northMetres));
    return static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::min(std::ceil(0.95 * ratio), 16.0))));
}

ForcingField::ForcingField(const Forcing& forcing, std::shared_ptr<const FieldSource> source,
                           const Grid& grid, bool backward, std::size_t budgetBytes)
    : m_forcing(forcing), m_grid(grid),
      m_factor(static_cast<float>(backward ? -forcing.share : forcing.share)),
      m_tiles(std::move(source), {0, 0, forcing.source->catalog().levels.surface},
              budgetBytes / 2) {
    m_stencils.setBudget(budgetBytes / 2);
}

/// `guess` is where the last point was, which is most likely the one beside this.
std::optional<GridPoint> ForcingField::locate(LonLat point, std::optional<GridPoint>& guess) const {
    const Grid& own = catalog().grid;
    if (!own.mesh) {
        const auto i =
            indexNear(own.x, wrapLongitude(point.lon, (own.x.front() + own.x.back()) / 2 - 180));
        const auto j = indexNear(own.y, point.lat);
        return i && j ? std::optional(GridPoint{*i, *j}) : std::nullopt;
    }
    if (!guess)
        guess = own.locate(point).value_or(own.middle());
    for (GridPoint found : {*guess, own.middle()}) {
        const bool isInside = own.mesh->lattice().find(own.surface().toRay(point), found);
        guess = found;
        if (isInside)
            return found;
        if (const CellSize cell = own.cellSize(found);
            own.surface().metresBetween(point, own.position(found)) <
            0.51 * std::hypot(cell.eastMetres, cell.northMetres))
            return found;
    }
    return std::nullopt;
}

ForcingField::Stencil::Tap ForcingField::tapAt(GridPoint point,
                                               std::optional<GridPoint>& guess) const {
    const Grid& own = catalog().grid;
    const auto found = locate(m_grid.position(point), guess);
    if (!found)
        return {};
    const Node cell{std::min(static_cast<int>(found->i), own.x.cells() - 1),
                    std::min(static_cast<int>(found->j), own.y.cells() - 1)};
    // On a mesh it is cells a second that are interpolated, since east and north turn near a pole.
    const auto [first, second] =
        own.mesh ? own.mesh->slopesAt(*found) : std::pair(LonLat{1, 0}, LonLat{0, 1});
    const Mesh::Turn turn = GridTables::turnFromEastAndNorth(m_grid, point);
    const auto turned = [&](LonLat metres) {
        return turn.applied(Velocity{m_factor * static_cast<float>(metres.lon),
                                     m_factor * static_cast<float>(metres.lat)});
    };
    return {cell,
            static_cast<float>(found->i - cell.i),
            static_cast<float>(found->j - cell.j),
            {turned(first).u, turned(second).u, turned(first).v, turned(second).v}};
}

std::shared_ptr<const ForcingField::Stencil> ForcingField::stencilOf(Box box, int split,
                                                                     const InParallel& inParallel) {
    const Box points = splitBox(box, split);
    const auto slot = m_stencils.slotFor({box.i, box.j, box.columns, box.rows},
                                         points.area() * sizeof(Stencil::Tap));
    const std::scoped_lock lock(slot->loading);
    if (slot->value)
        return slot->value;
    Stencil stencil{{}, std::vector<Stencil::Tap>(points.area())};
    inParallel(points.rows, [&](int row) {
        std::optional<GridPoint> guess;
        Box{points.i, points.j + row, points.columns, 1}.forEach([&](Node node) {
            stencil.taps[points.offset(node)] =
                tapAt({1.0 * node.i / split, 1.0 * node.j / split}, guess);
        });
    });
    const Grid& own = catalog().grid;
    for (const Stencil::Tap& tap : stencil.taps) {
        if (tap.cell.i >= 0)
            stencil.nodes = stencil.nodes.joined({tap.cell.i, tap.cell.j, 2, 2});
    }
    if (stencil.nodes.i + stencil.nodes.columns > own.x.size()) // across the seam
        stencil.nodes = stencil.nodes.joined({0, stencil.nodes.j, 1, 1});
    stencil.nodes = stencil.nodes.grown(reachOverLand).within(own.whole());
    return slot->value = std::make_shared<const Stencil>(std::move(stencil));
}

std::vector<Velocity> ForcingField::gather(int member, int time, Box box) {
    std::vector<Velocity> field(box.area());
    m_tiles.copy(member, time, box, field);
    if (const auto& mesh = catalog().grid.mesh) {
        box.forEach([&](Node node) {
            Velocity& value = field[box.offset(node)];
            value = mesh->turns()[catalog().grid.offset(node)].applied(value);
        });
    }
    if (std::ranges::all_of(field, isMissing))
        m_tiles.requireData(member, time);
    for (int pass = 0; pass < reachOverLand && std::ranges::any_of(field, isMissing); ++pass)
        spreadOneCell(field, box);
    if (!m_forcing.isWind) // a wave model has no waves in ice, or in water too narrow for it
        std::ranges::replace_if(field, isMissing, Velocity{0, 0});
    return field;
}

bool ForcingField::fill(const Stencil& stencil, int member, int before, int after, NodeFlow* flow) {
    const Grid& own = catalog().grid;
    const std::vector<Velocity> first = gather(member, before, stencil.nodes);
    const std::vector<Velocity> last = gather(member, after, stencil.nodes);
    bool hasGap = false;
    for (const Stencil::Tap& tap : stencil.taps) {
        const auto sample = [&](const std::vector<Velocity>& field) {
            const Velocity* south = &field[stencil.nodes.offset(tap.cell)];
            const Velocity* north = south + stencil.nodes.columns;
            const int east = tap.cell.i + 1 == own.x.size() ? -tap.cell.i : 1;
            const auto mix = [](float from, float to, float along) {
                return from + along * (to - from);
            };
            const auto bilinear = [&](float Velocity::*part) {
                return mix(mix(south[0].*part, south[east].*part, tap.x),
                           mix(north[0].*part, north[east].*part, tap.x), tap.y);
            };
            return tap.turn.applied(own.staggered
                                        ? Velocity{mix(south[0].u, south[east].u, tap.x),
                                                   mix(south[0].v, north[0].v, tap.y)}
                                        : Velocity{bilinear(&Velocity::u), bilinear(&Velocity::v)});
        };
        const Velocity start = tap.cell.i < 0 ? Velocity{NAN, NAN} : sample(first);
        const Velocity end = tap.cell.i < 0 ? start : sample(last);
        hasGap = hasGap || isMissing(start) || isMissing(end);
        *flow++ = {start.u, start.v, end.u - start.u, end.v - start.v};
    }
    return hasGap;
}

} // namespace driftmap
