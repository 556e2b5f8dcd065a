#include "model/Plan.h"

#include "model/DepthPlan.h"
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

std::int64_t sharedOut(std::int64_t total, std::int64_t parts) {
    return (total + parts - 1) / parts;
}

void chooseForcings(const Scenario& scenario, const Catalog& catalog, Plan& plan) {
    if (scenario.windage && !scenario.wind)
        throw InputError("There is a windage but no wind. Give the wind's files with --wind.");
    constexpr double usualWindage = 0.03; // of oil on the surface
    if (scenario.wind)
        plan.forcings.push_back({scenario.wind, scenario.windage.value_or(usualWindage), true});
    if (scenario.stokes)
        plan.forcings.push_back({scenario.stokes, 1, false});
    plan.ensembleSize = catalog.members;
    for (const Forcing& forcing : plan.forcings) {
        const Catalog& added = forcing.source->catalog();
        const auto refuse = [&](std::string_view cause) {
            return InputError(fmt::format("The {} in {} cannot be added to {}: {}.", forcing.name(),
                                          added.title, catalog.title, cause));
        };
        if (added.members > 1 && plan.ensembleSize > 1 && added.members != plan.ensembleSize)
            throw refuse(fmt::format("its {} members do not pair with the other {}. Give ensembles "
                                     "of one size, or a single run",
                                     added.members, plan.ensembleSize));
        if (added.grid.surface().isPlane != catalog.grid.surface().isPlane)
            throw refuse(
                "only one of them has longitudes and latitudes. Give files that both have");
        if (!added.time.isSteady() && !added.time.calendar.agreesWith(catalog.time.calendar))
            throw refuse("their calendars differ. Give files with one calendar");
        plan.ensembleSize = std::max(plan.ensembleSize, added.members);
    }
}

void chooseMembers(const Scenario& scenario, const Catalog& catalog, Plan& plan) {
    const auto upTo = [](int count) {
        std::vector<int> members(count);
        std::iota(members.begin(), members.end(), 0);
        return members;
    };
    plan.members = scenario.members.empty() ? upTo(plan.ensembleSize) : scenario.members;
    if (plan.members.back() >= plan.ensembleSize)
        throw InputError(fmt::format("{} has {}, so there is no member {}. Choose from 0 to {}.",
                                     catalog.title, formatCount(plan.ensembleSize, "member"),
                                     plan.members.back(), plan.ensembleSize - 1));
    plan.lag = scenario.lag;
    if (!plan.lag)
        return;
    if (plan.members.size() > 1)
        throw InputError(fmt::format("Lagged members come from a single run, and {} has {}. Choose "
                                     "one, or the mean, with --members.",
                                     catalog.title, formatCount(plan.ensembleSize, "member")));
    if (catalog.time.isSteady())
        throw InputError(fmt::format(
            "{} has one time, so every lagged member would be the same. Leave the lag out.",
            catalog.title));
    plan.laggedMember = plan.members.front();
    plan.members = upTo(plan.ensembleSize = plan.lag->members);
}

void choosePeriod(const Scenario& scenario, const Catalog& catalog, Plan& plan) {
    const TimeAxis& time = catalog.time;
    const Instant first = time.instants.front();
    const Seconds lag = plan.lag ? plan.lag->whole() : Seconds(0);
    const Instant last = time.instants.back() - lag;
    if (plan.lag && last <= first)
        throw InputError(fmt::format("The last lagged member would start {} after the first, and "
                                     "{} covers only {}. Use fewer members or a shorter lag.",
                                     formatDuration(lag), catalog.title, time.describeRange()));
    const std::string range = plan.lag ? TimeAxis{time.calendar, {first, last}}.describeRange() +
                                             " for the first of the lagged members"
                                       : time.describeRange();
    plan.start = scenario.start.value_or(plan.backward ? last : first);
    if (time.isSteady()) {
        plan.duration = scenario.duration.value_or(steadyDuration);
        return;
    }
    const std::string start = time.calendar.format(plan.start);
    if (plan.start < first - shownSlack || plan.start > last + shownSlack)
        throw InputError(
            fmt::format("The start, {}, is outside the record of {}. Choose a time from {}.", start,
                        catalog.title, range));
    plan.start = std::clamp(plan.start, first, last);
    const Seconds available = plan.backward ? plan.start - first : last - plan.start;
    if (available <= Seconds(0))
        throw InputError(fmt::format("The record of {} covers {}, so nothing comes {} {}. Choose "
                                     "another start, or run the other way.",
                                     catalog.title, range, plan.backward ? "before" : "after",
                                     start));
    if (scenario.duration > available + shownSlack)
        throw InputError(fmt::format("A run of {} from {} leaves the record of {}, which covers "
                                     "{}. Shorten the duration to {} or less, or move the start.",
                                     formatDuration(*scenario.duration), start, catalog.title,
                                     range, formatDuration(available)));
    plan.duration = std::min(scenario.duration.value_or(available), available);
}

/// The first and the last moment that any member reads.
std::pair<Instant, Instant> periodRead(const Plan& plan) {
    const Instant end = plan.instant(plan.duration);
    return {std::min(plan.start, end),
            std::max(plan.start, end) + (plan.lag ? plan.lag->whole() : Seconds(0))};
}

void refuseHoles(const Catalog& catalog, const Plan& plan) {
    const TimeAxis& time = catalog.time;
    const auto [first, last] = periodRead(plan);
    for (int index = 0; index + 1 < time.size(); ++index) {
        const Instant from = time.instants[index];
        const Instant to = time.instants[index + 1];
        if (from < last && to > first && time.hasHoleAfter(index))
            throw InputError(
                fmt::format("{} has no data between {} and {}. Add the missing files, keep the run "
                            "to one side, or interpolate across the gap with --allow-gaps.",
                            catalog.title, time.calendar.format(from), time.calendar.format(to)));
    }
}

CellSize cellAtSeeds(const std::vector<Shape>& seeds, const Catalog& catalog) {
    const Grid& grid = catalog.grid;
    if (seeds.empty())
        return grid.cellSize(grid.middle());
    CellSize mean;
    for (const Shape& seed : seeds) {
        const CellSize size =
            grid.cellSize(grid.locate(pointOnGrid(seed, grid, "seed", catalog.title)).value());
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

    plan.smoothMetres = scenario.smoothMetres.value_or(0);
    if (plan.smoothMetres > acrossMetres)
        throw InputError(fmt::format(
            "Smoothing over {} is more than the {} across {}. Choose less.",
            formatMetres(plan.smoothMetres), formatMetres(acrossMetres), catalog.title));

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

void chooseIntervals(const Scenario& scenario, Plan& plan) {
    plan.mix = scenario.mix;
    plan.releaseOver = scenario.releaseOver.value_or(Seconds(0));
    if (plan.isTransfer() && (scenario.mix || scenario.releaseOver))
        throw InputError("The transfer method releases all at once, and mixes the members at each "
                         "data time. Leave out --mix and --release-over, or use particles.");
    if (plan.releaseOver > plan.duration)
        throw InputError(fmt::format(
            "A release over {} outlasts the run of {}. Shorten it, or lengthen the run.",
            formatDuration(plan.releaseOver), formatDuration(plan.duration)));
    if (plan.mix && plan.duration / *plan.mix > limits::outputTimes)
        throw InputError(
            fmt::format("Mixing every {} passes the limit of {:g} draws. Give a longer --mix.",
                        formatDuration(*plan.mix), limits::outputTimes));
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
    if (plan.isTransfer() && plan.particles * std::ssize(plan.members) > limits::samples)
        throw InputError(fmt::format("With transfer, the particles are for each cell, and the "
                                     "limit is {} over all the members. Give fewer.",
                                     limits::samples));
    if (plan.duration / plan.longestStep > limits::steps)
        throw InputError(fmt::format(
            "Steps of {:.3g} s over {:.3g} s pass the limit of {:g} steps. Shorten the run, or {}.",
            plan.longestStep.count(), plan.duration.count(), limits::steps,
            plan.askedStep ? "lengthen --dt" : "lower the diffusivities, which set the step"));
}

} // namespace

Plan makePlan(const Scenario& scenario, const Catalog& catalog, std::int64_t usualParticles) {
    Plan plan;
    plan.seeds = scenario.seeds;
    plan.backward = scenario.backward;
    plan.askedStep = scenario.longestStep;
    plan.coast = scenario.coast;
    plan.randomSeed = scenario.randomSeed;
    plan.allowGaps = scenario.allowGaps;
    plan.method = scenario.method;
    chooseForcings(scenario, catalog, plan);
    chooseMembers(scenario, catalog, plan);
    chooseLevel(scenario, catalog, plan);
    choosePeriod(scenario, catalog, plan);
    chooseIntervals(scenario, plan);
    if (!plan.seeds.empty())
        requireRecords(plan, catalog);
    plan.cell = cellAtSeeds(plan.seeds, catalog);
    if (plan.isTransfer()) // whose matrices, and so whose defaults, must serve any seed
        plan.cell = cellAtSeeds({}, catalog);
    chooseSpread(scenario, catalog, plan);
    chooseVerticalMotion(scenario, catalog, plan);
    constexpr std::int64_t usualSamples = 48;
    plan.particles = scenario.particles.value_or(
        plan.isTransfer()
            ? sharedOut(usualSamples, std::ssize(plan.members))
            : sharedOut(usualParticles,
                        std::max(plan.groups(), static_cast<int>(plan.members.size()))));
    refuseExcess(plan);
    return plan;
}

std::int64_t Plan::followed() const {
    constexpr std::int64_t inAll = 20'000; // for a sampling error of 0.07% on a passage of 1%
    return std::min(particles, sharedOut(inAll, std::max(groups(), 1)));
}

void requireRecords(const Plan& plan, const Catalog& catalog) {
    const auto [first, last] = periodRead(plan);
    if (!plan.allowGaps)
        refuseHoles(catalog, plan);
    for (const Forcing& forcing : plan.forcings) {
        const Catalog& added = forcing.source->catalog();
        const TimeAxis& time = added.time;
        if (!time.isSteady() &&
            (first < time.instants.front() - sameTime || last > time.instants.back() + sameTime))
            throw InputError(fmt::format("The {} in {} covers {}, and the run needs {}. Add the "
                                         "missing files, or change the start or the duration.",
                                         forcing.name(), added.title, time.describeRange(),
                                         TimeAxis{time.calendar, {first, last}}.describeRange()));
        if (!plan.allowGaps)
            refuseHoles(added, plan);
    }
}

double likelySteps(const Plan& plan, const Catalog& catalog) {
    const double speed = catalog.medium == Medium::Ocean ? 0.5 : 25; // m/s
    const Seconds acrossCell(std::min(plan.cell.eastMetres, plan.cell.northMetres) / speed);
    const Seconds step = std::min(plan.longestStep, plan.askedStep ? acrossCell : 0.4 * acrossCell);
    const auto [first, last] = std::minmax({plan.start, plan.instant(plan.duration)});
    const auto& instants = catalog.time.instants;
    return plan.duration / step + static_cast<double>(std::ranges::lower_bound(instants, last) -
                                                      std::ranges::lower_bound(instants, first));
}

std::set<MapKind> mapsOf(const Plan& plan) {
    using enum MapKind;
    if (!plan.isTransfer())
        return {Probability, Beached, Passage, Exposure, ArrivalTime, Agreement};
    return plan.backward ? std::set{Reach} : std::set{Probability, Beached, Exposure};
}

Questions possibleOf(Questions questions, const Scenario& scenario) {
    Plan plan;
    plan.method = scenario.method;
    plan.backward = scenario.backward;
    if (!isStretching(questions.map) && !mapsOf(plan).contains(questions.map))
        questions.map = MapKind::Probability;
    questions.contours = questions.contours && mapsOf(plan).contains(MapKind::Probability);
    questions.stranding = questions.stranding && scenario.coast == Coast::Beach;
    if (plan.isTransfer())
        questions.byMember = questions.centres = questions.stranding = false;
    return questions;
}

void requireMap(const Plan& plan, MapKind kind) {
    if (mapsOf(plan).contains(kind))
        return;
    std::string_view reason = "the transfer method follows no particles; use --method particles";
    if (isStretching(kind))
        reason = "it comes from driftmap ftle";
    else if (kind == MapKind::Reach)
        reason = "it needs --method transfer --backward";
    else if (plan.backward)
        reason = "backward transfer gives reach_probability alone; use --method particles";
    throw InputError(fmt::format("There is no {} map here: {}.", traitsOf(kind).name, reason));
}

std::vector<Seconds> curveTimes(const Plan& plan, const TimeAxis& time) {
    std::vector<Seconds> times = outputTimes(plan, time, std::nullopt);
    if (plan.isTransfer() || (times.size() > 24 && times.size() < 200))
        return times;
    return outputTimes(plan, time, plan.duration / 96);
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
