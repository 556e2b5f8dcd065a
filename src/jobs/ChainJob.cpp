#include "jobs/ChainJob.h"

#include "compute/chains/ChainRun.h"
#include "io/output/FeatureFiles.h"
#include "io/output/Tables.h"

namespace driftmap {

Answers runChains(const Engine& engine, const Work& work, Seconds shownAt,
                  const ChainOutputs& outputs, PendingFiles& files) {
    const Plan plan = engine.planFor(chainScenario(work.scenario));
    const Provenance provenance{
        plan, engine.catalog(), outputs.otherInputs, {.chains = work.questions.chains}};
    shownAt = std::clamp(shownAt, Seconds(0), plan.duration);
    std::set<Seconds> times{shownAt};
    std::ranges::copy(
        outputTimes(plan, engine.catalog().time, outputs.every.value_or(plan.duration)),
        std::inserter(times, times.end()));
    ChainRun run(work.scenario, work.questions.chains, engine.catalog(),
                 std::bind_front(&Engine::cacheFor, &engine));
    std::optional<FeatureFile> shapes;
    std::optional<CsvOutput> table;
    if (!outputs.shapes.empty())
        shapes.emplace(files.add(outputs.shapes, provenance.inputs()), provenance);
    if (!outputs.table.empty())
        table.emplace(files, outputs.table, provenance);

    for (auto next = times.begin(); !run.isDone();) {
        for (; shapes && next != times.end() && *next <= run.nextTime() + sameTime; ++next)
            shapes->add(run.at(*next));
        run.step();
        engine.progress(run.progress());
    }
    if (shapes)
        shapes->close();
    if (table)
        table->write(toCsv(*run.history(), provenance));
    return {nullptr, nullptr, 1, std::make_shared<const ChainMoment>(run.at(shownAt)),
            run.history()};
}

} // namespace driftmap
