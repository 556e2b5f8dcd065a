#include "cli/OptionForms.h"

#include "model/Limits.h"

namespace driftmap {
namespace {

void addOrbit(CLI::App& app, Orbit& orbit) {
    add(app, "--orbit", "20,28", "The bearing in which the 3D view looks, and its elevation",
        [&](Text text) { orbit = parseOrbit(text); });
}

} // namespace

void addDepth(CLI::App& app, Scenario& scenario) {
    app.add_flag("--3d", scenario.isDeep,
                 "Also move with the vertical velocity, starting at --level");
    add(app, "--vertical-diffusivity", "K", "m2/s, with --3d (default: 0)",
        [&](Text text) { scenario.verticalDiffusivity = parseNumber(text); });
    add(app, "--rise-speed", "1mm/s", "Through the water, with --3d; negative for sinking",
        [&](Text text) { scenario.riseSpeed = parseSpeed(text); });
}

void addSpace(CLI::App& app, Options& options) {
    Work& work = options.project.work;
    add(app, "--depths", "0,50", "Map only the particles between these depths, in metres",
        [&](Text text) { work.scenario.depths = parseDepths(text); });
    add(app, "--view", "map|3d", "Of the figure or the video (default: map)", [&](Text text) {
        work.style.isInSpace =
            parseChoice(text, std::array<std::string_view, 2>{"map", "3d"}, "view") == 1;
    });
    addOrbit(app, work.style.orbit);
    add(app, "--exaggeration", "N", "Of depths in the 3D view (default: to fit)",
        [&](Text text) { work.style.exaggeration = parseExaggeration(text); });
    add(app, "--section", "X,Y/X,Y|FILE", "A line for a vertical section",
        [&](Text text) { options.section = text; });
    add(app, "--section-reach", "10km",
        "Particles this near it count (default: a tenth of its length)",
        [&](Text text) { work.questions.sectionReachMetres = parseLength(text); });
    addPath(app, "--section-plot", "FILE.png", "Draw the section", options.sectionPlot);
    addPath(app, "--section-csv", "FILE.csv", "Write its bins", options.sectionTable);
}

void addChains(CLI::App& app, Options& options) {
    ChainQuestions& chains = options.project.work.questions.chains;
    const auto addList = [&](const char* name, const char* form, const char* help,
                             std::vector<std::string>& texts) {
        add(app, name, form, help, [&texts](Text text) {
            texts.push_back(text);
        })->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    };
    addList("--line", "X,Y/X,Y|FILE", "A line that moves with the water; a file may hold rings too",
            options.lines);
    addList("--ring", "X,Y,20km", "A circle that moves with the water", options.rings);
    add(app, "--line-points", "N", "The most that one has in a member (default: 10000)",
        [&](Text text) {
            chains.mostPoints = parseInt(text, limits::leastLinePoints, limits::linePoints);
        });
    addList("--boom", "X,Y/X,Y|FILE", "A boom or a net, pinned at each corner", options.booms);
    add(app, "--boom-length", "600m",
        "Of each boom in turn (default: 1.2 times the gaps between its pins)",
        [&](Text text) { chains.boomMetres = parseLengths(text); });
    add(app, "--boom-draft", "0.5m", "How deep the booms hang (default: 0.5m)",
        [&](Text text) { chains.draftMetres = parseLength(text); });
    add(app, "--leak-speed", "0.35", "m/s across a boom, above which it leaks (default: 0.35)",
        [&](Text text) { chains.leakSpeed = parseLeakSpeed(text); });
    addPath(app, "--lines-geojson", "FILE.geojson", "Write the lines' and booms' shapes",
            options.chainOutputs.shapes);
    addPath(app, "--lines-csv", "FILE.csv", "Write their length, area and load over time",
            options.chainOutputs.table);
    addPath(app, "--lines-plot", "FILE.png", "Draw those", options.chainPlot);
}

void addSimulate(CLI::App& app, Options& options) {
    LabRun& run = options.laboratory;
    add(app, "SCENE", "", "rings, jet or obstacle", [&](Text text) {
        run.experiment = Experiment(parseExperimentKind(text));
    })->required();
    addPath(app, "-o,--output", "FILE.nc", "Write the velocities", options.outputs.maps);
    add(app, "--members", "N", "All but the first are perturbed (default: 1)",
        [&](Text text) { run.members = parseInt(text, 1, limits::members); });
    add(app, "--steps", "N", "(default: 240)",
        [&](Text text) { run.steps = parseInt(text, 0, limits::times); });
    add(app, "--save-every", "N", "Steps between those written (default: for about 50)",
        [&](Text text) { run.saveEvery = parseInt(text, 1, limits::times); });
    for (const ExperimentSetting& setting : experimentSettings()) {
        const Experiment usual(setting.only.value_or(Experiment::Kind::Rings));
        add(app, "--" + setting.name, setting.write(usual), setting.help, [&](Text text) {
            Experiment trial;
            setting.read(trial, text);
            options.experimentSettings.emplace_back(&setting, text);
        });
    }
    addOrbit(app, options.project.work.style.orbit);
}

} // namespace driftmap
