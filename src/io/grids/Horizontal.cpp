#include "io/grids/Horizontal.h"

#include "io/grids/GridMapping.h"
#include "io/grids/Meshing.h"
#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

using Kind = StoredCoordinate::Kind;

void requireSaneSize(const GriddedVariable& data) {
    const std::size_t columns = data.x().length;
    const std::size_t rows = data.y().length;
    if (std::max(columns, rows) > limits::nodesPerAxis || columns * rows > limits::nodes)
        throw InputError(fmt::format("{} has a grid of {} x {}. The limits are {} a side and {} in "
                                     "all: cut out the region that you need.",
                                     data.describe(), columns, rows, limits::nodesPerAxis,
                                     limits::nodes));
    if (std::min(columns, rows) < 2)
        throw InputError(
            fmt::format("{} has a single row or column. Give a grid of at least 2 x 2 points.",
                        data.describe()));
}

Horizontal onLonLat(const GriddedVariable& u, const GriddedVariable& v, const StoredCoordinate& x,
                    const StoredCoordinate& y) {
    Horizontal horizontal;
    Grid& grid = horizontal.grid = {Axis(x.values, x.wraps), Axis(y.values)};
    const auto otherX = readCoordinate(v, true);
    const auto otherY = readCoordinate(v, false);
    if (!otherX || !otherY || !grid.x.matches(Axis(otherX->values)) ||
        !grid.y.matches(Axis(otherY->values)))
        refuseUnrelated(u, v);
    if (grid.lastRow() <= grid.firstRow())
        throw InputError(fmt::format(
            "{} has under two rows away from the poles. Give a larger grid.", u.describe()));
    horizontal.owners = {x.stored, y.stored};
    horizontal.components = {horizontal.owners, {otherX->stored, otherY->stored}};
    if (grid.firstRow() > 0 || grid.lastRow() < grid.y.size() - 1)
        horizontal.assumptions.emplace_back(
            "A particle that enters a cell touching a pole has left the domain.");
    return horizontal;
}

/// The output of a model that has never turned its components.
bool isNative(const GriddedVariable& data) {
    return data.variable.attributes.find("stagger") != nullptr ||
           data.x().name.starts_with("xi_") || data.x().name == "west_east" ||
           data.file.header().find("nav_lon") != nullptr ||
           data.file.header().find("AngleCS") != nullptr ||
           data.file.header().find("ANGLE") != nullptr ||
           data.variable.attributes.text("long_name").find("grid-x") != std::string::npos;
}

std::vector<double> inStoredOrder(const StoredCoordinate& axis) {
    if (axis.stored.period > 0)
        throw InputError("The longitudes of a staggered grid start again part-way along. Put them "
                         "in one unbroken order.");
    return axis.stored.step > 0 ? axis.values
                                : std::vector(axis.values.rbegin(), axis.values.rend());
}

/// NEMO's U points lie between its centres, which only its mesh file has.
Points centresBeside(Points faces) {
    for (int j = 0; j < faces.rows; ++j) {
        const Ray first = 1.5 * faces.at(0, j) - 0.5 * faces.at(1, j);
        for (int i = faces.columns - 1; i > 0; --i)
            faces.at(i, j) = 0.5 * (faces.at(i - 1, j) + faces.at(i, j));
        faces.at(0, j) = first;
    }
    return faces;
}

/// The owners' centres, in stored order. `xSide` and `ySide` have them along x and along y.
Points findCentres(const GriddedVariable& xSide, const GriddedVariable& ySide, bool staggered,
                   const std::vector<const InputFile*>& files, Horizontal& horizontal) {
    const auto x = readCoordinate(xSide, true);
    const auto y = readCoordinate(ySide, false);
    const Variable* mapping = projectionOf(ySide);
    const std::string preferred = ySide.file.header().find("nav_lon") != nullptr
                                      ? "nav_lon nav_lat"
                                      : ySide.variable.attributes.text("coordinates");
    const bool hasAxes = x && y && x->kind != Kind::Other && x->kind == y->kind;
    const bool isLonLat = hasAxes && x->kind == Kind::Angle && mapping == nullptr;
    horizontal.grid.kind =
        mapping != nullptr
            ? fmt::format("projected ({})", mapping->attributes.find("grid_mapping_name") != nullptr
                                                ? mapping->attributes.text("grid_mapping_name")
                                                : mapping->name)
            : "curvilinear";

    for (const InputFile* file : isLonLat ? std::vector<const InputFile*>() : files) {
        const bool isOwn = file == &ySide.file;
        auto points = findPoints(*file, xSide.x(), ySide.y(), isOwn ? preferred : "", staggered);
        if (!points || (points->surface.isPlane && hasAxes))
            continue;
        if (mapping != nullptr && !points->surface.isPlane)
            points->surface = surfaceOf(*mapping);
        horizontal.assumptions.push_back(fmt::format("Positions are from {} in {}.", points->source,
                                                     file->header().path.filename().string()));
        return std::move(*points);
    }
    if (hasAxes && mapping != nullptr)
        return projectedPoints(ySide, inStoredOrder(*x), inStoredOrder(*y), x->metresPerUnit);
    if (hasAxes && x->kind != Kind::Rotated) {
        Points points{{x->kind == Kind::Length},
                      static_cast<int>(x->values.size()),
                      static_cast<int>(y->values.size()),
                      {},
                      {},
                      {}};
        const std::vector<double> columns = inStoredOrder(*x);
        for (const double row : inStoredOrder(*y)) {
            for (const double column : columns)
                points.rays.push_back(points.surface.toRay({column, row}));
        }
        horizontal.grid.kind = "longitude/latitude";
        return points;
    }
    if (auto faces = staggered && xSide.x() == ySide.x()
                         ? findPoints(ySide.file, ySide.x(), ySide.y(), preferred, false)
                         : std::nullopt) {
        horizontal.assumptions.emplace_back(
            "With no mesh file, the cells are placed between the U points; name one with --grid.");
        return centresBeside(std::move(*faces));
    }
    throw InputError(fmt::format("{} has no coordinates that say where its points are. Give its "
                                 "axes units, or name a file that has them with --grid.",
                                 ySide.describe()));
}

} // namespace

Horizontal readHorizontal(const GriddedVariable& u, const GriddedVariable& v, Direction direction,
                          const std::vector<const InputFile*>& gridFiles) {
    requireSaneSize(u);
    requireSaneSize(v);
    const std::optional<Stagger> stagger = findStagger(u, v);
    const GriddedVariable& xSide = stagger ? v : u;
    const auto x = readCoordinate(xSide, true);
    const auto y = readCoordinate(u, false);
    Horizontal horizontal;
    if (!stagger && x && y && x->kind == Kind::Angle && y->kind == Kind::Angle &&
        projectionOf(u) == nullptr) {
        horizontal = onLonLat(u, v, *x, *y);
    } else {
        const Points centres = findCentres(xSide, u, stagger.has_value(), gridFiles, horizontal);
        const bool followsGrid = stagger || centres.surface.isPlane ||
                                 direction == Direction::AlongGrid ||
                                 (direction == Direction::Unstated && isNative(u));
        buildMesh({u, v, centres, stagger, followsGrid}, horizontal);
        if (!horizontal.grid.isRectilinear() && stagger && direction == Direction::Geographic)
            throw InputError(
                fmt::format("{} is labelled eastward, but lies on the faces of a turned grid. "
                            "Correct its standard_name, or interpolate it to the cell centres.",
                            u.describe()));
        if (!horizontal.grid.isRectilinear() && direction == Direction::Unstated)
            horizontal.assumptions.emplace_back(
                followsGrid ? "The components are taken to follow the grid, as a model's own do."
                            : "Nothing says which way the components point; they are taken as "
                              "eastward and northward.");
    }
    if (x && x->isGuessed)
        horizontal.assumptions.push_back(
            fmt::format("The axes have no units; their values fit {}.",
                        x->kind == Kind::Angle ? "degrees" : "metres"));
    horizontal.ownerColumns = xSide.x();
    horizontal.ownerRows = u.y();
    if (horizontal.grid.x.wraps())
        horizontal.assumptions.emplace_back("The columns go all the way round, so the grid wraps.");
    return horizontal;
}

std::vector<double> gridFingerprint(const GriddedVariable& data) {
    const Header& header = data.file.header();
    std::vector<double> numbers{static_cast<double>(data.x().length),
                                static_cast<double>(data.y().length)};
    for (const Dimension* dimension : {&data.x(), &data.y()}) {
        const Variable* coordinate = coordinateOf(header, *dimension);
        if (coordinate == nullptr || dimension->length > limits::nodesPerAxis)
            continue;
        const std::vector<double> values = data.file.readAll(*coordinate);
        constexpr std::size_t samples = 16;
        for (std::size_t sample = 0; sample <= samples; ++sample)
            numbers.push_back(values[sample * (values.size() - 1) / samples]);
    }
    if (numbers.size() > 2)
        return numbers;
    // With no axes, the middle of the two-dimensional coordinates tells one tile or nest from
    // another.
    const std::string names = data.variable.attributes.text("coordinates");
    for (const std::string_view name : split(names, ' ')) {
        const Variable* coordinate = header.find(name);
        if (coordinate == nullptr || coordinate->dimensions.size() < 2 ||
            coordinate->valueCount() == 0)
            continue;
        Hyperslab slab = Hyperslab::whole(*coordinate);
        for (std::size_t axis = 0; axis < slab.count.size(); ++axis)
            slab.start[axis] = axis + 2 < slab.count.size() ? 0 : slab.count[axis] / 2;
        std::ranges::fill(slab.count, 1);
        numbers.push_back(data.file.read(*coordinate, slab).front());
    }
    return numbers;
}

} // namespace driftmap
