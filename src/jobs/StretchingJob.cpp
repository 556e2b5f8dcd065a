#include "jobs/StretchingJob.h"

#include "compute/Stretching.h"
#include "io/output/ForecastFile.h"
#include "model/Errors.h"

namespace driftmap {

StretchingReport runStretching(const Engine& engine, const Plan& plan,
                               const std::filesystem::path& draft,
                               const std::optional<Questions>& shown) {
    const auto began = std::chrono::steady_clock::now();
    const auto cache = engine.cacheFor(plan);
    Stretching stretching(plan, cache, 0, engine.team);
    while (!stretching.isDone()) {
        stretching.step();
        engine.backend->finish();
        engine.progress(stretching.progress());
    }
    StretchingReport report{{},
                            {},
                            {engine.team.sum(stretching.particleSteps()), cache->waited(),
                             std::chrono::steady_clock::now() - began - cache->waited()}};
    if (!engine.team.leads())
        return report;
    const ShareMap mean = stretching.map(MapKind::FtleMean).download();
    for (const float value : mean.shares) {
        if (!std::isnan(value))
            report.mean.include(value);
    }
    if (report.mean.size() < 0)
        throw InputError("No neighbouring particles stay in " + engine.catalog().title + " for " +
                         formatElapsed(plan.duration) +
                         ", so there is no stretching to map. Give a shorter --duration.");
    if (!draft.empty()) {
        ForecastFile file(draft, {plan, engine.catalog()}, {Seconds(0), plan.duration},
                          {MapKind::FtleMean, MapKind::FtleSpread});
        file.write(MapKind::FtleMean, mean);
        file.write(MapKind::FtleSpread, stretching.map(MapKind::FtleSpread).download());
        file.close();
    }
    if (shown)
        report.frame = FrameMaker().make(
            stretching.forecast(), {}, Census(*cache), Seconds(0), *shown,
            {std::make_shared<const ShownMap>(shown->map, stretching.map(shown->map)), nullptr});
    return report;
}

} // namespace driftmap
