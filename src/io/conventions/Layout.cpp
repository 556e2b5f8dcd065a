#include "io/conventions/Layout.h"

#include "io/conventions/Units.h"
#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>

namespace driftmap {
namespace {

enum class Purpose { X, Y, Time, Level, Member, Unknown };

class Pattern {
public:
    explicit Pattern(const char* expression) : m_regex(expression, std::regex::icase) {}
    bool operator()(const std::string& text) const {
        return text.size() < 300 && std::regex_match(text, m_regex);
    }

private:
    std::regex m_regex;
};

std::string axisOf(const Variable& variable) {
    for (const char* name : {"axis", "cartesian_axis", "grads_dim", "_CoordinateAxisType"}) {
        if (const std::string axis = variable.attributes.text(name); !axis.empty())
            return lowerCase(axis);
    }
    return "";
}

Purpose roleByName(const std::string& name) {
    static const Pattern x(
        R"(x|x[cgtuvh]|xp1|[xn]?i|nx|xi_\w+|west_east(_stag)?|[rgn]?lon(gitude)?(_?\w{0,2})|x_?\d|x[tu]_ocean|x_grid_\w)");
    static const Pattern y(
        R"(y|y[cgtuvh]|yp1|[yn]?j|ny|eta_\w+|south_north(_stag)?|[rgn]?lat(itude)?(_?\w{0,2})|y_?\d|y[tu]_ocean|y_grid_\w)");
    static const Pattern time(R"(t|mt|t_ax|(\w+_)?times?\d?|time_\w+)");
    static const Pattern level(
        R"(z\w{0,9}|k|n?depth\w{0,3}|\w{0,9}lev(el)?s?|layers?|height\w*|alt(itude)?|s_rho|s_w|sigma|hybrid|bottom_top(_stag)?|pres(sure)?|isobaric\w*)");
    static const Pattern member(
        R"(realization|realisation|number|ens(emble)?(_members?)?\d?|members?(_id)?|copy|m)");
    if (member(name))
        return Purpose::Member;
    if (time(name))
        return Purpose::Time;
    if (level(name))
        return Purpose::Level;
    return x(name) ? Purpose::X : y(name) ? Purpose::Y : Purpose::Unknown;
}

Purpose roleOf(const Header& header, const Dimension& dimension) {
    // Files converted from GRIB have their times along `step`.
    if (const Variable* valid = header.find("valid_time");
        valid != nullptr && std::ranges::count(valid->dimensions, dimension) > 0)
        return Purpose::Time;
    const Variable* coordinate = coordinateOf(header, dimension);
    if (coordinate == nullptr)
        return roleByName(dimension.name);
    const std::string axis = axisOf(*coordinate);
    const std::string standardName = coordinate->attributes.text("standard_name");
    if (isMemberNumber(*coordinate))
        return Purpose::Member;
    if (isLongitude(*coordinate) || standardName == "projection_x_coordinate")
        return Purpose::X;
    if (isLatitude(*coordinate) || standardName == "projection_y_coordinate")
        return Purpose::Y;
    if (isTime(*coordinate))
        return Purpose::Time;
    if (axis == "z" || coordinate->attributes.find("positive") != nullptr ||
        standardName == "depth")
        return Purpose::Level;
    if (const Purpose named = roleByName(dimension.name); named != Purpose::Unknown)
        return named;
    if (axis == "x" || axis == "y")
        return axis == "x" ? Purpose::X : Purpose::Y;
    return sizeOfUnit(coordinate->units(), "Pa") ? Purpose::Level : Purpose::Unknown;
}

void refuseMesh(const Header& header, const Variable& variable) {
    static const Pattern meshName("node|nodes|nele|n?cells?|n?mesh.*|n?faces?|n?edges?|elem.*");
    const auto isAlongMesh = [&](const Dimension& dimension) {
        const auto along = [&](auto isKind) {
            return std::ranges::any_of(header.variables, [&](const Variable& other) {
                return other.dimensions == std::vector{dimension} && isKind(other);
            });
        };
        return meshName(dimension.name) || (along(isLongitude) && along(isLatitude));
    };
    if (variable.attributes.find("mesh") != nullptr ||
        std::ranges::any_of(variable.dimensions, isAlongMesh))
        throw InputError(fmt::format("{} in {} is on an unstructured mesh or a list of points. "
                                     "Interpolate it to a regular grid first.",
                                     variable.name, header.path.string()));
}

} // namespace

bool isLongitude(const Variable& variable) {
    static const Pattern units("degrees?[ _]?e(ast)?");
    static const Pattern name(R"((nav_|g|x|u|t)?lon(g|gitude)?s?(_?\w{0,3})|glam\w)");
    const std::string standardName = variable.attributes.text("standard_name");
    return standardName != "grid_longitude" &&
           (units(variable.units()) || standardName == "longitude" || name(variable.name));
}

bool isLatitude(const Variable& variable) {
    static const Pattern units("degrees?[ _]?n(orth)?");
    static const Pattern name(R"((nav_|g|x|u|t)?lat(itude)?s?(_?\w{0,3})|gphi\w)");
    const std::string standardName = variable.attributes.text("standard_name");
    return standardName != "grid_latitude" &&
           (units(variable.units()) || standardName == "latitude" || name(variable.name));
}

bool isTime(const Variable& variable) {
    const std::string axis = axisOf(variable);
    return lowerCase(variable.units()).find(" since ") != std::string::npos || axis == "t" ||
           axis == "time" || variable.attributes.text("standard_name") == "time";
}

bool isMemberNumber(const Variable& variable) {
    const std::string axis = axisOf(variable);
    const std::string standardName = variable.attributes.text("standard_name");
    return standardName == "realization" || standardName == "ensemble_member_id" || axis == "e" ||
           axis == "ensemble";
}

const Variable* coordinateOf(const Header& header, const Dimension& dimension) {
    const auto isAlong = [&](const Variable& variable) {
        return variable.isNumeric() && variable.dimensions.size() == 1 &&
               variable.dimensions.front().name == dimension.name;
    };
    const Variable* named = header.find(dimension.name);
    if (named != nullptr && isAlong(*named) && !named->units().empty())
        return named;
    for (const Variable& variable : header.variables) {
        if (isAlong(variable) &&
            (isLongitude(variable) || isLatitude(variable) || isTime(variable)))
            return &variable;
    }
    return named != nullptr && isAlong(*named) ? named : nullptr;
}

const Variable* shiftedCoordinateOf(const Header& header, const Variable& variable,
                                    const Dimension& dimension) {
    const std::string names = variable.attributes.text("coordinates");
    for (const std::string_view name : split(names, ' ')) {
        const Variable* own = header.find(name);
        if (own != nullptr && name != dimension.name && own->dimensions == std::vector{dimension} &&
            own->attributes.number("c_grid_axis_shift"))
            return own;
    }
    return nullptr;
}

Layout findLayout(const Header& header, const Variable& variable) {
    refuseMesh(header, variable);
    Layout layout;
    const std::array slots{&layout.x, &layout.y, &layout.time, &layout.level, &layout.member};
    const auto lengthAt = [&](int index) { return variable.dimensions[index].length; };
    for (int index = 0; index < std::ssize(variable.dimensions); ++index) {
        const Dimension& dimension = variable.dimensions[index];
        if (dimension.length == 0)
            throw InputError(fmt::format("{} in {} is empty: its dimension {} has length 0. Leave "
                                         "the file out, or write it again.",
                                         variable.name, header.path.string(), dimension.name));
        const Purpose role = roleOf(header, dimension);
        int* slot = role == Purpose::Unknown ? nullptr : slots.at(static_cast<int>(role));
        if (slot != nullptr && (*slot == Layout::absent || lengthAt(*slot) == 1))
            *slot = index;
        else if (dimension.length > 1)
            throw InputError(fmt::format(
                "{} in {} has a dimension, {}, that is not clearly its longitude, latitude, time, "
                "level or member. Give it a CF coordinate variable, or cut it down to one index.",
                variable.name, header.path.string(), dimension.name));
    }
    if (layout.x == Layout::absent || layout.y == Layout::absent)
        throw InputError(
            fmt::format("{} in {} lacks two horizontal dimensions. Give velocities on a grid.",
                        variable.name, header.path.string()));
    return layout;
}

} // namespace driftmap
