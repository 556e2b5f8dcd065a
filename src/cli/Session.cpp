#include "cli/Session.h"

#include "cli/Fonts.h"
#include "io/Shorelines.h"
#include "model/Captions.h"
#include "model/Errors.h"
#include "render/FigureRenderer.h"

#include <fmt/format.h>

namespace driftmap {

Session::Session(const Options& options, std::string task)
    : m_options(options), outputs(options.team.leads()) {
    if (!(options.figure / options.video).empty() && options.command != Options::Command::Connect &&
        options.team.leads())
        m_warming = std::async(std::launch::async, FigureRenderer::warmUp);
    OpenedProject opened = openProject(options.project, options.chunkCacheBytes);
    engine.source = opened.source;
    work = std::move(opened.work);
    for (const std::filesystem::path& path :
         {options.projectFile, work.style.overlay, work.drifters}) {
        if (!path.empty())
            otherInputs.push_back(path);
    }
    m_opening = Clock::now() - m_began;
    engine.backend = makeBackend(choiceFor(options.backend, 0), options.cache.threads, options.gpu);
    engine.team = options.team;
    engine.options = options.cache;
    m_progress.emplace(std::move(task));
    engine.progress = [this](double done) {
        m_options.checkOthers();
        if (engine.team.leads())
            m_progress->report(done);
    };
}

Session::~Session() = default;

void Session::chooseBackend(const Plan& plan, double particles) {
    if (choiceFor(m_options.backend, particles * likelySteps(plan, catalog())) ==
        BackendChoice::Auto)
        engine.backend = makeBackend(BackendChoice::Auto, engine.options.threads, m_options.gpu);
}

Plan Session::planFor(const Scenario& scenario) {
    const Plan plan = engine.planFor(scenario);
    const ChainQuestions& chains = work.questions.chains;
    const std::size_t cells = catalog().grid.nodeCount();
    constexpr std::size_t usualChainPoints = 2000;
    const std::size_t perMember = plan.particles * (plan.isTransfer() ? cells : plan.seeds.size()) +
                                  usualChainPoints * (chains.lines.size() + chains.booms.size()) +
                                  (isStretching(work.questions.map) ? cells : 0);
    // The default is as many as the best back end can take.
    const bool takesDefault = !scenario.particles && !plan.seeds.empty() && !plan.isTransfer();
    chooseBackend(plan,
                  takesDefault ? HUGE_VAL : static_cast<double>(perMember * plan.members.size()));
    return engine.planFor(scenario);
}

bool Session::shareOut(const Provenance& provenance, Team team) {
    if (!engine.team.isAlone()) {
        if (!engine.team.agreesOn(engine.backend->name()))
            throw InputError("Some ranks have a GPU and some have none, and the two round "
                             "differently. Give each a GPU, or use --backend cpu.");
        if (!engine.team.agreesOn(describeCatalog(catalog()) + provenance.text()))
            throw InputError("The ranks do not all find the same files. Put the data where every "
                             "node sees it at one path.");
    }
    engine.team = team;
    return team.hasWork();
}

std::uint64_t Session::bytesRead(const Plan& plan) const {
    std::uint64_t bytes = engine.source->bytesRead();
    for (const Forcing& forcing : plan.forcings)
        bytes += forcing.source->bytesRead();
    return engine.team.sum(bytes);
}

std::filesystem::path Session::draftOf(const std::filesystem::path& path,
                                       const Provenance& provenance) {
    return path.empty() || !engine.team.leads() ? std::filesystem::path()
                                                : outputs.add(path, provenance.inputs());
}

std::optional<CsvOutput> Session::csvOf(const std::filesystem::path& path,
                                        const Provenance& provenance) {
    return path.empty() || !engine.team.leads()
               ? std::nullopt
               : std::optional(CsvOutput(outputs, path, provenance));
}

void Session::noteInput(const std::filesystem::path& path) {
    if (!path.native().starts_with('{'))
        otherInputs.push_back(path);
}

void Session::needFonts() {
    m_warming = {}; // which waits: Qt changes the environment that the driver reads
    if (!m_fonts)
        m_fonts = std::make_unique<Fonts>();
}

Marks Session::marks() const {
    if (work.style.shows(LayerKind::Shorelines) && m_options.projectFile.empty() &&
        !hasShorelines())
        readShorelines(); // which says how to get them
    return marksOf(engine, work);
}

Framing Session::framing() const {
    return {{m_options.figureWidth, m_options.figureHeight}, m_options.project.camera};
}

void Session::drawMap(const Picture& picture, const std::filesystem::path& draft) {
    needFonts();
    writeFigure(engine, picture, framing(), Project::of(catalog(), work), otherInputs, draft);
}

void Session::drawPlot(const std::function<QImage(QSize, double)>& plot,
                       const std::filesystem::path& draft, const Provenance& provenance) {
    if (draft.empty())
        return;
    needFonts();
    const QSize size(m_options.figureWidth, m_options.figureHeight);
    savePng(plot(size, std::min(size.width() / 760.0, size.height() / 280.0)), draft,
            {{"scenario", provenance.text()}});
}

void Session::finish(const Plan& plan, const Json& summary, const std::string& lines,
                     std::optional<JobCost> cost, std::vector<std::string> notes) {
    m_progress.reset();
    const std::uint64_t bytes = bytesRead(plan);
    outputs.commit();
    notes.insert(notes.begin(), catalog().assumptions.begin(), catalog().assumptions.end());
    for (const Forcing& forcing : plan.forcings) {
        const Catalog& added = forcing.source->catalog();
        notes.push_back(fmt::format("The {} is {} and {} in {}.", forcing.name(), added.uName,
                                    added.vName, added.title));
        for (const std::string& assumption : added.assumptions)
            notes.push_back(fmt::format("For the {}: {}", forcing.name(), assumption));
    }
    if (plan.lag)
        notes.push_back(fmt::format("The members are {}.", describeMembers(plan)));
    const Seconds total = Clock::now() - m_began;
    if (m_options.json) {
        Json all{{"backend", engine.backend->name()}};
        all.update(summary);
        if (cost) {
            all["particle_steps"] = cost->particleSteps;
            all["seconds"] = {{"read", (m_opening + cost->reading).count()},
                              {"advect", cost->advecting.count()}};
        }
        all["seconds"]["total"] = total.count();
        all["bytes_read"] = bytes;
        all["ranks"] = engine.team.size();
        all["assumptions"] = notes;
        return print(all);
    }
    std::cout << describeData(catalog()) << '\n' << lines;
    for (const std::string& note : notes)
        std::cout << "Assumed: " << note << '\n';
    std::cout << fmt::format(
        "{} in {:.2f} s on {}{}\n",
        cost ? formatCount(static_cast<std::int64_t>(cost->particleSteps), "step") : "Done",
        total.count(),
        engine.team.isAlone() ? "" : fmt::format("{} ranks; the first has ", engine.team.size()),
        engine.backend->description());
}

} // namespace driftmap
