#include "io/grids/Meshing.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

double distance(Ray a, Ray b) {
    return std::sqrt(dot(a - b, a - b));
}

/// The columns of one turn, if the rows close on themselves, with or without repeated ones.
std::optional<CellRange> findCycle(const Points& points) {
    for (int repeated = 0; repeated <= 4 && !points.surface.isPlane && points.columns > 8;
         ++repeated) {
        const int count = points.columns - repeated;
        const auto closes = [&](int j) {
            const double step = distance(points.at(1, j), points.at(0, j));
            const double gap = distance(points.at(count - 1, j), points.at(0, j));
            const bool goesOn = distance(points.at(count - 1, j), points.at(1, j)) > 1.5 * step;
            return gap > 0.6 * step && gap < 1.4 * step && goesOn &&
                   (repeated == 0 || distance(points.at(count, j), points.at(0, j)) < 0.1 * step);
        };
        // Not every row: at some the seam may lie in a hole, or on the fold.
        int closed = 0;
        for (int eighth = 1; eighth < 8; ++eighth)
            closed += closes(points.rows * eighth / 8) ? 1 : 0;
        if (closed >= 2)
            return CellRange{repeated / 2, count};
    }
    return std::nullopt;
}

/// The owners along one axis of the grid.
struct Run {
    CellRange stored;
    bool reversed = false; ///< so that the axis's coordinate grows
    bool wraps = false;

    int cell(int index) const {
        return reversed ? stored.first + stored.count - 1 - index : stored.first + index;
    }
    StoredAxis owners() const { return {cell(0), reversed ? -1 : 1, wraps ? stored.count : 0}; }

    /// The face between owners n - 1 and n.
    StoredAxis faces(Face face) const {
        StoredAxis axis = owners();
        axis.first += (face == Face::After ? -1 : 0) + (reversed ? 1 : 0);
        return axis;
    }
};

/// A point at fractional stored indices, which may be a little outside the array.
Ray pointAt(const Points& centres, const Run& columns, GridPoint stored) {
    const bool joins = columns.wraps && columns.stored.count == centres.columns;
    if (columns.wraps && stored.i < 0)
        stored.i += columns.stored.count;
    const Ray ray =
        Lattice{centres.rays.data(), centres.columns, centres.rows, joins}.sample(stored).at;
    return centres.surface.isPlane ? Ray{ray.x, ray.y, 1} : 1 / std::sqrt(dot(ray, ray)) * ray;
}

/// The corners' coordinates along a straight axis: its faces', where the file has them.
std::vector<double> cornersAlong(const Run& run, const std::vector<double>& centres,
                                 const std::optional<StoredCoordinate>& faces) {
    const Axis axis(centres);
    std::vector<double> corners;
    for (int corner = 0; corner < run.stored.count + (run.wraps ? 0 : 1); ++corner) {
        corners.push_back(axis.coordinate(corner - 0.5));
        const double near = 0.3 * (axis.coordinate(corner) - axis.coordinate(corner - 1));
        const auto& known = faces ? faces->values : std::vector<double>();
        if (const auto face = std::ranges::lower_bound(known, corners.back() - near);
            face != known.end() && *face < corners.back() + near)
            corners.back() = *face;
    }
    return corners;
}

/// The owners' coordinates along the two axes, if every row and column keeps one.
void findStraightAxes(const Points& centres, const Run& columns, const Run& rows, Grid& grid) {
    const auto at = [&](int i, int j) { return centres.surface.toPoint(centres.at(i, j)); };
    const auto apart = [&](double a, double b) {
        return centres.surface.isPlane ? a - b : std::remainder(a - b, 360);
    };
    const int middleRow = centres.rows / 2;
    const double slackX = 1e-3 * std::abs(apart(at(1, middleRow).lon, at(0, middleRow).lon));
    const double slackY = 1e-3 * std::abs(at(0, 1).lat - at(0, 0).lat);
    for (const int j : {0, centres.rows / 3, centres.rows - 1}) {
        for (const int i : {0, centres.columns / 3, centres.columns - 1}) {
            const bool isPole = !centres.surface.isPlane && std::abs(at(i, j).lat) > 89.999;
            if ((!isPole && std::abs(apart(at(i, j).lon, at(i, middleRow).lon)) > slackX) ||
                std::abs(at(i, j).lat - at(0, j).lat) > slackY)
                return;
        }
    }
    const auto along = [&](const Run& run, int size, auto valueAt) {
        std::vector<double> values;
        for (int owner = 0; owner < run.stored.count; ++owner) {
            const int inside = std::clamp(run.cell(owner), 0, size - 1);
            const int next = inside == 0 ? 1 : inside - 1;
            const double value = valueAt(inside) + std::abs(run.cell(owner) - inside) *
                                                       apart(valueAt(inside), valueAt(next));
            values.push_back(values.empty() ? value : values.back() + apart(value, values.back()));
        }
        return values;
    };
    auto x = along(columns, centres.columns, [&](int i) { return at(i, middleRow).lon; });
    auto y = along(rows, centres.rows, [&](int j) { return at(0, j).lat; });
    if (x.back() > x.front() && y.back() > y.front()) {
        grid.centresX = std::move(x);
        grid.centresY = std::move(y);
    }
}

bool isReversed(const GriddedVariable& data, bool isX) {
    const auto coordinate = readCoordinate(data, isX);
    return coordinate && coordinate->kind != StoredCoordinate::Kind::Other &&
           coordinate->stored.step < 0;
}

/// Cells that touch a pole have a side of no length, so they are left out.
void dropPolarRows(const Points& centres, Run& rows) {
    const auto touchesPole = [&](int row, int inward) {
        const auto lat = [&](int j) {
            return std::abs(
                centres.surface.toPoint(centres.at(0, std::clamp(j, 0, centres.rows - 1))).lat);
        };
        return !centres.surface.isPlane &&
               lat(row) + 0.51 * (lat(std::clamp(row, 0, centres.rows - 1)) -
                                  lat(std::clamp(row, 0, centres.rows - 1) + inward)) >=
                   90;
    };
    for (; rows.stored.count > 2 && touchesPole(rows.stored.first, 1); --rows.stored.count)
        ++rows.stored.first;
    while (rows.stored.count > 2 && touchesPole(rows.stored.first + rows.stored.count - 1, -1))
        --rows.stored.count;
}

} // namespace

void buildMesh(const MeshSource& source, Horizontal& horizontal) {
    const Points& centres = source.centres;
    const auto& stagger = source.stagger;
    const std::optional<CellRange> cycle = findCycle(centres);
    Run columns{cycle.value_or(CellRange{0, centres.columns}),
                isReversed(stagger ? source.v : source.u, true), cycle.has_value()};
    Run rows{{0, centres.rows}, isReversed(source.u, false)};
    if (stagger && !cycle)
        columns.stored = cellsWithFaces(source.u, true, stagger->u, centres.columns);
    if (stagger)
        rows.stored = cellsWithFaces(source.v, false, stagger->v, centres.rows);
    if (stagger || cycle)
        dropPolarRows(centres, rows);
    if (std::min(columns.stored.count, rows.stored.count) < 2)
        throw InputError(fmt::format("{} has under 2 x 2 whole cells. Give a larger grid.",
                                     source.u.describe()));

    Grid& grid = horizontal.grid;
    grid.staggered = stagger.has_value();
    grid.x = Axis::counting(columns.stored.count + (stagger && !cycle ? 1 : 0), cycle.has_value());
    grid.y = Axis::counting(rows.stored.count + (stagger ? 1 : 0), false);
    findStraightAxes(centres, columns, rows, grid);
    horizontal.owners = {columns.owners(), rows.owners()};
    horizontal.components = {horizontal.owners, horizontal.owners};
    if (stagger) {
        horizontal.components[0].x = columns.faces(stagger->u);
        horizontal.components[1].y = rows.faces(stagger->v);
    }

    const bool hasStraightCorners = stagger && !grid.centresX.empty();
    const auto cornersX = hasStraightCorners
                              ? cornersAlong(columns, grid.centresX, readCoordinate(source.u, true))
                              : std::vector<double>();
    const auto cornersY = hasStraightCorners
                              ? cornersAlong(rows, grid.centresY, readCoordinate(source.v, false))
                              : std::vector<double>();
    const auto storedAt = [&](const Run& run, int node) {
        return run.cell(node) - (stagger ? (run.reversed ? -0.5 : 0.5) : 0);
    };
    std::vector<Ray> points;
    points.reserve(grid.nodeCount());
    for (int j = 0; j < grid.y.size(); ++j) {
        for (int i = 0; i < grid.x.size(); ++i) {
            points.push_back(
                hasStraightCorners
                    ? centres.surface.toRay({cornersX[i], cornersY[j]})
                    : pointAt(centres, columns, {storedAt(columns, i), storedAt(rows, j)}));
            if (!source.followsGrid && !centres.surface.isPlane &&
                std::hypot(points.back().x, points.back().y) < 1e-7)
                horizontal.pole = Node{i, j};
            const Box stored{0, 0, centres.columns, centres.rows};
            if (const Node owner{columns.cell(i), rows.cell(j)}; !centres.isHole.empty())
                horizontal.isHole.push_back(stored.contains(owner) &&
                                            centres.isHole[stored.offset(owner)]);
        }
    }
    using enum Mesh::Components;
    grid.mesh = std::make_shared<const Mesh>(
        centres.surface, std::move(points), grid.x.size(), cycle.has_value(),
        stagger ? ThroughFaces : (source.followsGrid ? AlongAxes : EastAndNorth));
    if (centres.surface.isPlane)
        grid.kind = "x/y in metres";
    if (!centres.isHole.empty())
        horizontal.assumptions.emplace_back("Points with no coordinates are taken as land; a mesh "
                                            "file named with --grid may have them.");
    if (stagger) {
        grid.kind += ", staggered";
        horizontal.assumptions.push_back(
            fmt::format("This is a C grid, with u on the face {} its cell and v on the face {} it.",
                        stagger->u == Face::Before ? "before" : "after",
                        stagger->v == Face::Before ? "before" : "after"));
    }
}

} // namespace driftmap
