// What the maps, wind, stretching and transfer cost, with the data resident.
#include "Bench.h"
#include "compute/Engine.h"
#include "compute/Spread.h"
#include "compute/Stretching.h"
#include "compute/Sweep.h"

namespace driftmap {
namespace {

/// Six-hourly on a quarter-degree grid, as reanalyses are.
class Westerlies final : public FieldSource {
public:
    explicit Westerlies(const Catalog& sea) {
        const auto axisOver = [](const Axis& axis) {
            std::vector<double> nodes{axis.front() - 0.3};
            while (nodes.back() < axis.back() + 0.3)
                nodes.push_back(nodes.back() + 0.25);
            return Axis(nodes);
        };
        m_catalog.grid = {axisOver(sea.grid.x), axisOver(sea.grid.y)};
        m_catalog.time.calendar = sea.time.calendar;
        for (Instant time = sea.time.instants.front(); time < sea.time.instants.back() + 6 * hour;
             time += 6 * hour)
            m_catalog.time.instants.push_back(time);
    }

    const Catalog& catalog() const override { return m_catalog; }
    void read(FieldIndex index, Box box, std::span<Velocity> field) const override {
        box.forEach([&](Node node) {
            const float phase =
                0.1F * static_cast<float>(node.i + node.j) - 0.4F * static_cast<float>(index.time);
            field[box.offset(node)] = {1 + 5 * std::sin(phase), 5 * std::cos(phase)};
        });
    }

private:
    Catalog m_catalog;
};

struct Timing {
    double seconds;
    double stepsPerSecond;
};

/// With a probability map at each data time, and each of `maps` at the end.
Timing timeForecast(const Plan& plan, const std::shared_ptr<FieldCache>& cache,
                    const std::set<MapKind>& maps = {}) {
    Forecast forecast(plan, cache);
    Census census(*cache);
    const auto run = [&] {
        Sweep sweep(forecast, Gathering::of({}, maps), {plan.particles},
                    outputTimes(plan, cache->catalog().time, {}),
                    [&](const Cloud& cloud, std::size_t) {
                        census.clear();
                        census.add(cloud);
                        census.map();
                    });
        while (!sweep.step()) {
        }
        for (const MapKind kind : maps)
            sweep.map(kind).download();
    };
    run();
    const double seconds = medianOf(3, [&] { return timeOf(run).count(); });
    return {seconds, static_cast<double>(census.tally().steps) / seconds};
}

void benchMaps(const Engine& engine, Scenario scenario, Report& report) {
    const auto cache = engine.cacheFor(engine.planFor(scenario));
    for (const bool isPlain : {false, true}) {
        if (isPlain) {
            scenario.diffusivity = 0;
            scenario.longestStep = hour;
        }
        const Plan plan = engine.planFor(scenario);
        std::set<MapKind> maps = mapsOf(plan);
        maps.erase(MapKind::Probability);
        const Timing alone = timeForecast(plan, cache);
        report.note(isPlain ? "probability alone, 1 h steps, no diffusion"
                            : "probability alone, default settings",
                    1000 * alone.seconds, "ms");
        report.atMost("  with all the maps",
                      timeForecast(plan, cache, maps).seconds / alone.seconds, "times", 2.5);
        Scenario windy = scenario;
        windy.wind = std::make_shared<Westerlies>(engine.catalog());
        const Plan blown = engine.planFor(windy);
        report.atLeast("  with wind",
                       100 * timeForecast(blown, engine.cacheFor(blown)).stepsPerSecond /
                           alone.stepsPerSecond,
                       "% of rate", 50);
    }
}

void benchStretching(const Engine& engine, Scenario scenario, Report& report) {
    scenario.duration = 240 * hour;
    scenario.longestStep = hour;
    scenario.diffusivity = 0;
    const Plan plan = stretchingPlan(scenario, engine.catalog());
    const auto cache = engine.cacheFor(plan);
    std::uint64_t steps = 0;
    const auto run = [&] {
        Stretching stretching(plan, cache);
        while (!stretching.isDone())
            stretching.step();
        stretching.map(MapKind::FtleMean).download();
        steps = stretching.particleSteps();
    };
    run();
    const bool onDevice = engine.backend->usesDeviceMemory();
    const double seconds = medianOf(onDevice ? 5 : 1, [&] { return timeOf(run).count(); });
    if (onDevice)
        return report.atMost("10-day FTLE, 1 h steps", 1000 * seconds, "ms", 100);
    report.note("10-day FTLE, 1 h steps", seconds, "s");
    report.atLeast("  against a forecast",
                   100 * static_cast<double>(steps) / seconds /
                       timeForecast(engine.planFor(scenario), cache).stepsPerSecond,
                   "% of rate", 70);
}

void benchTransfer(Engine engine, Scenario scenario, Report& report) {
    engine.options.replays = false; // the matrices need the room
    engine.options.memoryBytes = std::size_t{2} << 30;
    scenario.method = Method::Transfer;
    scenario.particles.reset();
    const auto cache = engine.cacheFor(advectionOf(engine.planFor(scenario)));
    Transfer transfer(engine.planFor(scenario), cache, true);
    const Seconds building =
        timeOf([&] { Spread(engine.planFor(scenario), transfer, cache).run({}); });
    report.note("building the transfer matrices, less reading",
                (building - cache->waited()).count(), "s");
    const double seconds = medianOf(9, [&] {
        scenario.seeds.front().parts[0][0].lat += 0.01;
        return timeOf([&] {
                   Spread spread(engine.planFor(scenario), transfer, cache);
                   spread.run({});
                   spread.map(MapKind::Probability).download();
               })
            .count();
    });
    report.note("  releasing alone",
                1000 * medianOf(9,
                                [&] {
                                    return timeOf([&] {
                                               Spread(engine.planFor(scenario), transfer, cache)
                                                   .map(MapKind::Probability)
                                                   .download();
                                           })
                                        .count();
                                }),
                "ms");
    report.atMost("  a new seed through them", 1000 * seconds, "ms",
                  engine.backend->usesDeviceMemory() ? 5 : 100);
}

} // namespace

void benchAnalysis(const std::string& which, const Subject& subject, Report& report) {
    const Engine engine{
        subject.source, makeBackend(subject.backend, subject.threads), {{}, subject.threads, true}};
    Scenario scenario;
    scenario.seeds = {subject.seed};
    if (which == "ftle")
        return benchStretching(engine, scenario, report);
    if (which == "transfer")
        return benchTransfer(engine, scenario, report);
    benchMaps(engine, scenario, report);
    if (engine.backend->usesDeviceMemory()) {
        fmt::print("With 10 million particles:\n");
        scenario.particles = 10'000'000 / engine.catalog().members;
        benchMaps(engine, scenario, report);
    }
}

} // namespace driftmap
