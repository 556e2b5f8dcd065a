#include "io/conventions/Quantities.h"

#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace driftmap {
namespace {

using enum Quantity;

/// In these, @ is eastward or northward, and # is x or y.
constexpr std::array<std::pair<std::string_view, Quantity>, 36> standardNames{{
    {"@_sea_water_velocity", Current},
    {"surface_@_sea_water_velocity", Current},
    {"@_sea_water_velocity_assuming_no_tide", Current},
    {"sea_water_#_velocity", Current},
    {"#_sea_water_velocity", Current},
    {"surface_sea_water_#_velocity", Current},
    {"sea_water_surface_#_velocity", Current},
    {"@_current_velocity", Current},
    {"@_eulerian_current_velocity", Current},
    {"@_wind", Wind},
    {"surface_@_wind", Wind},
    {"#_wind", Wind},
    {"grid_@_wind", Wind},
    {"surface_#_wind", Wind},
    {"#_wind_10m", Wind},
    {"geostrophic_@_sea_water_velocity", GeostrophicCurrent},
    {"surface_geostrophic_@_sea_water_velocity", GeostrophicCurrent},
    {"surface_@_geostrophic_sea_water_velocity", GeostrophicCurrent},
    {"surface_geostrophic_sea_water_#_velocity", GeostrophicCurrent},
    {"@_geostrophic_current_velocity", GeostrophicCurrent},
    {"surface_geostrophic_@_sea_water_velocity_assuming_mean_sea_level_for_geoid",
     GeostrophicCurrent},
    {"surface_geostrophic_@_sea_water_velocity_assuming_sea_level_for_geoid", GeostrophicCurrent},
    {"surface_@_geostrophic_sea_water_velocity_assuming_sea_level_for_geoid", GeostrophicCurrent},
    {"surface_geostrophic_sea_water_#_velocity_assuming_mean_sea_level_for_geoid",
     GeostrophicCurrent},
    {"surface_geostrophic_sea_water_#_velocity_assuming_sea_level_for_geoid", GeostrophicCurrent},
    {"barotropic_@_sea_water_velocity", DepthMeanCurrent},
    {"barotropic_sea_water_#_velocity", DepthMeanCurrent},
    {"baroclinic_@_sea_water_velocity", BaroclinicCurrent},
    {"baroclinic_sea_water_#_velocity", BaroclinicCurrent},
    {"baroclinic_#_sea_water_velocity", BaroclinicCurrent},
    {"sea_surface_wave_stokes_drift_@_velocity", StokesDrift},
    {"sea_surface_wave_stokes_drift_#_velocity", StokesDrift},
    {"@_surface_stokes_drift", StokesDrift},
    {"sea_water_stokes_#_velocity", StokesDrift},
    {"@_stokes_drift_velocity", StokesDrift},
    {"@_stokes_drift", StokesDrift},
}};

struct KnownNames {
    std::string_view u;
    std::string_view v;
    Quantity quantity;
};

constexpr std::array<KnownNames, 34> variableNames{{
    {"uo", "vo", Current},
    {"utotal", "vtotal", Current},
    {"u_eastward", "v_northward", Current},
    {"water_u", "water_v", Current},
    {"uvel", "vvel", Current},
    {"vozocrtx", "vomecrty", Current},
    {"evelmass", "nvelmass", Current},
    {"ucur", "vcur", Current},
    {"curr_ucmp", "curr_vcmp", Current},
    {"uos", "vos", Current},
    {"ssu", "ssv", Current},
    {"u_sur", "v_sur", Current},
    {"u_surface", "v_surface", Current},
    {"u", "v", Unlabelled},
    {"u10", "v10", Wind},
    {"10u", "10v", Wind},
    {"uas", "vas", Wind},
    {"ua", "va", Wind},
    {"uwind", "vwind", Wind},
    {"uwnd", "vwnd", Wind},
    {"air_u", "air_v", Wind},
    {"wind_u", "wind_v", Wind},
    {"air_ucmp", "air_vcmp", Wind},
    {"ugrd10m", "vgrd10m", Wind},
    {"ugrd", "vgrd", Wind},
    {"u-component_of_wind_height_above_ground", "v-component_of_wind_height_above_ground", Wind},
    {"u-component_of_wind_isobaric", "v-component_of_wind_isobaric", Wind},
    {"ugos", "vgos", GeostrophicCurrent},
    {"ubar", "vbar", DepthMeanCurrent},
    {"vsdx", "vsdy", StokesDrift},
    {"u_stokes", "v_stokes", StokesDrift},
    {"ustokes", "vstokes", StokesDrift},
    {"ust", "vst", StokesDrift},
    {"uuss", "vuss", StokesDrift},
}};

std::string spelled(std::string_view pattern, int component) {
    const std::size_t mark = pattern.find_first_of("@#");
    const std::array geographic{"eastward", "northward"};
    const std::array alongGrid{"x", "y"};
    return fmt::format("{}{}{}", pattern.substr(0, mark),
                       (pattern[mark] == '@' ? geographic : alongGrid).at(component),
                       pattern.substr(mark + 1));
}

/// A velocity, and its place in the order of preference.
struct Candidate : VelocityVariable {
    int nameRank = variableNames.size();
};

bool matchStandardName(std::string name, Candidate& found) {
    name = lowerCase(name.substr(0, name.find("_at_u_location")));
    name = name.substr(0, name.find("_at_v_location"));
    static const auto known = [] {
        std::map<std::string, std::pair<std::size_t, int>> all;
        for (std::size_t entry = 0; entry < standardNames.size(); ++entry) {
            for (const int component : {0, 1})
                all[spelled(standardNames[entry].first, component)] = {entry, component};
        }
        return all;
    }();
    const auto match = known.find(name);
    if (match == known.end())
        return false;
    const auto& [pattern, quantity] = standardNames[match->second.first];
    const bool alongGrid = pattern.find('#') != std::string::npos || pattern.starts_with("grid_");
    found.component = match->second.second;
    found.quantity = quantity;
    found.direction = alongGrid ? Direction::AlongGrid : Direction::Geographic;
    return true;
}

/// A name without what tells u from v, so that x_wind_10m pairs with y_wind_10m alone.
std::string stemOf(const std::string& name) {
    std::string stem = lowerCase(name);
    for (const std::string_view word :
         {"eastward", "northward", "east", "north", "zonal", "meridional"}) {
        if (const auto at = stem.find(word); at != std::string::npos)
            stem.erase(at, word.size());
    }
    std::erase_if(stem, [](char letter) {
        return std::string_view("uvxyen").find(letter) != std::string_view::npos;
    });
    return stem;
}

Quantity guessFromWords(const Variable& variable) {
    const std::string words = lowerCase(variable.attributes.text("long_name") + " " +
                                        variable.attributes.text("description"));
    const auto has = [&](const char* word) { return words.find(word) != std::string::npos; };
    if (has("wind"))
        return Wind;
    if (has("geostrophic"))
        return GeostrophicCurrent;
    return has("-momentum") || has("current") || has("ocean") || has("sea") || has("water")
               ? Current
               : Unlabelled;
}

std::optional<Candidate> recognise(const Variable& variable) {
    Candidate found;
    found.variable = &variable;
    found.pair = stemOf(variable.name);
    const std::string standardName = variable.attributes.text("standard_name");
    found.byStandardName = matchStandardName(standardName, found);
    const bool labelled = found.byStandardName ||
                          matchStandardName(variable.attributes.text("long_name"), found) ||
                          matchStandardName(variable.name, found);
    const std::string name = lowerCase(variable.name);
    const auto* known = std::ranges::find_if(
        variableNames, [&](const KnownNames& names) { return name == names.u || name == names.v; });
    if (known == variableNames.end())
        return labelled ? std::optional(found) : std::nullopt;

    found.pair = known->u;
    found.nameRank = static_cast<int>(known - variableNames.begin());
    if (!labelled) {
        found.component = name == known->u ? 0 : 1;
        found.quantity = known->quantity == Unlabelled ? guessFromWords(variable) : known->quantity;
        if (known->u == "u_eastward" || known->u == "evelmass")
            found.direction = Direction::Geographic;
    }
    return found;
}

std::optional<Quantity> quantityFor(Role role) {
    return role == Role::Flow ? std::nullopt
                              : std::optional(role == Role::Wind ? Wind : StokesDrift);
}

std::vector<VelocityVariable> namedByUser(const Header& header, const OpenOptions& options) {
    std::vector<VelocityVariable> named;
    for (const int component : {0, 1}) {
        const Variable* variable = header.find(component == 0 ? options.uName : options.vName);
        if (variable == nullptr || !variable->isNumeric())
            continue;
        VelocityVariable found{variable, component, guessFromWords(*variable), Direction::Unstated,
                               true,     ""};
        if (const auto known = recognise(*variable)) {
            found.quantity = known->quantity;
            found.direction = known->direction;
        }
        found.quantity = quantityFor(options.role).value_or(found.quantity);
        named.push_back(found);
    }
    return named;
}

} // namespace

std::vector<VelocityVariable> findVelocity(const Header& header, const OpenOptions& options) {
    if (!options.uName.empty())
        return namedByUser(header, options);
    const auto wanted = quantityFor(options.role);
    std::vector<Candidate> candidates;
    for (const Variable& variable : header.variables) {
        auto found = recognise(variable);
        if (found && wanted && found->quantity == Unlabelled) {
            found->quantity = *wanted;
            found->nameRank = variableNames.size() + 1; // after any that says what it is
        }
        if (found && wanted.value_or(found->quantity) == found->quantity && variable.isNumeric() &&
            variable.dimensions.size() >= 2)
            candidates.push_back(*found);
    }
    if (candidates.empty())
        return {};
    const auto partnerOf = [&](const Candidate& one) {
        return std::ranges::find_if(candidates, [&](const Candidate& other) {
            return other.component != one.component && other.pair == one.pair;
        });
    };
    const Candidate& best = *std::ranges::min_element(candidates, {}, [&](const Candidate& one) {
        const bool onModelLevels = one.variable->name.ends_with("_ml");
        return std::tuple(partnerOf(one) == candidates.end(), one.quantity, onModelLevels,
                          one.nameRank, one.pair);
    });
    std::vector<VelocityVariable> chosen{best};
    if (const auto partner = partnerOf(best); partner != candidates.end())
        chosen.push_back(*partner);
    else if (candidates.size() == 2 && candidates[0].component != candidates[1].component &&
             candidates[0].quantity == candidates[1].quantity)
        chosen = {candidates[0], candidates[1]}; // unlike names, but nothing else to pair with
    chosen.back().pair = chosen.front().pair;
    return chosen;
}

const Variable* findVerticalVelocity(const Header& header) {
    constexpr std::array standard{"upward_sea_water_velocity", "sea_water_z_velocity",
                                  "upward_sea_water_velocity_at_w_location", "upward_air_velocity",
                                  "lagrangian_tendency_of_air_pressure"};
    constexpr std::array usual{"w", "wo", "wvel", "vovecrtz", "water_w", "wap", "omega"};
    const Variable* named = nullptr;
    for (const Variable& variable : header.variables) {
        const std::string name = lowerCase(variable.name);
        if (!variable.isNumeric() || variable.dimensions.size() < 3 ||
            (name == "omega" && lowerCase(variable.units()).find("pa") == std::string::npos))
            continue;
        if (std::ranges::count(standard, variable.attributes.text("standard_name")) > 0)
            return &variable;
        named = named == nullptr && std::ranges::count(usual, name) > 0 ? &variable : named;
    }
    return named;
}

Medium mediumOf(Quantity quantity) {
    return quantity == Wind ? Medium::Air : Medium::Ocean;
}

std::string describeDriver(Quantity quantity) {
    switch (quantity) {
    case Wind:
        return "wind only; no vertical motion";
    case GeostrophicCurrent:
        return "geostrophic currents only; no wind";
    case DepthMeanCurrent:
        return "depth-mean currents only; no wind";
    case BaroclinicCurrent:
        return "baroclinic currents only; no wind";
    case StokesDrift:
        return "Stokes drift only; no currents or wind";
    default:
        return "currents only; no wind";
    }
}

} // namespace driftmap
