// What a job is given to work with, and how it says how far it has got.
#pragma once

#include "compute/FieldCache.h"
#include "compute/Team.h"

namespace driftmap {

struct Engine {
    std::shared_ptr<const FieldSource> source;
    std::shared_ptr<Backend> backend;
    CacheOptions options = {};

    /// Is told the share done, now and then. What it throws ends the job.
    std::function<void(double)> progress = [](double) {};

    Team team = {}; ///< for forecasts to files, stretching and connectivity

    const Catalog& catalog() const { return source->catalog(); }
    Plan planFor(const Scenario& scenario) const {
        return makePlan(scenario, catalog(), backend->usualParticles());
    }
    std::shared_ptr<FieldCache> cacheFor(const Plan& plan) const {
        return std::make_shared<FieldCache>(source, backend, plan, options);
    }
};

} // namespace driftmap
