#include "io/output/Provenance.h"

#include <nlohmann/json.hpp>

namespace driftmap {

namespace {

/// Names alone: outputs get published, and the folders above them are the user's own affair.
Json namesOf(const std::vector<std::filesystem::path>& files) {
    Json names = Json::array();
    for (const std::filesystem::path& file : files)
        names.push_back(file.filename().string());
    return names;
}

} // namespace

std::vector<std::filesystem::path> Provenance::inputs() const {
    std::vector<std::filesystem::path> all = catalog.files;
    for (const Forcing& forcing : plan.forcings)
        all.insert(all.end(), forcing.source->catalog().files.begin(),
                   forcing.source->catalog().files.end());
    all.insert(all.end(), otherInputs.begin(), otherInputs.end());
    return all;
}

std::string Provenance::text() const {
    return json().dump(-1, ' ', true, Json::error_handler_t::replace);
}

Json Provenance::json() const {
    Json seeds = Json::array();
    for (const Shape& seed : plan.seeds)
        seeds.push_back(seed.isPoint() ? Json{seed.first().lon, seed.first().lat}
                                       : featureOf(seed));
    Json scenario{
        {"version", DRIFTMAP_VERSION},
        {"inputs", namesOf(catalog.files)},
        {"other_inputs", namesOf(otherInputs)},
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
        {"level", plan.levelValue ? Json(*plan.levelValue) : Json()},
        {"members", formatMembers(plan.lag ? std::vector{plan.laggedMember} : plan.members)},
        {"random_seed", plan.randomSeed},
        {"release_over_s", plan.releaseOver.count()},
        {"mix_s", plan.mix ? Json(plan.mix->count()) : Json()},
        {"lagged", plan.lag ? Json(formatLag(*plan.lag)) : Json()},
        {"method", nameOf(plan.method)},
        {"smooth_m", plan.smoothMetres},
    };
    const ChainQuestions& chains = questions.chains;
    if (!chains.lines.empty())
        scenario["material_lines"] = {{"shapes", collectionOf(chains.lines)},
                                      {"most_points", chains.mostPoints}};
    if (!chains.booms.empty())
        scenario["booms"] = {{"pins", collectionOf(chains.booms)},
                             {"lengths_m", chains.boomMetres},
                             {"draft_m", chains.draftMetres},
                             {"leak_speed", chains.leakSpeed}};
    if (questions.section)
        scenario["section"] = {{"line", featureOf(*questions.section)},
                               {"reach_m", questions.sectionReachMetres
                                               ? Json(*questions.sectionReachMetres)
                                               : Json()}};
    if (plan.isDeep)
        scenario["3d"] = {
            {"w", catalog.wName.empty() ? Json() : Json(catalog.wName)},
            {"start_depth", plan.startDepth},
            {"vertical_diffusivity", plan.verticalDiffusivity},
            {"rise_speed", plan.riseSpeed},
            {"depths", plan.depths ? Json{plan.depths->least, plan.depths->most} : Json()}};
    for (const Forcing& forcing : plan.forcings) {
        const Catalog& added = forcing.source->catalog();
        scenario[forcing.isWind ? "wind" : "stokes"] = {{"inputs", namesOf(added.files)},
                                                        {"u", added.uName},
                                                        {"v", added.vName},
                                                        {"share", forcing.share}};
    }
    return scenario;
}

} // namespace driftmap
