#include "jobs/ForecastJob.h"

#include "compute/Smoother.h"
#include "compute/Sweep.h"
#include "io/output/FeatureFiles.h"
#include "io/output/ForecastFile.h"
#include "io/output/PositionsFile.h"
#include "io/output/Tables.h"
#include "io/output/TracksFile.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

using Clock = std::chrono::steady_clock;

void refuseWhatCannotBe(const Plan& plan, const Questions& questions,
                        const ForecastOutputs& outputs) {
    for (const MapKind kind : outputs.mapKinds)
        requireMap(plan, kind);
    if (questions.map != MapKind::Probability)
        requireMap(plan, questions.map);
    if (questions.contours)
        requireMap(plan, MapKind::Probability);
    if (!outputs.probe.empty() && !questions.probe)
        throw InputError("There is no probe to write. Give its place with --probe.");
    if (plan.isTransfer() && (questions.centres || questions.stranding || questions.byMember ||
                              !outputs.positions.empty() || !outputs.tracks.empty()))
        throw InputError("The transfer method follows no particles, so it has no positions, "
                         "tracks, stretches of coast or maps of members. Use --method particles.");
    if (questions.stranding && plan.coast == Coast::Slide)
        throw InputError("Nothing strands while the coast rule is slide. Use --coast beach.");
}

/// The open files of a job. Only the leader of a team has any.
class Writers {
public:
    Writers(const Provenance& provenance, const ForecastOutputs& outputs,
            const std::vector<Seconds>& times, PendingFiles& files, bool leads)
        : m_provenance(provenance), m_outputs(outputs), m_times(times) {
        if (!outputs.maps.empty())
            m_kinds = outputs.mapKinds.empty() ? mapsOf(provenance.plan) : outputs.mapKinds;
        if (!leads)
            return;
        const auto draft = [&, inputs = provenance.inputs()](const std::filesystem::path& path) {
            return files.add(path, inputs);
        };
        if (!outputs.maps.empty())
            m_maps.emplace(draft(outputs.maps), provenance, times, m_kinds);
        if (!outputs.positions.empty())
            m_positions.emplace(draft(outputs.positions), provenance.catalog.grid,
                                provenance.plan.isDeep);
        if (!outputs.tracks.empty())
            m_tracks.emplace(draft(outputs.tracks), provenance, times);
        if (!outputs.contours.empty())
            m_contours.emplace(draft(outputs.contours), provenance);
        if (!outputs.centres.empty())
            m_centres.emplace(draft(outputs.centres), provenance);
        if (lowerCase(outputs.stranding.extension().string()) == ".csv")
            m_strandingTable.emplace(files, outputs.stranding, provenance);
        else if (!outputs.stranding.empty())
            m_stranding.emplace(draft(outputs.stranding), provenance);
        if (!outputs.probe.empty())
            m_probe.emplace(files, outputs.probe, provenance);
    }

    const std::set<MapKind>& kinds() const { return m_kinds; }
    bool wantsSnapshots() const {
        return m_kinds.contains(MapKind::Probability) || !m_outputs.contours.empty();
    }
    Seconds spent() const { return m_spent; }

    void writeSnapshot(const ShareMap& map, std::size_t time) {
        const auto began = Clock::now();
        if (m_kinds.contains(MapKind::Probability))
            m_maps->write(MapKind::Probability, map, time);
        if (m_contours)
            m_contours->add(contoursOf(map, m_provenance.catalog.grid), m_times[time]);
        m_spent += Clock::now() - began;
    }

    void writeParticles(const Cloud& cloud, std::size_t time) {
        const bool isLast = !m_outputs.positions.empty() && time + 1 == m_times.size();
        if (m_outputs.tracks.empty() && !isLast)
            return;
        const auto began = Clock::now();
        cloud.asWhole([&](const Cloud& whole) {
            whole.positions([&](std::span<const Position> some) {
                if (m_tracks)
                    m_tracks->write(some);
                if (isLast)
                    m_positions->write(some);
            });
        });
        m_spent += Clock::now() - began;
    }

    void finish(const std::function<GridImage(MapKind)>& mapOf, const Findings& findings) {
        for (const MapKind kind : m_kinds) {
            if (kind != MapKind::Probability)
                m_maps->write(kind, mapOf(kind).download());
        }
        if (m_centres)
            m_centres->add(findings.centres, findings.times);
        if (m_stranding)
            m_stranding->add(findings.stranding);
        if (m_strandingTable)
            m_strandingTable->write(toCsv(findings.stranding, m_provenance));
        if (m_probe)
            m_probe->write(toCsv(findings.probe.value(), m_provenance));
        [](auto&... each) {
            ((each ? each->close() : void()), ...);
        }(m_maps, m_positions, m_tracks, m_contours, m_centres, m_stranding);
    }

private:
    const Provenance& m_provenance;
    const ForecastOutputs& m_outputs;
    const std::vector<Seconds>& m_times;
    std::set<MapKind> m_kinds;
    std::optional<ForecastFile> m_maps;
    std::optional<PositionsFile> m_positions;
    std::optional<TracksFile> m_tracks;
    std::optional<FeatureFile> m_contours;
    std::optional<FeatureFile> m_centres;
    std::optional<FeatureFile> m_stranding;
    std::optional<CsvOutput> m_strandingTable;
    std::optional<CsvOutput> m_probe;
    Seconds m_spent{};
};

struct Job {
    const Engine& engine;
    const Plan& plan;
    const Questions& questions;
    const Questions& shown; ///< without what is only written
    const std::vector<Seconds>& times;
    bool wantsFrame;
    const Answers& others;
    Writers& writers;
    Clock::time_point began = Clock::now();

    JobCost costSoFar(const FieldCache& cache, std::uint64_t steps) const {
        return {steps, cache.waited(), Clock::now() - began - cache.waited() - writers.spent()};
    }

    Answers answersFrom(const std::function<GridImage(MapKind)>& mapOf,
                        const ForecastReport& report) const {
        const bool isSnapshot =
            questions.map == MapKind::Probability || questions.map == MapKind::Reach;
        Answers answers{isSnapshot
                            ? nullptr
                            : std::make_shared<const ShownMap>(questions.map, mapOf(questions.map)),
                        report.findings};
        answers.add(others);
        return answers;
    }
};

ForecastReport byParticles(const Job& job) {
    const Plan& plan = job.plan;
    const Team& team = job.engine.team;
    Forecast forecast(plan, job.engine.cacheFor(plan), team);
    Census census(forecast.cache());
    ShareMap snapshot;
    Sweep sweep(forecast, Gathering::of(job.questions, job.writers.kinds()), {plan.particles},
                job.times, [&](const Cloud& cloud, std::size_t time) {
                    job.writers.writeParticles(cloud, time);
                    if (!job.writers.wantsSnapshots() && time + 1 < job.times.size())
                        return;
                    census.clear();
                    census.add(cloud);
                    census.pool(team);
                    if (!team.leads())
                        return;
                    snapshot =
                        smoothed(census.image(), MapKind::Probability, forecast, job.times[time])
                            .download();
                    job.writers.writeSnapshot(snapshot, time);
                });
    while (!sweep.step()) {
        forecast.backend().finish();
        job.engine.progress(sweep.progress());
    }
    if (!team.leads()) {
        if (job.wantsFrame)
            sweep.cloud().asWhole({});
        return {};
    }
    ForecastReport report{
        census.tally(), {}, std::make_shared<const Findings>(sweep.findings()), {}, {}};
    report.cost = job.costSoFar(forecast.cache(), report.tally.steps);
    report.contours = contoursOf(snapshot, job.engine.catalog().grid);
    job.writers.finish([&](MapKind kind) { return sweep.map(kind); }, *report.findings);
    Trails trails(forecast);
    if (job.wantsFrame)
        sweep.cloud().asWhole([&](const Cloud& whole) {
            report.frame = FrameMaker().make(
                forecast, {&whole, 1}, census, plan.duration, job.shown,
                job.answersFrom(
                    [&](MapKind kind) { return sweep.map(kind, job.questions.leastPassage); },
                    report),
                &trails);
        });
    return report;
}

ForecastReport byTransfer(const Job& job) {
    const Plan& plan = job.plan;
    const auto cache = job.engine.cacheFor(advectionOf(plan));
    const Team& team = job.engine.team;
    Transfer transfer(plan, cache, false, team);
    const std::vector<Seconds>& bounds = transfer.times();
    std::map<std::size_t, std::size_t> timeOfStep;
    for (std::size_t time = 0; time < job.times.size(); ++time) {
        const auto step =
            std::lower_bound(bounds.begin(), bounds.end() - 1, job.times[time] - sameTime);
        if (*step > job.times[time] + sameTime)
            throw InputError(fmt::format(
                "The transfer method has maps only at data times, and {} into the run is not one. "
                "Leave out --output-every, or give a whole number of data intervals.",
                formatElapsed(job.times[time])));
        timeOfStep[step - bounds.begin()] = time;
    }
    if (!team.leads()) {
        transfer.buildForLeader();
        team.sum(transfer.particleSteps());
        return {};
    }
    Spread spread(plan, transfer, cache);
    Findings findings;
    findings.probe = spread.run(job.questions.probe, [&](std::size_t step) {
        if (timeOfStep.contains(step) && job.writers.wantsSnapshots())
            job.writers.writeSnapshot(spread.map(MapKind::Probability).download(),
                                      timeOfStep[step]);
        job.engine.progress(bounds[step] / plan.duration);
    });
    ForecastReport report{spread.tally(),
                          {},
                          std::make_shared<const Findings>(findings),
                          {},
                          job.costSoFar(*cache, team.sum(transfer.particleSteps()))};
    if (!plan.backward)
        report.contours =
            contoursOf(spread.map(MapKind::Probability).download(), job.engine.catalog().grid);
    const auto mapOf = [&](MapKind kind) { return spread.map(kind); };
    job.writers.finish(mapOf, findings);
    if (job.wantsFrame)
        report.frame = FrameMaker().make(plan, transfer, &spread, plan.duration, job.shown,
                                         job.answersFrom(mapOf, report));
    return report;
}

} // namespace

ForecastReport runForecast(const Engine& engine, const Plan& plan, Questions questions,
                           const ForecastOutputs& outputs, PendingFiles& files) {
    const Questions shown = questions;
    questions.contours = questions.contours || !outputs.contours.empty();
    questions.centres = questions.centres || !outputs.centres.empty();
    questions.stranding = questions.stranding || !outputs.stranding.empty();
    refuseWhatCannotBe(plan, questions, outputs);
    const bool hasSeries =
        !outputs.tracks.empty() || !outputs.contours.empty() ||
        (!outputs.maps.empty() && (outputs.mapKinds.empty() ? mapsOf(plan) : outputs.mapKinds)
                                      .contains(MapKind::Probability));
    const std::vector<Seconds> times = hasSeries
                                           ? outputTimes(plan, engine.catalog().time, outputs.every)
                                           : std::vector{Seconds(0), plan.duration};
    const Provenance provenance{plan, engine.catalog(), outputs.otherInputs};
    Writers writers(provenance, outputs, times, files, engine.team.leads());
    const Job job{engine, plan, questions, shown, times, outputs.frame, outputs.others, writers};
    return plan.isTransfer() ? byTransfer(job) : byParticles(job);
}

} // namespace driftmap
