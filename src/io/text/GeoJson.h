// Shapes from GeoJSON, and to it.
#pragma once

#include "model/Shape.h"

#include <nlohmann/json_fwd.hpp>

namespace driftmap {

using Json = nlohmann::ordered_json;

/// Each point of a MultiPoint is a shape; the other Multi kinds are one each. Throws InputError,
/// with a message that the caller starts with the file's name.
std::vector<Shape> shapesOf(const Json& geoJson);

/// With its coordinates as they are, so that shapesOf gives it back.
Json featureOf(const Shape& shape);
Json collectionOf(const std::vector<Shape>& shapes);

// As RFC 7946 wants them: within 180°W to 180°E and split at the date line, unless on a plane.
Json lineGeometry(const Path& path, bool isPlane);
Json polygonGeometry(const std::vector<Path>& rings, bool isPlane);

/// What is not UTF-8, as in some file names, is replaced.
std::string toText(const Json& json, int indent = -1);

/// Throws InputError, naming the file and the line.
Json parseJson(const std::string& text, const std::string& fileName);

} // namespace driftmap
