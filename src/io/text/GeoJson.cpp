#include "io/text/GeoJson.h"

#include "model/Errors.h"
#include "model/Text.h"

#include <clipper.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace driftmap {
namespace {

const Json& memberOf(const Json& object, const char* key) {
    static const Json nothing;
    return object.contains(key) ? object[key] : nothing;
}

const Json& listOf(const Json& value, std::size_t least, std::string_view what) {
    if (!value.is_array() || value.size() < least)
        throw InputError(fmt::format("needs {}. Mend it or remove it.", what));
    return value;
}

LonLat pointOf(const Json& position) {
    if (!position.is_array() || position.size() < 2 || !position[0].is_number() ||
        !position[1].is_number())
        throw InputError(
            "has a position that is not two numbers. Write each as [longitude, latitude].");
    return {position[0], position[1]};
}

void addPath(std::vector<Path>& paths, const Json& positions, bool isRing) {
    Path& path = paths.emplace_back();
    for (const Json& position :
         listOf(positions, isRing ? 3 : 2,
                isRing ? "three positions in each ring" : "two positions in each line"))
        path.push_back(pointOf(position));
    if (isRing && path.front() == path.back())
        path.pop_back();
}

std::string nameOf(const Json& feature) {
    const Json& properties = memberOf(feature, "properties");
    const auto textOf = [](const Json& value) {
        return value.is_string()   ? std::string(trimmed(value.get<std::string>()))
               : value.is_number() ? value.dump()
                                   : "";
    };
    for (const char* key : {"name", "title", "label", "region", "id"}) {
        for (auto each = properties.begin(); properties.is_object() && each != properties.end();
             ++each) {
            if (lowerCase(each.key()) == key && !textOf(*each).empty())
                return textOf(*each);
        }
    }
    return textOf(memberOf(feature, "id"));
}

void addGeometry(const Json& geometry, const std::string& name, bool mayNest,
                 std::vector<Shape>& shapes) {
    const Json& type = memberOf(geometry, "type");
    if (type == "GeometryCollection" && mayNest) {
        for (const Json& each : listOf(memberOf(geometry, "geometries"), 1, "geometries"))
            addGeometry(each, name, false, shapes);
        return;
    }
    const std::string spelled = type.is_string() ? type.get<std::string>() : "";
    const bool isMulti = spelled.starts_with("Multi");
    const std::string kind = spelled.substr(isMulti ? 5 : 0);
    if (kind != "Point" && kind != "LineString" && kind != "Polygon")
        throw InputError("has no point, line or polygon. Give it one, or remove it.");
    const Json& coordinates = listOf(memberOf(geometry, "coordinates"), 1, "coordinates");
    std::vector<Path> paths;
    for (std::size_t index = 0; index < (isMulti ? coordinates.size() : 1); ++index) {
        const Json& part = isMulti ? coordinates[index] : coordinates;
        if (kind == "Point") {
            shapes.emplace_back(pointOf(part)).name = name;
        } else if (kind == "LineString") {
            addPath(paths, part, false);
        } else {
            for (const Json& ring : listOf(part, 1, "a ring"))
                addPath(paths, ring, true);
        }
    }
    if (!paths.empty())
        shapes.emplace_back(kind == "Polygon" ? Shape::Kind::Polygon : Shape::Kind::Line,
                            std::move(paths), name);
}

Json positionsOf(const Path& path) {
    Json positions = Json::array();
    for (const LonLat point : path)
        positions.push_back({point.lon, point.lat});
    return positions;
}

/// Clipper works in whole numbers. These are of about a tenth of a millimetre.
double unitOf(bool isPlane) {
    return isPlane ? 1e4 : 1e9;
}

Json ringOf(const ClipperLib::PolyNode& node, bool isPlane) {
    Path path;
    for (const ClipperLib::IntPoint point : node.Contour)
        path.push_back({static_cast<double>(point.X) / unitOf(isPlane),
                        static_cast<double>(point.Y) / unitOf(isPlane)});
    path.push_back(path.front());
    return positionsOf(path);
}

} // namespace

std::vector<Shape> shapesOf(const Json& geoJson) {
    const bool isCollection = memberOf(geoJson, "type") == "FeatureCollection";
    const Json& features = memberOf(geoJson, "features");
    std::vector<Shape> shapes;
    for (std::size_t index = 0;
         index < (isCollection ? (features.is_array() ? features.size() : 0) : 1); ++index) {
        const Json& feature = isCollection ? features[index] : geoJson;
        try {
            addGeometry(feature.contains("geometry") ? feature["geometry"] : feature,
                        nameOf(feature), true, shapes);
        } catch (const InputError& error) {
            throw InputError(fmt::format("feature {} {}", index + 1, error.what()));
        }
    }
    return shapes;
}

Json featureOf(const Shape& shape) {
    Json parts = Json::array();
    for (Path part : shape.parts) {
        if (shape.kind == Shape::Kind::Polygon && part.front() != part.back())
            part.push_back(part.front());
        parts.push_back(positionsOf(part));
    }
    const char* type = shape.isPoint()                   ? "Point"
                       : shape.kind == Shape::Kind::Line ? "MultiLineString"
                                                         : "Polygon";
    return {{"type", "Feature"},
            {"properties", {{"name", shape.name}}},
            {"geometry", {{"type", type}, {"coordinates", shape.isPoint() ? parts[0][0] : parts}}}};
}

Json collectionOf(const std::vector<Shape>& shapes) {
    Json features = Json::array();
    for (const Shape& shape : shapes)
        features.push_back(featureOf(shape));
    return {{"type", "FeatureCollection"}, {"features", features}};
}

Json lineGeometry(const Path& path, bool isPlane) {
    std::vector<Path> pieces(1);
    for (LonLat point : path) {
        point.lon = isPlane ? point.lon : wrapLongitude(point.lon, -180);
        if (!isPlane && !pieces.back().empty() &&
            std::abs(point.lon - pieces.back().back().lon) > 180) {
            const LonLat last = pieces.back().back();
            const double edge = std::copysign(180, last.lon);
            const double lat = last.lat + (point.lat - last.lat) * (edge - last.lon) /
                                              (point.lon + 2 * edge - last.lon);
            pieces.back().push_back({edge, lat});
            pieces.push_back({{-edge, lat}});
        }
        pieces.back().push_back(point);
    }
    Json lines = Json::array();
    for (const Path& piece : pieces) {
        if (piece.size() > 1)
            lines.push_back(positionsOf(piece));
    }
    return {{"type", "MultiLineString"}, {"coordinates", lines}};
}

Json polygonGeometry(const std::vector<Path>& rings, bool isPlane) {
    using namespace ClipperLib;
    const auto whole = [&](double value) { return std::llround(value * unitOf(isPlane)); };
    Clipper clipper;
    for (const driftmap::Path& ring : rings) {
        const driftmap::Path flat = isPlane ? ring : unwrapped(ring, true);
        for (int turns = isPlane ? 0 : -2; turns <= (isPlane ? 0 : 2); ++turns) {
            ClipperLib::Path copy;
            bool isInSight = isPlane;
            for (const LonLat point : flat) {
                copy.emplace_back(whole(point.lon) + turns * whole(360), whole(point.lat));
                isInSight = isInSight || std::abs(copy.back().X) < whole(180);
            }
            if (isInSight)
                clipper.AddPath(copy, ptSubject, true);
        }
    }
    // Shrunk by a hair, cells that meet at a corner part, and the polygons are valid for GIS.
    Paths filled;
    clipper.Execute(ctUnion, filled, pftEvenOdd, pftEvenOdd);
    ClipperOffset shrinker(1000);
    shrinker.AddPaths(filled, jtMiter, etClosedPolygon);
    shrinker.Execute(filled, -4);
    clipper.Clear();
    clipper.AddPaths(filled, ptSubject, true);
    const cInt side = whole(180);
    if (!isPlane)
        clipper.AddPath({{-side, -side}, {side, -side}, {side, side}, {-side, side}}, ptClip, true);
    PolyTree tree;
    clipper.Execute(isPlane ? ctUnion : ctIntersection, tree, pftEvenOdd, pftEvenOdd);
    Json polygons = Json::array();
    for (const PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        if (node->IsHole())
            continue;
        Json& polygon = polygons.emplace_back(Json::array({ringOf(*node, isPlane)}));
        for (const PolyNode* hole : node->Childs)
            polygon.push_back(ringOf(*hole, isPlane));
    }
    return {{"type", "MultiPolygon"}, {"coordinates", polygons}};
}

std::string toText(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json parseJson(const std::string& text, const std::string& fileName) {
    // Copying a value takes stack for each level. Brackets in names can only add a few to this
    // count.
    int depth = 0;
    for (const char letter : text) {
        depth += letter == '[' || letter == '{'
                     ? 1
                     : (depth > 0 && (letter == ']' || letter == '}') ? -1 : 0);
        if (depth > 2000)
            throw InputError(fileName +
                             " is nested too deeply to be what is wanted. Check the file.");
    }
    try {
        return Json::parse(text, nullptr, true, true);
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(fmt::format("{} is not valid JSON: {:.200}. Mend it, or save it again.",
                                     fileName, cause.substr(cause.find(' ') + 1)));
    }
}

} // namespace driftmap
