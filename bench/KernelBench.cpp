// Steps a second with the data resident: land included, and a map binned every 12 steps.
#include "Bench.h"
#include "Layered.h"
#include "Regridded.h"
#include "TextureBaseline.h"
#include "compute/Census.h"

namespace driftmap {
namespace {

constexpr int runs = 5;

int mapsOf(const Forecast& forecast) {
    return static_cast<int>(std::lround(forecast.plan().duration / (12 * hour)));
}

double stepsPerSecond(Forecast& forecast) {
    const int maps = mapsOf(forecast);
    Census census(forecast.cache());
    return medianOf(runs, [&] {
        Cloud cloud(forecast, 0, forecast.plan().particles);
        cloud.moveTo({});
        forecast.backend().finish();
        const Seconds taken = timeOf([&] {
            for (int map = 1; map <= maps; ++map) {
                cloud.moveTo(forecast.plan().duration * map / maps);
                census.clear();
                census.add(cloud);
            }
            forecast.backend().finish();
        });
        return static_cast<double>(census.tally().steps) / taken.count();
    });
}

void benchMeshes(const Subject& subject, const std::shared_ptr<Backend>& backend, const Plan& plan,
                 double lonLatRate, Report& report) {
    for (const bool staggered : {false, true}) {
        Forecast forecast(plan, std::make_shared<FieldCache>(
                                    std::make_shared<Regridded>(subject.source, staggered), backend,
                                    plan, CacheOptions{{}, subject.threads, true}));
        report.atLeast(staggered ? "  on a C grid" : "  on a curvilinear grid",
                       100 * stepsPerSecond(forecast) / lonLatRate, "% of that", 70);
    }
}

void benchDepth(const Subject& subject, const std::shared_ptr<Backend>& backend, Scenario scenario,
                std::int64_t particles, double levelRate, Report& report) {
    const auto source = std::make_shared<Layered>(subject.source);
    scenario.isDeep = true;
    scenario.level = 50;
    scenario.verticalDiffusivity = scenario.diffusivity > 0 ? 1e-3 : 0;
    const Plan plan = makePlan(scenario, source->catalog(), particles);
    Forecast forecast(plan, std::make_shared<FieldCache>(source, backend, plan,
                                                         CacheOptions{{}, subject.threads, true}));
    report.atLeast(scenario.diffusivity > 0 ? "  in 3D, with diffusion" : "  in 3D",
                   100 * stepsPerSecond(forecast) / levelRate, "% of 2D", 35);
}

} // namespace

void benchKernels(const Subject& subject, Report& report) {
    const Catalog& catalog = subject.source->catalog();
    const auto backend = makeBackend(subject.backend, subject.threads);
    const std::int64_t particles = backend->usesDeviceMemory() ? 10'000'000 : 1'000'000;
    Scenario scenario;
    scenario.seeds = {subject.seed};
    scenario.longestStep = hour;
    const Plan usual = makePlan(scenario, catalog, particles);
    const auto cache = std::make_shared<FieldCache>(subject.source, backend, usual,
                                                    CacheOptions{{}, subject.threads, true});

    // A disc of radius 30 cells has a standard deviation of 15 on each axis.
    const double cellMetres = std::sqrt(usual.cell.eastMetres * usual.cell.northMetres);
    const double across = std::hypot(catalog.grid.whole().columns, catalog.grid.whole().rows);
    for (const auto& [name, cells] : {std::pair("tight cloud", 0.5), std::pair("plume", 30.0),
                                      std::pair("whole domain", across)}) {
        scenario.radiusMetres = cells * cellMetres;
        scenario.diffusivity = 0;
        // Short enough for a cloud to keep its shape, or the whole time from one sort to the next.
        const bool isLong = cells == across && backend->usesDeviceMemory();
        scenario.duration = (isLong ? 720 : 48) * hour;
        Forecast forecast(makePlan(scenario, catalog, particles), cache);
        const double rate = stepsPerSecond(forecast);
        scenario.diffusivity = usual.diffusivity;
        Forecast withDiffusion(makePlan(scenario, catalog, particles), cache);
        const double diffusing = stepsPerSecond(withDiffusion);
        const auto onOtherGrids = [&, radius = cells] {
            if (radius == 30 && !catalog.grid.mesh)
                benchMeshes(subject, backend, forecast.plan(), rate, report);
            if (radius > 30 || catalog.levels.size() > 1)
                return;
            benchDepth(subject, backend, scenario, particles, diffusing, report);
            scenario.diffusivity = 0;
            benchDepth(subject, backend, scenario, particles, rate, report);
        };
        if (!backend->usesDeviceMemory()) {
            report.note(name, rate / 1e6, "M steps/s");
            onOtherGrids();
            report.note("  with diffusion", diffusing / 1e6, "M steps/s");
            continue;
        }
#if DRIFTMAP_CUDA
        Cloud cloud(forecast, 0, forecast.plan().particles);
        cloud.moveTo({});
        const auto loaded =
            cache->load({0, 1, cache->domain(), 0, static_cast<int>(usual.members.size())});
        const TextureBaseline textures(cache->viewOf(*loaded), cloud.batch(), cloud.particles());
        const double baseline =
            medianOf(runs, [&] { return textures.stepsPerSecond(mapsOf(forecast)); });
        report.atLeast(name, rate / 1e9, "G steps/s", 150);
        onOtherGrids();
        report.atLeast("  with diffusion", diffusing / 1e9, "G steps/s", 80);
        report.note("  texture baseline, with no land or binning", baseline / 1e9, "G steps/s");
        report.atLeast("  over the baseline", rate / baseline, "times", 2);
#endif
    }
}

} // namespace driftmap
