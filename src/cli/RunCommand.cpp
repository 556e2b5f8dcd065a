#include "cli/Commands.h"
#include "cli/Session.h"
#include "io/Shapes.h"
#include "io/output/FeatureFiles.h"
#include "jobs/Video.h"
#include "model/Captions.h"
#include "model/Errors.h"
#include "render/Plots.h"

#include <fmt/format.h>

namespace driftmap {
namespace {

std::vector<Shape> shapesOf(const std::filesystem::path& path, Session& session) {
    if (!path.native().starts_with('{'))
        session.otherInputs.push_back(path);
    return readShapes(path);
}

Shape probeOf(const std::string& text, Session& session) {
    if (std::error_code ignored; !std::filesystem::exists(text, ignored) &&
                                 text.find(',') != std::string::npos && !text.starts_with('{'))
        return parseLonLat(text);
    const std::vector<Shape> shapes = shapesOf(text, session);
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
    Work& work = session.work;
    for (const std::filesystem::path& path : options.seedFiles)
        std::ranges::move(shapesOf(path, session), std::back_inserter(work.scenario.seeds));
    if (!options.probe.empty())
        work.questions.probe = probeOf(options.probe, session);
    if (!options.plot.empty() && (!work.questions.probe || work.scenario.seeds.empty()))
        throw InputError("There is nothing to plot. Give a seed, and a place with --probe.");
    const Plan plan = session.engine.planFor(work.scenario);
    const Provenance provenance{plan, session.catalog(), session.otherInputs};
    if (!options.video.empty())
        requireVideo(options.video, session.framing().size);
    const auto figure = session.draftOf(options.figure, provenance);
    const auto plot = session.draftOf(options.plot, provenance);
    const auto video = session.draftOf(options.video, provenance);
    if (const auto draft = session.draftOf(options.save, provenance); !draft.empty()) {
        Project project = Project::of(session.catalog(), work);
        project.camera = options.project.camera;
        project.elapsed = options.project.elapsed;
        writeText(draft, toJson(project, draft.parent_path().parent_path()));
    }
    const Marks marks = figure.empty() && video.empty() ? Marks() : session.marks();

    // The run's own last frame serves for the figure, unless a project shows something else.
    const Seconds shownAt = options.project.elapsed.value_or(plan.duration);
    ForecastOutputs outputs = options.outputs;
    outputs.otherInputs = session.otherInputs;
    Questions questions = work.asked();
    const bool showsStretching = isStretching(questions.map) && !options.projectFile.empty();
    questions.map = showsStretching ? MapKind::Probability : questions.map;
    outputs.frame =
        !figure.empty() && shownAt >= plan.duration && !work.comparison && !showsStretching;
    if (plan.seeds.empty() && outputs.writesAnything())
        throw InputError("The project has no seeds, so it has only a figure to give. Add one with "
                         "--seed LON,LAT.");
    const auto report =
        plan.seeds.empty()
            ? std::nullopt
            : std::optional(runForecast(session.engine, plan, questions, outputs, session.outputs));

    if (!figure.empty())
        session.drawMap(report && report->frame ? Picture{report->frame, marks, work.style}
                                                : Pictures(session.engine, work, marks).at(shownAt),
                        figure);
    if (!video.empty()) {
        session.needFonts();
        writeVideo(session.engine, work, marks, session.framing(), options.videoLength, video);
    }
    if (!report)
        return session.finish(plan, {{"members", plan.members.size()}}, "", {});
    session.drawPlot(
        [&](QSize size, double ratio) {
            return plotProbe(*report->findings->probe, plan, size, ratio);
        },
        plot, provenance);
    session.finish(plan, summaryOf(plan, *report, session.catalog().grid),
                   linesOf(plan, *report, session.catalog()), report->cost);
}

} // namespace driftmap
