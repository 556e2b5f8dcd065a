#include "model/Shape.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Range.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

namespace driftmap {
namespace {

struct Edge {
    LonLat south;
    LonLat north;

    double lonAt(double lat) const {
        return south.lon + (north.lon - south.lon) * (lat - south.lat) / (north.lat - south.lat);
    }
};

double middleOf(const Path& path) {
    Range lons;
    for (const LonLat point : path)
        lons.include(point.lon);
    return lons.middle();
}

std::vector<Path> onOneSheet(const Shape& shape) {
    std::vector<Path> paths;
    for (const Path& part : shape.parts)
        paths.push_back(unwrapped(part, shape.kind == Shape::Kind::Polygon));
    const double middle = middleOf(paths.front());
    for (Path& path : paths) {
        const double turns = std::round((middleOf(path) - middle) / 360);
        for (LonLat& point : path)
            point.lon -= 360 * turns;
    }
    return paths;
}

void markLine(const SlicedShape& line, const Grid& grid, double stepMetres, Zone& zone) {
    for (const Slice& slice : line.slices()) {
        const double metres = slice.densest * (grid.surface().isPlane ? 1 : metresPerDegree);
        const int parts = static_cast<int>(std::min(metres / stepMetres, 1e6)) + 1;
        for (int part = 0; part <= parts; ++part) {
            const auto point = grid.locate(slice.westAt(1.0 * part / parts));
            if (point && zone.box.contains(grid.owner(*point)))
                zone.isInside[zone.box.offset(grid.owner(*point))] = 1;
        }
    }
}

} // namespace

std::string Shape::describe() const {
    const std::string what = isPoint() ? fmt::format("{:g},{:g}", first().lon, first().lat)
                             : kind == Kind::Line ? "line"
                                                  : "polygon";
    return name.empty() ? what : fmt::format("{} ({})", what, name);
}

Path unwrapped(Path path, bool isRing) {
    if (isRing && path.front() != path.back())
        path.push_back(path.front());
    double shift = 0;
    double before = path.front().lon;
    double latitudes = 0;
    for (LonLat& point : path) {
        // An edge of just one turn is the side of a band around the Earth.
        if (const double east = point.lon - before; std::abs(east) > 180 && std::abs(east) != 360)
            shift -= 360 * std::round(east / 360);
        before = point.lon;
        point.lon += shift;
        latitudes += point.lat;
    }
    if (isRing && shift != 0) {
        const double pole = std::copysign(90, latitudes);
        path.insert(path.end(), {{path.back().lon, pole}, {path.front().lon, pole}, path.front()});
    }
    return path;
}

SlicedShape::SlicedShape(const Shape& shape, bool isPlane) : m_isPlane(isPlane) {
    const std::vector<Path> paths = isPlane ? shape.parts : onOneSheet(shape);
    for (const Path& path : paths) {
        for (std::size_t index = 0; index < path.size(); ++index) {
            if (!isPlane && !isOnEarth(path[index]))
                throw InputError(fmt::format("The {} has the corner {:g},{:g}, which is not on the "
                                             "Earth. Give longitude, then latitude, in degrees.",
                                             shape.describe(), path[index].lon, path[index].lat));
            if (shape.kind == Shape::Kind::Line && index > 0)
                add(path[index - 1], path[index], 0, 0);
        }
    }
    if (shape.kind == Shape::Kind::Polygon)
        slicePolygon(paths);
    if (m_slices.empty())
        throw InputError(fmt::format("The {} has no {}. Give it corners that lie apart.",
                                     shape.describe(),
                                     shape.kind == Shape::Kind::Line ? "length" : "area"));
}

void SlicedShape::add(LonLat firstWest, LonLat lastWest, double firstWidth, double lastWidth) {
    Slice slice{firstWest, lastWest, firstWidth, lastWidth, 0, 0};
    const double nearestEquator = firstWest.lat * lastWest.lat < 0
                                      ? 0
                                      : std::min(std::abs(firstWest.lat), std::abs(lastWest.lat));
    slice.densest = slice.densityAt(std::max(firstWidth, lastWidth),
                                    m_isPlane ? 1 : std::cos(nearestEquator * radiansPerDegree));
    slice.weightEnd = slice.densest + (m_slices.empty() ? 0 : m_slices.back().weightEnd);
    if (slice.densest > 0)
        m_slices.push_back(slice);
}

void SlicedShape::slicePolygon(const std::vector<Path>& rings) {
    std::vector<Edge> edges;
    std::set<double> parallels;
    for (const Path& ring : rings) {
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const auto [south, north] =
                std::minmax({ring[index], ring[(index + 1) % ring.size()]},
                            [](LonLat first, LonLat second) { return first.lat < second.lat; });
            if (south.lat < north.lat)
                edges.push_back({south, north});
            parallels.insert(ring[index].lat);
        }
    }
    std::ranges::sort(edges, std::greater(), [](const Edge& edge) { return edge.south.lat; });
    std::vector<Edge> open;
    std::size_t work = 0;
    for (auto next = parallels.begin(); next != std::prev(parallels.end());) {
        const double south = *next;
        std::erase_if(open, [&](const Edge& edge) { return edge.north.lat <= south; });
        for (; !edges.empty() && edges.back().south.lat <= south; edges.pop_back())
            open.push_back(edges.back());
        if (work += open.size(); work > 2 * limits::slices)
            throw InputError("A polygon is too intricate to fill. Simplify its outline.");
        const double justAbove = south + 1e-6 * (*std::next(next) - south);
        std::ranges::sort(open, {}, [&](const Edge& edge) { return edge.lonAt(justAbove); });
        // Where an outline crosses itself, a slice ends.
        for (std::size_t index = 0; index + 1 < open.size(); ++index) {
            const double north = *std::next(next);
            const auto gapAt = [&](double lat) {
                return open[index + 1].lonAt(lat) - open[index].lonAt(lat);
            };
            if (gapAt(north) < -1e-9 && gapAt(south) > 1e-9)
                parallels.insert(south +
                                 (north - south) * gapAt(south) / (gapAt(south) - gapAt(north)));
        }
        const double north = *++next;
        for (std::size_t index = 0; index + 1 < open.size(); index += 2) {
            const auto widthAt = [&](double lat) {
                return std::max(open[index + 1].lonAt(lat) - open[index].lonAt(lat), 0.0);
            };
            if (widthAt(south) + widthAt(north) > 0)
                add({open[index].lonAt(south), south}, {open[index].lonAt(north), north},
                    widthAt(south), widthAt(north));
        }
    }
}

std::optional<LonLat> SlicedShape::find(const Grid& grid,
                                        const std::function<bool(GridPoint)>& isWanted) const {
    std::minstd_rand engine; // unseeded, for the same sample each time
    const auto uniform = [&] { return static_cast<double>(engine()) / std::minstd_rand::modulus; };
    constexpr int enough = 8;
    std::optional<LonLat> first;
    for (int tries = 0, found = 0; tries < 1000 * enough;) {
        const std::array draws{uniform(), uniform(), uniform(), uniform()};
        LonLat point;
        if (!view().draw(draws[0], draws[1], draws[2], draws[3], point))
            continue;
        ++tries;
        if (const auto at = grid.locate(point); at && (!isWanted || isWanted(*at))) {
            first = first.value_or(point);
            if (++found == enough)
                return first;
        }
    }
    return std::nullopt;
}

Box SlicedShape::boxOn(const Grid& grid, LonLat within) const {
    Range lons;
    Range lats;
    for (const Slice& slice : m_slices) {
        for (const double along : {0.0, 1.0}) {
            lons.include(slice.westAt(along).lon);
            lons.include(slice.westAt(along).lon + slice.widthAt(along));
            lats.include(slice.westAt(along).lat);
        }
    }
    constexpr int parts = 16;
    double farthest = 0;
    for (int row = 0; row <= parts; ++row) {
        for (int column = 0; column <= parts; ++column)
            farthest = std::max(farthest, grid.surface().metresBetween(
                                              within, {lons.least + lons.size() * column / parts,
                                                       lats.least + lats.size() * row / parts}));
    }
    return grid.boxAround(within, 1.1 * farthest);
}

std::size_t Zone::cells() const {
    return std::ranges::count(isInside, 1);
}

LonLat pointOnGrid(const Shape& shape, const Grid& grid, std::string_view role,
                   std::string_view dataTitle) {
    const bool isPlane = grid.surface().isPlane;
    std::optional<LonLat> point;
    if (!shape.isPoint())
        point = SlicedShape(shape, isPlane).find(grid);
    else if ((isPlane || isOnEarth(shape.first())) && grid.locate(shape.first()))
        point = shape.first();
    if (!point)
        throw InputError(fmt::format("The {} {} is {}outside {}. Choose {} within {}.", role,
                                     shape.describe(), shape.isPoint() ? "" : "all or nearly all ",
                                     dataTitle, isPlane ? "an x,y" : "a longitude,latitude",
                                     grid.describeExtent()));
    return *point;
}

Zone zoneOf(const Shape& shape, double radiusMetres, const Grid& grid) {
    const LonLat within = pointOnGrid(shape, grid, "place", "the data");
    const GridPoint at = grid.locate(within).value();
    std::optional<SlicedShape> sliced;
    if (!shape.isPoint())
        sliced.emplace(shape, grid.surface().isPlane);
    const Box around = sliced ? sliced->boxOn(grid, within) : grid.boxAround(within, radiusMetres);
    const Node own = grid.owner(at);
    Zone zone{around.joined({own.i, own.j, 1, 1}).within(grid.owners()), {}};
    zone.isInside.resize(zone.box.area());
    if (shape.kind == Shape::Kind::Line) {
        const CellSize cell = grid.cellSize(at);
        markLine(*sliced, grid, std::min(cell.eastMetres, cell.northMetres) / 8, zone);
    } else {
        zone.box.forEach([&](Node node) {
            const LonLat centre = grid.position(grid.centreOf(node));
            zone.isInside[zone.box.offset(node)] =
                sliced ? sliced->contains(centre)
                       : grid.surface().metresBetween(within, centre) <= radiusMetres;
        });
    }
    if (shape.isPoint() || zone.cells() == 0)
        zone.isInside[zone.box.offset(own)] = 1;
    return zone;
}

} // namespace driftmap
