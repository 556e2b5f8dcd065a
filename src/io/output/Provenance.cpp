#include "io/output/Provenance.h"

#include <nlohmann/json.hpp>

namespace driftmap {

std::string scenarioJson(const Plan& plan, const Catalog& catalog) {
    using Json = nlohmann::ordered_json;
    Json seeds = Json::array();
    for (const LonLat seed : plan.seeds)
        seeds.push_back({seed.lon, seed.lat});
    // Names alone: outputs get published, and the folders above them are the user's own affair.
    Json inputs = Json::array();
    for (const std::filesystem::path& file : catalog.files)
        inputs.push_back(file.filename().string());
    const Json scenario{
        {"version", DRIFTMAP_VERSION},
        {"inputs", inputs},
        {"u", catalog.uName},
        {"v", catalog.vName},
        {"seeds", seeds},
        {"radius_m", plan.radiusMetres},
        {"particles", plan.particles},
        {"start", catalog.time.calendar.format(plan.start)},
        {"duration_s", plan.duration.count()},
        {"backward", plan.backward},
        {"dt_s", plan.askedStep ? Json(plan.askedStep->count()) : Json()},
        {"diffusivity", plan.diffusivity},
        {"coast", nameOf(plan.coast)},
        {"level", catalog.levels.values.empty() ? Json() : Json(catalog.levels.values[plan.level])},
        {"members", formatMembers(plan.members)},
        {"random_seed", plan.randomSeed},
    };
    return scenario.dump(-1, ' ', true, Json::error_handler_t::replace);
}

} // namespace driftmap
