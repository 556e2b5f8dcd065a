#include "cli/Commands.h"
#include "cli/Session.h"
#include "compute/Connectivity.h"
#include "compute/Skill.h"
#include "compute/Stretching.h"
#include "io/Drifters.h"
#include "io/Shapes.h"
#include "io/output/Tables.h"
#include "jobs/StretchingJob.h"
#include "model/Captions.h"
#include "model/Errors.h"
#include "render/Plots.h"

#include <fmt/format.h>

namespace driftmap {

void mapStretching(const Options& options) {
    Session session(options, "Stretching");
    MapKind& shown = session.work.questions.map;
    if (shown != MapKind::Probability && !isStretching(shown) && options.projectFile.empty())
        throw InputError(
            "--show: the maps of ftle are ftle_mean and ftle_spread. Choose one of them.");
    shown = isStretching(shown) ? shown : MapKind::FtleMean;
    session.work.scenario.seeds.clear();
    const Catalog& catalog = session.catalog();
    const Plan plan = stretchingPlan(session.work.scenario, catalog);
    const Provenance provenance{plan, catalog, session.otherInputs};
    const Box cells = catalog.grid.ownersInDomain();
    session.chooseBackend(plan, static_cast<double>(cells.area() * plan.members.size()));
    if (!session.shareOut(provenance, options.team.narrowedTo(plan, cells.rows)))
        return;
    const auto figure = session.draftOf(options.figure, provenance);
    const StretchingReport report =
        runStretching(session.engine, plan, session.draftOf(options.outputs.maps, provenance),
                      figure.empty() ? std::nullopt : std::optional(session.work.asked()));
    if (!options.team.leads())
        return session.leave(plan);
    if (report.frame)
        session.drawMap({report.frame, session.marks(), session.work.style}, figure);
    session.finish(plan,
                   {{"members", plan.members.size()},
                    {"ftle_mean_range", {report.mean.least, report.mean.most}}},
                   fmt::format("{}\n{}\n{}: {:.3g} to {:.3g}\n", describeRelease(plan, catalog),
                               describePhysics(plan, catalog),
                               describeMap(MapKind::FtleMean, plan, 0), report.mean.least,
                               report.mean.most),
                   report.cost);
}

void connectRegions(const Options& options) {
    Session session(options, "Drifting");
    const Catalog& catalog = session.catalog();
    session.work.scenario.seeds = readRegions(options.regions);
    const Plan plan = session.planFor(session.work.scenario);
    session.otherInputs.push_back(options.regions);
    const Provenance provenance{plan, catalog, session.otherInputs};
    if (!session.shareOut(provenance, options.team.narrowedTo(plan, plan.particles)))
        return;
    const auto table = session.csvOf(options.table, provenance);
    const auto figure = session.draftOf(options.figure, provenance);

    const Connectivity found = connect(plan, session.engine);
    if (!options.team.leads())
        return session.leave(plan);
    if (table)
        table->write(toCsv(found));
    session.drawPlot(
        [&](QSize size, double ratio) { return plotConnectivity(found, plan, size, ratio); },
        figure, provenance);
    Json rows = Json::array();
    std::string lines =
        fmt::format("{}\n{}\n", describeRelease(plan, catalog), describePhysics(plan, catalog));
    for (std::size_t from = 0; from < found.regions.size(); ++from) {
        for (std::size_t to = 0; to < found.regions.size(); ++to) {
            const Share& share = found.between(from, to);
            if (options.json)
                rows.push_back({{"from", found.regions[from]},
                                {"to", found.regions[to]},
                                {"probability", share.all},
                                {"spread", share.spread}});
            else if (share.all > 0 && (!table || found.regions.size() <= 5))
                lines += fmt::format("{} to {}: {}\n", found.regions[from], found.regions[to],
                                     share.describe());
        }
    }
    session.finish(plan,
                   {{"members", plan.members.size()},
                    {"particles", plan.totalParticles()},
                    {"connectivity", rows}},
                   lines, {});
}

void scoreMembers(const Options& options) {
    Session session(options, "Following the drifters");
    const Catalog& catalog = session.catalog();
    DrifterFile file = readDrifters(options.drifters, catalog.time.calendar);
    const Plan plan = skillPlan(session.work.scenario, catalog);
    session.otherInputs.push_back(options.drifters);
    const Provenance provenance{plan, catalog, session.otherInputs};
    session.chooseBackend(plan, static_cast<double>(file.drifters.size() * plan.members.size()));
    if (!session.shareOut(provenance, options.team.narrowedTo(1)))
        return;
    const auto table = session.csvOf(options.table, provenance);
    const auto separations = session.csvOf(options.separations, provenance);
    const auto figure = session.draftOf(options.figure, provenance);
    const auto plot = session.draftOf(options.plot, provenance);

    const auto skill = std::make_shared<const Skill>(
        scoreDrifters(file.drifters, session.work.scenario, session.engine));
    if (table)
        table->write(toCsv(*skill));
    if (separations)
        separations->write(separationsCsv(*skill, catalog));
    if (!figure.empty()) {
        const Forecast flow(plan, session.engine.cacheFor(plan));
        const Seconds first =
            std::clamp(skill->drifters.front().drifter.fixes.front().time - plan.start, Seconds(0),
                       plan.duration);
        session.work.scenario.seeds.clear();
        session.work.drifters.clear();
        Marks marks = session.marks();
        marks.skill = skill;
        session.work.drifters = options.drifters;
        session.drawMap({FrameMaker().make(flow, {}, Census(flow.cache()), first,
                                           {.looks = session.work.style.looks()}),
                         marks, session.work.style},
                        figure);
    }
    session.drawPlot(
        [&](QSize size, double ratio) {
            return plotSkill(*skill, plan, catalog.grid.surface(), size, ratio);
        },
        plot, provenance);

    Json members = Json::array();
    for (std::size_t slot = 0; slot < skill->members.size(); ++slot)
        members.push_back({{"member", std::max(skill->members[slot], 0)},
                           {"skill", skill->scores[slot].skill},
                           {"separation_km", skill->scores[slot].separationKm}});
    Json ranking = Json::array();
    std::string lines = fmt::format("{}\n{}\nRank  Member  Skill  Separation\n",
                                    describePhysics(plan, catalog), describeSkill(*skill, plan));
    for (const std::size_t slot : skill->ranking()) {
        ranking.push_back(std::max(skill->members[slot], 0));
        lines += fmt::format("{:>4}  {:>6}  {:.3f}  {:>10}\n", ranking.size(),
                             formatMembers({skill->members[slot]}), skill->scores[slot].skill,
                             formatMetres(1000 * skill->scores[slot].separationKm));
    }
    file.notes.insert(file.notes.end(), skill->notes.begin(), skill->notes.end());
    session.finish(
        plan, {{"members", members}, {"ranking", ranking}, {"drifters", skill->drifters.size()}},
        lines, {}, file.notes);
}

} // namespace driftmap
