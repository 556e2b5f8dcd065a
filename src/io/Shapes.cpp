#include "io/Shapes.h"

#include "io/text/GeoJson.h"
#include "io/text/Table.h"
#include "io/text/TextFile.h"
#include "model/Chains.h"
#include "model/Limits.h"
#include "model/Text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace driftmap {
namespace {

std::vector<Shape> pointsOf(const Table& table) {
    const auto name = table.column({"name", "site", "station", "label", "id"});
    std::vector<Shape> points;
    table.forEachRow([&](const Table::Row& row) {
        const auto point = table.pointOf(row);
        if (!point)
            throw table.fault(row.line, "the position is missing. Fill it in, or remove the row.");
        if (points.size() == limits::seeds)
            throw table.fault(row.line, fmt::format("this is past the limit of {}. Split the file.",
                                                    formatCount(limits::seeds, "point")));
        points.emplace_back(*point).name =
            name && !row.cells[*name].empty() ? row.cells[*name] : fmt::format("line {}", row.line);
    });
    return points;
}

} // namespace

std::vector<Shape> readShapes(const std::filesystem::path& path, bool names) {
    const bool isInline = path.native().starts_with('{') && path.native().ends_with('}');
    std::string text = isInline ? path.string() : readText(path);
    std::vector<Shape> shapes;
    if (trimmed(text).starts_with('{')) {
        const Json json = parseJson(text, path.string());
        try {
            shapes = shapesOf(json);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", path.string(), error.what()));
        }
    } else {
        shapes = pointsOf(Table(path, std::move(text)));
    }
    if (shapes.empty())
        throw InputError(path.string() + " holds no points, lines or polygons. Add some.");
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        if (names && shapes[index].name.empty())
            shapes[index].name = fmt::format("shape {}", index + 1);
    }
    return shapes;
}

std::vector<Shape> readRegions(const std::filesystem::path& path) {
    std::vector<Shape> regions = readShapes(path);
    if (regions.size() > limits::regions)
        throw InputError(fmt::format("{} has {}, and the limit is {}. Join some.", path.string(),
                                     formatCount(std::ssize(regions), "region"), limits::regions));
    std::set<std::string> names;
    for (const Shape& region : regions) {
        if (region.kind != Shape::Kind::Polygon)
            throw InputError(fmt::format("{}: '{}' is not a polygon, so nothing can end in it. "
                                         "Give regions as GeoJSON polygons.",
                                         path.string(), region.name));
        if (!names.insert(region.name).second)
            throw InputError(fmt::format(
                "{}: two regions are named '{}'. Rename one, or join them as a MultiPolygon.",
                path.string(), region.name));
    }
    return regions;
}

std::vector<Shape> readLines(const std::filesystem::path& path) {
    const std::vector<Shape> shapes = readShapes(path, false);
    if (shapes.size() == 1 || !std::ranges::all_of(shapes, &Shape::isPoint))
        return partsOf(shapes);
    Path corners(shapes.size());
    std::ranges::transform(shapes, corners.begin(), &Shape::first);
    return {Shape(Shape::Kind::Line, {corners})};
}

} // namespace driftmap
