#include "cli/Commands.h"
#include "cli/Session.h"
#include "io/Shapes.h"
#include "io/output/FeatureFiles.h"
#include "model/Captions.h"
#include "model/Errors.h"
#include "render/Plots.h"

#include <fmt/format.h>

namespace driftmap {
namespace {

Shape probeOf(const std::string& text, std::vector<std::filesystem::path>& inputs) {
    if (std::error_code ignored;
        !std::filesystem::exists(text, ignored) && text.find(',') != std::string::npos)
        return parseLonLat(text);
    const std::vector<Shape> shapes = readShapes(inputs.emplace_back(text));
    if (shapes.size() > 1)
        throw InputError(fmt::format(
            "{} holds {}, and a probe is one. Keep one, or join them as a MultiPolygon.", text,
            formatCount(std::ssize(shapes), "shape")));
    return shapes.front();
}

Json summaryOf(const Plan& plan, const ForecastReport& report, const Grid& grid) {
    const Tally& tally = report.tally;
    const auto range = [](Share share) { return Json::array({share.least, share.most}); };
    const bool isReach = plan.isTransfer() && plan.backward;
    const auto fate = [&](const Share& share) { return isReach ? Json() : Json(share.all); };
    Json summary{{"members", plan.members.size()},
                 {"particles", plan.isTransfer() ? plan.particles * plan.members.size() *
                                                       grid.ownersInDomain().area()
                                                 : tally.particles},
                 {"afloat", fate(tally.afloat)},
                 {"beached", fate(tally.beached)},
                 {"left_domain", fate(tally.leftDomain)},
                 {"touched_coast", plan.isTransfer() ? Json() : Json(tally.touchedCoast.all)}};
    if (!plan.isTransfer())
        summary["member_range"] = {{"afloat", range(tally.afloat)},
                                   {"beached", range(tally.beached)},
                                   {"left_domain", range(tally.leftDomain)},
                                   {"touched_coast", range(tally.touchedCoast)}};
    summary["diffusivity"] = plan.diffusivity;
    summary["method"] = nameOf(plan.method);
    summary["containment"] = Json::array();
    for (const Contour& contour : report.contours)
        summary["containment"].push_back({{"share", contour.share}, {"area_km2", contour.areaKm2}});
    if (const auto& probe = report.findings->probe) {
        summary["probe"] = {{"cells", probe->cells}, {"at_end", toJson(probe->present.back())}};
        if (!probe->arrived.empty())
            summary["probe"]["arrived"] = toJson(probe->arrived.back());
    }
    return summary;
}

std::string linesOf(const Plan& plan, const ForecastReport& report, const Catalog& catalog) {
    std::string lines =
        fmt::format("{}\n{}\n{}\n", describeRelease(plan, catalog), describePhysics(plan, catalog),
                    describeMoment(plan, catalog, plan.duration));
    if (!plan.isTransfer() || !plan.backward)
        lines += describeFate(plan, report.tally) + '\n';
    if (!report.contours.empty())
        lines += fmt::format("Of what is afloat: {}\n", describeContours(report.contours));
    if (report.findings->probe)
        lines += describeProbe(*report.findings->probe, plan) + '\n';
    const std::vector<Stretch>& stretches = report.findings->stranding;
    for (const Stretch& stretch :
         std::span(stretches).first(std::min<std::size_t>(stretches.size(), 3)))
        lines +=
            fmt::format("{} stranded on the {} of coast around {}\n", stretch.stranded.describe(),
                        formatMetres(1000 * stretch.lengthKm),
                        catalog.grid.surface().format(stretch.coast[stretch.coast.size() / 2]));
    return lines;
}

} // namespace

void runForecast(const Options& options) {
    Session session(options, "Drifting");
    ForecastOutputs outputs = options.outputs;
    for (const std::filesystem::path& path : options.seedFiles) {
        std::ranges::move(readShapes(path), std::back_inserter(session.scenario.seeds));
        outputs.otherInputs.push_back(path);
    }
    Questions questions = options.questions;
    if (!options.probe.empty())
        questions.probe = probeOf(options.probe, outputs.otherInputs);
    else if (!options.plot.empty())
        throw InputError("There is nothing to plot. Give a place with --probe.");
    const Plan plan = session.engine.planFor(session.scenario);
    const Provenance provenance{plan, session.catalog(), outputs.otherInputs};
    const auto figure = session.draftOf(options.figure, provenance);
    const auto plot = session.draftOf(options.plot, provenance);
    outputs.frame = !figure.empty();

    const ForecastReport report =
        runForecast(session.engine, plan, questions, outputs, session.outputs);
    session.drawMap(report.frame, {.seeds = plan.seeds, .probe = questions.probe}, figure,
                    provenance);
    session.drawPlot(
        [&](QSize size, double ratio) {
            return plotProbe(*report.findings->probe, plan, size, ratio);
        },
        plot, provenance);
    session.finish(plan, summaryOf(plan, report, session.catalog().grid),
                   linesOf(plan, report, session.catalog()), report.cost);
}

} // namespace driftmap
