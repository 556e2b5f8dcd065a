#include "cli/Commands.h"

#include "cli/Fonts.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "model/Errors.h"
#include "render/FigureRenderer.h"

#include <fmt/format.h>

#include <iostream>

namespace driftmap {

void simulate(const Options& options) {
    const auto began = std::chrono::steady_clock::now();
    LabRun run = options.laboratory;
    for (const auto& [setting, text] : options.experimentSettings) {
        if (!setting->appliesTo(run.experiment))
            throw InputError(fmt::format("--{} is not a setting of the scene {}. Leave it out.",
                                         setting->name, run.experiment.name()));
        setting->read(run.experiment, text);
    }
    run.experiment.requireSound();
    if (options.outputs.maps.empty() && options.figure.empty())
        throw InputError("There is nowhere to put the flow. Give -o FILE.nc or --figure FILE.png.");

    InterruptibleOutputs outputs;
    const auto draftOf = [&](const std::filesystem::path& path) {
        return path.empty() ? path : outputs.add(path);
    };
    const auto ensemble = draftOf(options.outputs.maps);
    const auto figure = draftOf(options.figure);
    constexpr double stepsPerNode = 2; // of a particle, in the time that a node takes for one
    const double work =
        stepsPerNode * static_cast<double>(run.experiment.nodes()) * run.steps * run.members;
    Engine engine{nullptr, makeBackend(choiceFor(options.backend, work), options.cache.threads)};
    requireFeasible(run.experiment, *engine.backend, !figure.empty(), options.cache.memoryBytes);
    {
        Progress progress("Simulating");
        engine.progress = [&](double done) { progress.report(done); };
        if (!ensemble.empty())
            writeEnsemble(engine, run, ensemble);
        if (!figure.empty()) {
            const LabScene scene{lastFrameOf(engine, run), {}, 1, options.project.work.style.orbit};
            const Fonts fonts;
            const FigureRenderer context;
            saveLabFigure(LabRenderer().drawImage(
                              scene.forFigure({options.figureWidth, options.figureHeight})),
                          *scene.frame, figure);
        }
    }
    outputs.commit();

    const Seconds total = std::chrono::steady_clock::now() - began;
    if (options.json)
        return print({{"backend", engine.backend->name()},
                      {"scene", run.experiment.name()},
                      {"size", run.experiment.size},
                      {"members", run.members},
                      {"steps", run.steps},
                      {"seconds", {{"total", total.count()}}}});
    std::cout << fmt::format("{}\n{} of {} in {:.2f} s on {}\n", run.experiment.describe(),
                             formatCount(run.members, "member"), formatCount(run.steps, "step"),
                             total.count(), engine.backend->description());
}

} // namespace driftmap
