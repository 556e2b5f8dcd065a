#include "model/Plan.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace driftmap {
namespace {

constexpr Seconds day(86400);
constexpr Seconds steadyDuration = 10 * day;
/// Times are shown to the second, so a time that was copied from a message may be off by this.
constexpr Seconds shownSlack(0.5);

std::vector<int> chooseMembers(const Scenario& scenario, const Catalog& catalog) {
    std::vector<int> members = scenario.members;
    if (members.empty()) {
        members.resize(catalog.members);
        std::iota(members.begin(), members.end(), 0);
    }
    if (members.back() >= catalog.members)
        throw InputError(fmt::format("{} has {}, so there is no member {}. Choose from 0 to {}.",
                                     catalog.title, formatCount(catalog.members, "member"),
                                     members.back(), catalog.members - 1));
    return members;
}

int chooseLevel(const Scenario& scenario, const Catalog& catalog) {
    const std::vector<double>& values = catalog.levels.values;
    if (!scenario.level)
        return catalog.levels.surface;
    if (values.empty())
        throw InputError(fmt::format("{} has no levels. Leave the level out.", catalog.title));
    const auto distance = [&](double value) { return std::abs(value - *scenario.level); };
    const auto nearest = std::ranges::min_element(values, {}, distance);
    if (distance(*nearest) > 1e-3 * std::abs(*nearest))
        throw InputError(fmt::format("{} has no level {:g}. Choose one of {}.", catalog.title,
                                     *scenario.level, catalog.levels.describeAll()));
    return static_cast<int>(nearest - values.begin());
}

void choosePeriod(const Scenario& scenario, const Catalog& catalog, Plan& plan) {
    const TimeAxis& time = catalog.time;
    const Instant first = time.instants.front();
    const Instant last = time.instants.back();
    plan.start = scenario.start.value_or(plan.backward ? last : first);
    if (time.isSteady()) {
        plan.duration = scenario.duration.value_or(steadyDuration);
        return;
    }
    const std::string start = time.calendar.format(plan.start);
    if (plan.start < first - shownSlack || plan.start > last + shownSlack)
        throw InputError(
            fmt::format("The start, {}, is outside the record of {}. Choose a time from {}.", start,
                        catalog.title, time.describeRange()));
    plan.start = std::clamp(plan.start, first, last);
    const Seconds available = plan.backward ? plan.start - first : last - plan.start;
    if (available <= Seconds(0))
        throw InputError(fmt::format("The record of {} covers {}, so nothing comes {} {}. Choose "
                                     "another start, or run the other way.",
                                     catalog.title, time.describeRange(),
                                     plan.backward ? "before" : "after", start));
    if (scenario.duration > available + shownSlack)
        throw InputError(fmt::format("A run of {} from {} leaves the record of {}, which covers "
                                     "{}. Shorten the duration to {} or less, or move the start.",
                                     formatDuration(*scenario.duration), start, catalog.title,
                                     time.describeRange(), formatDuration(available)));
    plan.duration = std::min(scenario.duration.value_or(available), available);
}

void refuseHoles(const Catalog& catalog, const Plan& plan) {
    const TimeAxis& time = catalog.time;
    const Instant end = plan.instant(plan.duration);
    for (int index = 0; index + 1 < time.size(); ++index) {
        const Instant from = time.instants[index];
        const Instant to = time.instants[index + 1];
        if (from < std::max(plan.start, end) && to > std::min(plan.start, end) &&
            time.hasHoleAfter(index))
            throw InputError(
                fmt::format("{} has no data between {} and {}. Add the missing files, keep the run "
                            "to one side, or interpolate across the gap with --allow-gaps.",
                            catalog.title, time.calendar.format(from), time.calendar.format(to)));
    }
}

CellSize cellAtSeeds(const std::vector<LonLat>& seeds, const Catalog& catalog) {
    const Grid& grid = catalog.grid;
    if (seeds.empty())
        return grid.cellSize({grid.x.cells() / 2.0, grid.y.cells() / 2.0});
    CellSize mean;
    for (const LonLat seed : seeds) {
        const bool isOnEarth = std::abs(seed.lat) <= 90 && std::abs(seed.lon) <= 720;
        const auto point = isOnEarth || grid.surface().isPlane ? grid.locate(seed) : std::nullopt;
        if (!point)
            throw InputError(fmt::format("The seed {:g},{:g} is outside {}. Choose {} within {}.",
                                         seed.lon, seed.lat, catalog.title,
                                         grid.surface().isPlane ? "an x,y" : "a longitude,latitude",
                                         grid.describeExtent()));
        const CellSize size = grid.cellSize(*point);
        mean.eastMetres += size.eastMetres / static_cast<double>(seeds.size());
        mean.northMetres += size.northMetres / static_cast<double>(seeds.size());
    }
    return mean;
}

void chooseSpread(const Scenario& scenario, const Catalog& catalog, Plan& plan) {
    const double cellMetres = std::sqrt(plan.cell.eastMetres * plan.cell.northMetres);
    const Grid& grid = catalog.grid;
    double acrossMetres = 0;
    for (const GridPoint point : grid.outline())
        acrossMetres = std::max(
            acrossMetres, grid.surface().metresBetween(grid.position({}), grid.position(point)));
    plan.radiusMetres = scenario.radiusMetres.value_or(cellMetres / 2);
    if (plan.radiusMetres > 2 * acrossMetres)
        throw InputError(fmt::format(
            "A release radius of {} is far more than the {} across {}. Choose a smaller one.",
            formatMetres(plan.radiusMetres), formatMetres(acrossMetres), catalog.title));

    // Okubo's scaling gives the mixing by the eddies that are smaller than a cell.
    const double unresolved = 2.06e-4 * std::pow(cellMetres, 1.15);
    plan.diffusivity =
        scenario.diffusivity.value_or(catalog.medium == Medium::Ocean ? unresolved : 0);
    if (plan.diffusivity < 0 || plan.diffusivity > limits::diffusivity)
        throw InputError(fmt::format("A diffusivity of {:g} will not do. Give 0 to {:g} m²/s.",
                                     plan.diffusivity, limits::diffusivity));

    // A slow current must still move a particle by far more than a position's rounding.
    const Seconds shortest(cellMetres / (catalog.medium == Medium::Ocean ? 2e4 : 1e6));
    if (scenario.longestStep && *scenario.longestStep < shortest)
        throw InputError(fmt::format("A step of {} is past the limit for cells of {}: its moves "
                                     "would be lost in rounding. Give a --dt of {:.2g}s or more.",
                                     formatDuration(*scenario.longestStep),
                                     formatMetres(cellMetres), 1.05 * shortest.count()));
    plan.longestStep = std::min(scenario.longestStep.value_or(day), day);
    if (plan.diffusivity > 0 && !scenario.longestStep) {
        // A random walk in quarter-cell steps still feels the shear and the coast.
        const double resolving = std::pow(cellMetres / 4, 2) / (2 * plan.diffusivity);
        plan.longestStep = std::min(plan.longestStep, Seconds(resolving));
    }
}

void refuseExcess(const Plan& plan) {
    if (plan.seeds.size() > limits::seeds || plan.particles > limits::particles ||
        plan.totalParticles() > limits::particles)
        throw InputError(fmt::format(
            "{} in each of {} at each of {} is too many. Keep to {} and {} in all.",
            formatCount(plan.particles, "particle"),
            formatCount(std::ssize(plan.members), "member"),
            formatCount(std::ssize(plan.seeds), "seed"), formatCount(limits::seeds, "seed"),
            formatCount(limits::particles, "particle")));
    if (plan.duration / plan.longestStep > limits::steps)
        throw InputError(fmt::format(
            "Steps of {:.3g} s over {:.3g} s pass the limit of {:g} steps. Shorten the run, or {}.",
            plan.longestStep.count(), plan.duration.count(), limits::steps,
            plan.askedStep ? "lengthen --dt" : "lower the diffusivity, which sets the step"));
}

} // namespace

Plan makePlan(const Scenario& scenario, const Catalog& catalog, std::int64_t usualParticles) {
    Plan plan;
    plan.seeds = scenario.seeds;
    plan.backward = scenario.backward;
    plan.askedStep = scenario.longestStep;
    plan.coast = scenario.coast;
    plan.randomSeed = scenario.randomSeed;
    plan.members = chooseMembers(scenario, catalog);
    plan.level = chooseLevel(scenario, catalog);
    choosePeriod(scenario, catalog, plan);
    if (!scenario.allowGaps && !plan.seeds.empty())
        refuseHoles(catalog, plan);
    plan.cell = cellAtSeeds(plan.seeds, catalog);
    chooseSpread(scenario, catalog, plan);
    const auto groups =
        std::max<std::int64_t>(1, std::ssize(plan.seeds)) * std::ssize(plan.members);
    plan.particles = scenario.particles.value_or((usualParticles + groups - 1) / groups);
    refuseExcess(plan);
    return plan;
}

std::vector<Seconds> outputTimes(const Plan& plan, const TimeAxis& time,
                                 std::optional<Seconds> every) {
    if (!every && time.isSteady())
        every = day;
    std::vector<Seconds> times{Seconds(0)};
    const Seconds beforeEnd = plan.duration * (1 - 1e-9);
    if (every) {
        if (plan.duration / *every > limits::outputTimes)
            throw InputError(fmt::format(
                "A map every {} passes the limit of {:g} maps. Give a longer --output-every.",
                formatDuration(*every), limits::outputTimes));
        for (int count = 1; count * *every < beforeEnd; ++count)
            times.push_back(count * *every);
    } else {
        for (const Instant instant : time.instants) {
            const Seconds elapsed = plan.backward ? plan.start - instant : instant - plan.start;
            if (elapsed > Seconds(0) && elapsed < beforeEnd)
                times.push_back(elapsed);
        }
        std::ranges::sort(times);
    }
    times.push_back(plan.duration);
    return times;
}

} // namespace driftmap
