#include "cli/Session.h"

#include "cli/Fonts.h"
#include "io/Shorelines.h"
#include "model/Captions.h"
#include "render/FigureRenderer.h"

#include <fmt/format.h>

namespace driftmap {

Session::Session(const Options& options, std::string task) : m_options(options) {
    OpenedProject opened = openProject(options.project, options.chunkCacheBytes);
    engine.source = opened.source;
    work = std::move(opened.work);
    for (const std::filesystem::path& path :
         {options.projectFile, work.style.overlay, work.drifters}) {
        if (!path.empty())
            otherInputs.push_back(path);
    }
    m_opening = Clock::now() - m_began;
    engine.backend = makeBackend(options.backend, options.cache.threads);
    engine.options = options.cache;
    m_progress.emplace(std::move(task));
    engine.progress = [this](double done) { m_progress->report(done); };
}

Session::~Session() = default;

std::filesystem::path Session::draftOf(const std::filesystem::path& path,
                                       const Provenance& provenance) {
    return path.empty() ? path : outputs.add(path, provenance.inputs());
}

std::optional<CsvOutput> Session::csvOf(const std::filesystem::path& path,
                                        const Provenance& provenance) {
    return path.empty() ? std::nullopt : std::optional(CsvOutput(outputs, path, provenance));
}

void Session::noteInput(const std::filesystem::path& path) {
    if (!path.native().starts_with('{'))
        otherInputs.push_back(path);
}

void Session::needFonts() {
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
    outputs.commit();
    notes.insert(notes.begin(), catalog().assumptions.begin(), catalog().assumptions.end());
    std::uint64_t bytes = engine.source->bytesRead();
    for (const Forcing& forcing : plan.forcings) {
        const Catalog& added = forcing.source->catalog();
        notes.push_back(fmt::format("The {} is {} and {} in {}.", forcing.name(), added.uName,
                                    added.vName, added.title));
        for (const std::string& assumption : added.assumptions)
            notes.push_back(fmt::format("For the {}: {}", forcing.name(), assumption));
        bytes += forcing.source->bytesRead();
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
        all["assumptions"] = notes;
        return print(all);
    }
    std::cout << describeData(catalog()) << '\n' << lines;
    for (const std::string& note : notes)
        std::cout << "Assumed: " << note << '\n';
    std::cout << fmt::format(
        "{} in {:.2f} s on {}\n",
        cost ? formatCount(static_cast<std::int64_t>(cost->particleSteps), "step") : "Done",
        total.count(), engine.backend->description());
}

} // namespace driftmap
