#include "cli/Commands.h"
#include "cli/Lines.h"
#include "cli/Session.h"
#include "compute/chains/ChainRun.h"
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
    session.noteInput(path);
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
    takeLines(options, session);
    const bool hasOnlyChains = work.scenario.seeds.empty() && work.questions.chains.asksAnything();
    const Plan plan = session.planFor(hasOnlyChains ? chainScenario(work.scenario) : work.scenario);
    const Provenance provenance{plan, session.catalog(), session.otherInputs, work.questions};
    const Team& team = session.engine.team;
    if (!session.shareOut(provenance, plan.seeds.empty()  ? team.narrowedTo(1)
                                      : plan.isTransfer() ? team
                                                          : team.narrowedTo(plan, plan.particles)))
        return;
    if (!options.video.empty() && team.leads())
        requireVideo(options.video, session.framing().size);
    const auto figure = session.draftOf(options.figure, provenance);
    const auto plot = session.draftOf(options.plot, provenance);
    const auto video = session.draftOf(options.video, provenance);
    const auto chainPlot = session.draftOf(options.chainPlot, provenance);
    const auto sectionPlot = session.draftOf(options.sectionPlot, provenance);
    const auto sectionTable = session.csvOf(options.sectionTable, provenance);
    if (const auto draft = session.draftOf(options.save, provenance); !draft.empty()) {
        Project project = Project::of(session.catalog(), work);
        project.camera = options.project.camera;
        project.elapsed = options.project.elapsed;
        writeText(draft, toJson(project, draft.parent_path().parent_path()));
    }
    const Marks marks = figure.empty() && video.empty() ? Marks() : session.marks();

    const Seconds shownAt =
        std::clamp(options.project.elapsed.value_or(plan.duration), Seconds(0), plan.duration);
    ForecastOutputs outputs = options.outputs;
    outputs.otherInputs = session.otherInputs;
    if (plan.seeds.empty() && outputs.writesAnything())
        throw InputError(
            "There are no seeds, and so no particles to write of. Add one with --seed LON,LAT.");
    if (work.questions.chains.asksAnything() && team.leads())
        outputs.others = runChains(session.engine, work, shownAt,
                                   {options.chainOutputs.shapes, outputs.every,
                                    options.chainOutputs.table, session.otherInputs},
                                   session.outputs);

    // The run's own last frame serves for the pictures, unless a project shows something else.
    Questions questions = work.asked();
    const bool showsStretching = isStretching(questions.map) && !options.projectFile.empty();
    questions.map = showsStretching ? MapKind::Probability : questions.map;
    const bool needsFrame = !(options.figure / options.sectionPlot / options.sectionTable).empty();
    const bool isPlain = needsFrame && !work.comparison && !showsStretching;
    outputs.frame = isPlain && shownAt == plan.duration;
    const auto report =
        plan.seeds.empty()
            ? std::nullopt
            : std::optional(runForecast(session.engine, plan, questions, outputs, session.outputs));
    if (!team.leads())
        return session.leave(plan);
    Picture picture{report ? report->frame : nullptr, marks, work.style};
    if (isPlain && hasOnlyChains) {
        const Forecast flow(plan, session.engine.cacheFor(plan));
        picture.frame =
            FrameMaker().make(flow, {}, Census(flow.cache()), shownAt, questions, outputs.others);
    } else if (needsFrame && !picture.frame) {
        picture = Pictures(session.engine, work, marks).at(shownAt);
    }

    if (!figure.empty())
        session.drawMap(picture, figure);
    if (sectionTable)
        sectionTable->write(toCsv(*picture.frame->section, provenance));
    session.drawPlot(
        [&](QSize size, double ratio) { return plotSection(*picture.frame, size, ratio); },
        sectionPlot, provenance);
    session.drawPlot(
        [&](QSize size, double ratio) {
            return plotChains(*outputs.others.chains, *outputs.others.chainHistory,
                              questions.chains, session.catalog().grid.surface(), size, ratio);
        },
        chainPlot, provenance);
    session.drawPlot(
        [&](QSize size, double ratio) {
            return plotProbe(*report->findings->probe, plan, size, ratio);
        },
        plot, provenance);
    if (!video.empty()) {
        session.needFonts();
        writeVideo(session.engine, work, marks, session.framing(), options.videoLength, video);
    }

    Json summary = report ? summaryOf(plan, *report, session.catalog().grid)
                          : Json{{"members", plan.members.size()}};
    std::string lines = report ? linesOf(plan, *report, session.catalog())
                               : describeRelease(plan, session.catalog()) + '\n';
    reportChains(outputs.others, questions.chains, summary, lines);
    std::vector<std::string> notes;
    if (plan.isDeep && session.catalog().wName.empty())
        notes.emplace_back("The files have no vertical velocity, so the water itself moves level.");
    session.finish(plan, summary, lines, report ? std::optional(report->cost) : std::nullopt,
                   notes);
}

} // namespace driftmap
