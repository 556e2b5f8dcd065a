// A point, line or polygon: a seed, a region, or the place of a probe.
#pragma once

#include "model/Grid.h"
#include "model/Slices.h"

#include <functional>

namespace driftmap {

using Path = std::vector<LonLat>;

/// Edges are straight in longitude and latitude, as in GeoJSON, and go the short way round.
struct Shape {
    enum class Kind { Point, Line, Polygon };

    Shape(LonLat point) : parts{{point}} {}
    Shape(double lon, double lat) : Shape(LonLat{lon, lat}) {}
    Shape(Kind itsKind, std::vector<Path> paths, std::string itsName = {})
        : kind(itsKind), parts(std::move(paths)), name(std::move(itsName)) {}

    bool isPoint() const { return kind == Kind::Point; }
    LonLat first() const { return parts.front().front(); }

    /// "3.1,37.1", "the polygon", or either with its name.
    std::string describe() const;

    bool operator==(const Shape&) const = default;

    Kind kind = Kind::Point;
    std::vector<Path> parts; ///< of a polygon, rings that close by themselves; even-odd is inside
    std::string name;
};

/// The path with no jumps of a whole turn. A ring that circles a pole is closed through the pole.
Path unwrapped(Path path, bool isRing);

/// A line or a polygon, made ready for geometry.
class SlicedShape {
public:
    /// Throws InputError if it has no length or area, or is too intricate.
    SlicedShape(const Shape& shape, bool isPlane);

    const std::vector<Slice>& slices() const { return m_slices; }
    SliceView view() const {
        return {m_slices.data(), static_cast<std::uint32_t>(m_slices.size()), m_isPlane};
    }
    bool contains(LonLat point) const { return view().contains(point); }

    /// The first point, of an even sample of it, that is on the grid and wanted. Nothing if under a
    /// thousandth are.
    std::optional<LonLat> find(const Grid& grid,
                               const std::function<bool(GridPoint)>& isWanted = {}) const;

    /// Holds every owner of a part of it. `within` is one of its points on the grid.
    Box boxOn(const Grid& grid, LonLat within) const;

private:
    void add(LonLat firstWest, LonLat lastWest, double firstWidth, double lastWidth);
    void slicePolygon(const std::vector<Path>& rings);

    bool m_isPlane;
    std::vector<Slice> m_slices;
};

/// Some cells of a grid.
struct Zone {
    Box box;
    std::vector<std::uint8_t> isInside; ///< for each owner of the box

    std::size_t cells() const;
};

/// The cells whose centres are in a polygon or in the disc around a point, and at least one; or
/// those that a line runs through. Throws InputError if the shape is off the grid.
Zone zoneOf(const Shape& shape, double radiusMetres, const Grid& grid);

/// A point of the shape that is on the grid. Throws InputError, calling it `role`.
LonLat pointOnGrid(const Shape& shape, const Grid& grid, std::string_view role,
                   std::string_view dataTitle);

} // namespace driftmap
