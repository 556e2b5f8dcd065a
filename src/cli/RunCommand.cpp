#include "cli/Commands.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "compute/Frame.h"
#include "io/Dataset.h"
#include "io/output/PositionsFile.h"
#include "model/Captions.h"
#include "model/Errors.h"
#include "render/FigureRenderer.h"

#include <QGuiApplication>
#include <QLoggingCategory>
#include <fmt/format.h>

namespace driftmap {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

Scenario scenarioOf(const Options& options, const Catalog& catalog) {
    Scenario scenario = options.scenario;
    try {
        if (options.start)
            scenario.start = catalog.time.calendar.parse(*options.start);
    } catch (const InputError& error) {
        throw InputError(fmt::format("--start: {}", error.what()));
    }
    return scenario;
}

void writePositions(const Cloud& cloud, const Grid& grid, const fs::path& path) {
    PositionsFile file(path, grid);
    cloud.positions([&](std::span<const Position> some) { file.write(some); });
    file.close();
}

void writeFigure(const std::shared_ptr<const Frame>& frame, QSize size, const fs::path& path) {
    // Qt is here for its fonts, and must not go looking for a display.
    std::array<std::string, 3> words{"driftmap", "-platform", "offscreen"};
    std::array argv{words[0].data(), words[1].data(), words[2].data()};
    int argc = argv.size();
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QLoggingCategory::setFilterRules("default.warning=false"); // about a desktop that is not used
    QGuiApplication::setDesktopSettingsAware(false);
    const QGuiApplication application(argc, argv.data());
    const FigureLayout layout = FigureLayout::forFigure(size);
    savePng(FigureRenderer().draw({frame, viewOfCloud(*frame, layout), layout, frame->plan.seeds}),
            path);
}

Json toJson(const Forecast& forecast, const Tally& tally) {
    const auto range = [](Share share) { return Json::array({share.least, share.most}); };
    return {{"backend", forecast.backend().name()},
            {"members", forecast.plan().members.size()},
            {"particles", tally.particles},
            {"afloat", tally.afloat.all},
            {"beached", tally.beached.all},
            {"left_domain", tally.leftDomain.all},
            {"touched_coast", tally.touchedCoast.all},
            {"member_range",
             {{"afloat", range(tally.afloat)},
              {"beached", range(tally.beached)},
              {"left_domain", range(tally.leftDomain)},
              {"touched_coast", range(tally.touchedCoast)}}},
            {"diffusivity", forecast.plan().diffusivity},
            {"particle_steps", tally.steps}};
}

} // namespace

void runForecast(const Options& options) {
    const auto began = Clock::now();
    InterruptibleOutputs outputs;
    const auto source = openDataset(options.data, options.open);
    const Seconds opening = Clock::now() - began;
    const Catalog& catalog = source->catalog();
    const auto draftOf = [&](const std::optional<fs::path>& path) {
        return path ? outputs.add(*path, catalog.files) : fs::path();
    };
    const fs::path mapsDraft = draftOf(options.output);
    const fs::path positionsDraft = draftOf(options.positions);
    const fs::path figureDraft = draftOf(options.figure);

    const auto backend = makeBackend(options.backend, options.cache.threads);
    const Plan plan = makePlan(scenarioOf(options, catalog), catalog, backend->usualParticles());
    const std::vector<Seconds> times = options.output && options.maps.probability
                                           ? outputTimes(plan, catalog.time, options.outputEvery)
                                           : std::vector{plan.duration};
    const auto cache = std::make_shared<FieldCache>(source, backend, plan, options.cache);
    const auto computingBegan = Clock::now();
    Forecast forecast(plan, cache);
    std::optional<ForecastFile> maps;
    if (options.output)
        maps.emplace(mapsDraft, catalog, plan, times, options.maps);

    Cloud cloud(forecast, 0, plan.particles);
    Census census(*cache);
    Seconds writing{};
    {
        Progress progress("Drifting");
        for (std::size_t index = 0; index < times.size(); ++index) {
            for (bool arrived = false; !arrived;) {
                arrived = cloud.stepToward(times[index]);
                backend->finish();
                progress.report(cloud.elapsed() / plan.duration);
            }
            census.clear();
            census.add(cloud);
            if (maps && options.maps.probability) {
                const ShareMap map = census.map();
                const auto writingBegan = Clock::now();
                maps->writeProbability(index, map);
                writing += Clock::now() - writingBegan;
            }
        }
    }
    const Tally tally = census.tally();
    const Seconds advecting = Clock::now() - computingBegan - cache->waited() - writing;

    if (options.figure)
        writeFigure(FrameMaker().make(forecast, {&cloud, 1}, census, plan.duration),
                    {options.figureWidth, options.figureHeight}, figureDraft);
    if (options.positions)
        writePositions(cloud, catalog.grid, positionsDraft);
    if (maps && options.maps.beached) {
        census.clear(Status::Beached);
        census.add(cloud);
        maps->writeBeached(census.map());
    }
    if (maps)
        maps->close();
    outputs.commit();

    const Seconds total = Clock::now() - began;
    if (options.json) {
        Json summary = toJson(forecast, tally);
        summary["seconds"] = {{"read", (opening + cache->waited()).count()},
                              {"advect", advecting.count()},
                              {"total", total.count()}};
        summary["bytes_read"] = source->bytesRead();
        summary["assumptions"] = catalog.assumptions;
        print(summary);
        return;
    }
    std::cout << fmt::format("{}\n{}\n{}\n{}\n{}\n", describeData(catalog),
                             describeRelease(plan, catalog), describePhysics(plan, catalog),
                             describeMoment(plan, catalog, plan.duration),
                             describeFate(plan, tally));
    for (const std::string& assumption : catalog.assumptions)
        std::cout << "Assumed: " << assumption << '\n';
    std::cout << fmt::format("{} in {:.2f} s on {}\n",
                             formatCount(static_cast<std::int64_t>(tally.steps), "step"),
                             total.count(), backend->description());
}

} // namespace driftmap
