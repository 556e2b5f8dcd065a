#include "io/grids/GridMapping.h"

#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>
#include <proj.h>

#include <array>
#include <memory>

namespace driftmap {
namespace {

using Projector = std::unique_ptr<PJ, decltype(&proj_destroy)>;

const std::map<std::string, std::string_view> projNames{{"albers_conical_equal_area", "aea"},
                                                        {"azimuthal_equidistant", "aeqd"},
                                                        {"lambert_azimuthal_equal_area", "laea"},
                                                        {"lambert_conformal_conic", "lcc"},
                                                        {"lambert_cylindrical_equal_area", "cea"},
                                                        {"mercator", "merc"},
                                                        {"oblique_mercator", "omerc"},
                                                        {"orthographic", "ortho"},
                                                        {"polar_stereographic", "stere"},
                                                        {"sinusoidal", "sinu"},
                                                        {"stereographic", "stere"},
                                                        {"transverse_mercator", "tmerc"},
                                                        {"vertical_perspective", "nsper"},
                                                        {"geostationary", "geos"}};

constexpr std::array<std::pair<const char*, const char*>, 11> projKeys{{
    {"longitude_of_central_meridian", "lon_0"},
    {"longitude_of_projection_origin", "lon_0"},
    {"straight_vertical_longitude_from_pole", "lon_0"},
    {"latitude_of_projection_origin", "lat_0"},
    {"scale_factor_at_projection_origin", "k_0"},
    {"scale_factor_at_central_meridian", "k_0"},
    {"azimuth_of_central_line", "alpha"},
    {"longitude_of_projection_origin", "lonc"},
    {"perspective_point_height", "h"},
    {"false_easting", "x_0"},
    {"false_northing", "y_0"},
}};

/// A PROJ string from the attributes of CF's appendix F; empty for a mapping that is not there.
std::string definitionOf(const Variable& mapping, double metresPerUnit) {
    const Attributes& attributes = mapping.attributes;
    const std::string name = attributes.text("grid_mapping_name");
    if (name == "rotated_latitude_longitude")
        return fmt::format("+proj=ob_tran +o_proj=eqc +o_lat_p={} +o_lon_p={} +lon_0={} +R={}",
                           attributes.number("grid_north_pole_latitude").value_or(90),
                           attributes.number("north_pole_grid_longitude").value_or(0),
                           180 + attributes.number("grid_north_pole_longitude").value_or(180),
                           1 / radiansPerDegree);
    const auto parallels = attributes.numbers("standard_parallel");
    const bool lacksPole =
        name == "polar_stereographic" && !attributes.number("latitude_of_projection_origin");
    if (!projNames.contains(name) || (lacksPole && parallels.empty()))
        return "";
    const Surface surface = surfaceOf(mapping);
    std::string text = fmt::format("+proj={} +a={} +es={}", projNames.at(name),
                                   surface.radiusMetres, surface.eccentricitySquared);
    for (const auto& [attribute, key] : projKeys) {
        if (const auto value = attributes.number(attribute))
            text += fmt::format(
                " +{}={}", key,
                std::string_view(attribute).starts_with("false") ? *value * metresPerUnit : *value);
    }
    if (lacksPole)
        text += parallels.front() > 0 ? " +lat_0=90" : " +lat_0=-90";
    if (!parallels.empty())
        text +=
            fmt::format(" +lat_ts={0} +lat_1={0} +lat_2={1}", parallels.front(), parallels.back());
    return text;
}

/// A PROJ string as a bare projection of coordinates that are already in metres.
std::string inMetres(const std::string& definition) {
    std::vector<std::string_view> words = split(definition, ' ');
    std::erase_if(words, [](std::string_view word) {
        return word.starts_with("+units=") || word.starts_with("+to_meter=") ||
               word.starts_with("+type=");
    });
    return fmt::format("{}", fmt::join(words, " "));
}

} // namespace

const Variable* projectionOf(const GriddedVariable& data) {
    // The long form is "name: x y other: lon lat".
    const std::string text = data.variable.attributes.text("grid_mapping");
    const Variable* mapping = data.file.header().find(trimmed(split(text, ':').front()));
    if (mapping == nullptr || mapping->attributes.text("grid_mapping_name") == "latitude_longitude")
        return nullptr;
    const Variable* x = coordinateOf(data.file.header(), data.x());
    return mapping->attributes.find("grid_mapping_name") != nullptr || x == nullptr ||
                   !isLongitude(*x)
               ? mapping
               : nullptr;
}

Surface surfaceOf(const Variable& mapping) {
    const Attributes& attributes = mapping.attributes;
    Surface surface;
    surface.radiusMetres =
        attributes.number("earth_radius")
            .value_or(attributes.number("semi_major_axis").value_or(earthRadiusMetres));
    if (!(surface.radiusMetres > 1e6))
        return {}; // in kilometres, or nonsense
    double flattening = 1 - attributes.number("semi_minor_axis").value_or(surface.radiusMetres) /
                                surface.radiusMetres;
    if (const double inverse = attributes.number("inverse_flattening").value_or(0); inverse > 1)
        flattening = 1 / inverse;
    surface.eccentricitySquared = flattening * (2 - flattening);
    return surface;
}

Points projectedPoints(const GriddedVariable& data, const std::vector<double>& x,
                       const std::vector<double>& y, double metresPerUnit) {
    const Variable& mapping = *projectionOf(data);
    const std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context(
        proj_context_create(), proj_context_destroy);
    proj_log_level(context.get(), PJ_LOG_NONE);
    proj_context_set_enable_network(context.get(), 0);
    const auto own = [](PJ* made) { return Projector(made, proj_destroy); };

    Points points{
        surfaceOf(mapping), static_cast<int>(x.size()), static_cast<int>(y.size()), {}, {},
        mapping.name};
    const std::string definition = definitionOf(mapping, metresPerUnit);
    Projector projector =
        own(definition.empty() ? nullptr : proj_create(context.get(), definition.c_str()));
    for (const char* name : {"crs_wkt", "spatial_ref"}) {
        if (projector || mapping.attributes.text(name).empty())
            continue;
        const Projector system = own(proj_create_from_wkt(
            context.get(), mapping.attributes.text(name).c_str(), nullptr, nullptr, nullptr));
        const char* text =
            system ? proj_as_proj_string(context.get(), system.get(), PJ_PROJ_5, nullptr) : nullptr;
        if (const std::string full = text != nullptr ? text : ""; !full.empty())
            projector = own(proj_create(context.get(), inMetres(full).c_str()));
    }
    for (const char* name : {"proj4", "proj4_string", "proj4text"}) {
        if (const std::string text = mapping.attributes.text(name);
            !projector && text.starts_with("+proj="))
            projector = own(proj_create(context.get(), inMetres(text).c_str()));
    }
    for (std::size_t node = 0; projector && node < x.size() * y.size(); ++node) {
        const PJ_COORD angles = proj_trans(
            projector.get(), PJ_INV, proj_coord(x[node % x.size()], y[node / x.size()], 0, 0));
        if (!std::isfinite(angles.lp.lam + angles.lp.phi))
            break;
        points.rays.push_back(points.surface.toRay(
            {angles.lp.lam / radiansPerDegree, angles.lp.phi / radiansPerDegree}));
    }
    if (points.rays.size() < x.size() * y.size())
        throw InputError(fmt::format(
            "The grid mapping {} of {} is unknown, incomplete, or does not cover the grid. "
            "Give a file with the longitudes and latitudes as --grid.",
            mapping.name, data.describe()));
    return points;
}

} // namespace driftmap
