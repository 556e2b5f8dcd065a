#include "io/grids/Stagger.h"

#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

/// Where the faces lie beside the centres of the same index, in cells along the stored axis.
std::optional<double> shiftByAxes(const GriddedVariable& faces, const GriddedVariable& centres,
                                  bool isX) {
    const auto own = readCoordinate(faces, isX);
    const auto other = readCoordinate(centres, isX);
    if (!own || !other || own->kind == StoredCoordinate::Kind::Other || own->kind != other->kind)
        return std::nullopt;
    const auto storedAt = [](const StoredCoordinate& axis, std::size_t index) {
        return axis.stored.step > 0 ? axis.values[index]
                                    : axis.values[axis.values.size() - 1 - index];
    };
    if (own->stored.step != other->stored.step)
        return (own->values[0] - other->values[0]) / (other->values[1] - other->values[0]);
    return (storedAt(*own, 0) - storedAt(*other, 0)) / (storedAt(*other, 1) - storedAt(*other, 0));
}

/// The same along both axes, from two-dimensional coordinates of each component's own.
std::optional<std::pair<double, double>> shiftsByPoints(const GriddedVariable& u,
                                                        const GriddedVariable& v) {
    const auto pointsOf = [](const GriddedVariable& data) {
        return findPoints(data.file, data.x(), data.y(),
                          data.variable.attributes.text("coordinates"), false);
    };
    if (u.x().length != v.x().length || u.y().length != v.y().length ||
        (u.file.header().path == v.file.header().path &&
         u.variable.attributes.text("coordinates") == v.variable.attributes.text("coordinates")))
        return std::nullopt;
    const auto own = pointsOf(u);
    const auto other = pointsOf(v);
    if (!own || !other)
        return std::nullopt;
    const GridPoint middle{(other->columns - 1) / 2.0, (other->rows - 1) / 2.0};
    const Ray apart = Lattice{own->rays.data(), own->columns, own->rows, false}.sample(middle).at;
    const Lattice::Sample there =
        Lattice{other->rays.data(), other->columns, other->rows, false}.sample(middle);
    return std::pair(dot(apart - there.at, there.alongI) / dot(there.alongI, there.alongI),
                     -dot(apart - there.at, there.alongJ) / dot(there.alongJ, there.alongJ));
}

std::optional<Face> faceByName(const GriddedVariable& data, const Dimension& faces,
                               const Dimension& centres) {
    const std::string name = lowerCase(faces.name);
    if (faces.length != centres.length)
        return faces.length > centres.length ? Face::Before : Face::After;
    const Variable* coordinate = coordinateOf(data.file.header(), faces);
    if (const auto shift = coordinate != nullptr
                               ? coordinate->attributes.number("c_grid_axis_shift")
                               : std::nullopt)
        return *shift < 0 ? Face::Before : Face::After;
    if (name == "xi_u" || name == "eta_v")
        return Face::After;
    if (name == "xg" || name == "yg" || name.ends_with("p1") || name.ends_with("_g") ||
        name.ends_with("_stag"))
        return Face::Before;
    // NEMO marks its files by the level's name, or on the coordinates.
    const Variable* longitudes = data.file.header().find("nav_lon");
    const std::string model = longitudes != nullptr ? longitudes->attributes.text("nav_model") : "";
    const auto has = [&](const char* level) {
        return std::ranges::count(data.variable.dimensions, level, &Dimension::name) > 0;
    };
    if (model == "grid_U" || model == "grid_V" || has("depthu") || has("depthv"))
        return Face::After;
    return std::nullopt;
}

} // namespace

void refuseUnrelated(const GriddedVariable& u, const GriddedVariable& v) {
    throw InputError(fmt::format("{} and {} are on grids that do not match. Open the two "
                                 "components of one data set together.",
                                 u.describe(), v.describe()));
}

std::optional<Stagger> findStagger(const GriddedVariable& u, const GriddedVariable& v) {
    const auto differBy = [](const Dimension& a, const Dimension& b) {
        return std::max(a.length, b.length) - std::min(a.length, b.length);
    };
    if (differBy(u.x(), v.x()) > 1 || differBy(u.y(), v.y()) > 1)
        refuseUnrelated(u, v);
    const bool sameSize = differBy(u.x(), v.x()) + differBy(u.y(), v.y()) == 0;

    std::optional<double> alongX = shiftByAxes(u, v, true);
    std::optional<double> alongY = shiftByAxes(v, u, false);
    if (const Variable* x = shiftedCoordinateOf(u.file.header(), u.variable, u.x()),
        *y = shiftedCoordinateOf(v.file.header(), v.variable, v.y());
        x != nullptr && y != nullptr) {
        alongX = x->attributes.number("c_grid_axis_shift");
        alongY = y->attributes.number("c_grid_axis_shift");
    }
    // ROMS writes zeros, or nothing, for the coordinates of its faces more often than not.
    if (const auto shifts =
            (alongX && alongY) || u.x().name == "xi_u" ? std::nullopt : shiftsByPoints(u, v))
        std::tie(alongX, alongY) = *shifts;
    if (alongX && alongY) {
        const auto isHalf = [](double shift) {
            return std::abs(shift) > 0.2 && std::abs(shift) < 0.8;
        };
        if (isHalf(*alongX) && isHalf(*alongY))
            return Stagger{*alongX < 0 ? Face::Before : Face::After,
                           *alongY < 0 ? Face::Before : Face::After};
        if (!sameSize || !(std::abs(*alongX) + std::abs(*alongY) < 0.05))
            refuseUnrelated(u, v);
        return std::nullopt;
    }
    const auto uFace = faceByName(u, u.x(), v.x());
    const auto vFace = faceByName(v, v.y(), u.y());
    if (uFace && vFace)
        return Stagger{*uFace, *vFace};
    if (!sameSize || u.x().name != v.x().name || u.y().name != v.y().name)
        refuseUnrelated(u, v);
    return std::nullopt;
}

CellRange cellsWithFaces(const GriddedVariable& faces, bool isX, Face face, int cells) {
    const int along = isX ? faces.layout.x : faces.layout.y;
    const int across = isX ? faces.layout.y : faces.layout.x;
    const auto stored = static_cast<int>(faces.variable.dimensions[along].length);
    const int first = face == Face::After ? 1 : 0;
    const int count = std::min(stored - 1, cells - first);
    if (stored != cells || faces.x().name.starts_with("xi_"))
        return {first, count};

    Hyperslab slab = Hyperslab::whole(faces.variable);
    for (int dimension = 0; dimension < std::ssize(slab.count); ++dimension)
        slab.count[dimension] = dimension == across ? slab.count[dimension] : 1;
    if (faces.layout.time != Layout::absent)
        slab.start[faces.layout.time] = faces.variable.dimensions[faces.layout.time].length - 1;
    const auto flowsAt = [&](int index) {
        slab.start[along] = index;
        return std::ranges::any_of(faces.file.read(faces.variable, slab),
                                   [](double value) { return std::abs(value) > 0; });
    };
    // A sea that is still at rest says nothing of its walls.
    const bool isClosed = !flowsAt(face == Face::After ? stored - 1 : 0) &&
                          (flowsAt(stored / 2) || flowsAt(stored / 4) || flowsAt(stored * 3 / 4));
    return isClosed ? CellRange{-1, cells + 2} : CellRange{first, count};
}

} // namespace driftmap
