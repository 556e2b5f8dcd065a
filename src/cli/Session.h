// What the commands that compute have in common: their inputs, their engine and their outputs.
#pragma once

#include "cli/Json.h"
#include "cli/Options.h"
#include "cli/Terminal.h"
#include "io/output/Provenance.h"
#include "io/output/Tables.h"
#include "jobs/Figures.h"

#include <QImage>
#include <future>

namespace driftmap {

class Fonts;

class Session {
public:
    /// Opens the data and the forcings. `task` is what the progress report calls the work.
    Session(const Options& options, std::string task);
    ~Session();

    const Catalog& catalog() const { return engine.catalog(); }

    /// Wakes the back end that suits so many particles on a plan. Until then it is the CPU.
    void chooseBackend(const Plan& plan, double particles);
    /// The plan, and the back end for it and for the lines.
    Plan planFor(const Scenario& scenario);

    /// Narrows the team to that given, and says whether this rank has work. Throws InputError
    /// unless all the ranks have the same job.
    bool shareOut(const Provenance& provenance, Team team);
    /// What the other ranks do in place of `finish`.
    void leave(const Plan& plan) const { bytesRead(plan); }

    /// Where to write an output for now; empty if it was not asked for, or another rank writes.
    std::filesystem::path draftOf(const std::filesystem::path& path, const Provenance& provenance);

    /// Nothing if it was not asked for.
    std::optional<CsvOutput> csvOf(const std::filesystem::path& path, const Provenance& provenance);
    /// For an option that is a file or else GeoJSON itself.
    void noteInput(const std::filesystem::path& path);

    Marks marks() const;
    Framing framing() const;
    void needFonts();
    void drawMap(const Picture& picture, const std::filesystem::path& draft);

    /// Does nothing with an empty path.
    void drawPlot(const std::function<QImage(QSize, double ratio)>& plot,
                  const std::filesystem::path& draft, const Provenance& provenance);

    /// Puts the files in place, and prints the summary or the lines with what was assumed.
    void finish(const Plan& plan, const Json& summary, const std::string& lines,
                std::optional<JobCost> cost, std::vector<std::string> notes = {});

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t bytesRead(const Plan& plan) const; ///< by the whole team

    const Options& m_options;
    Clock::time_point m_began = Clock::now();
    Seconds m_opening{};

public:
    InterruptibleOutputs outputs; // before any thread starts
    Engine engine;
    Work work;
    std::vector<std::filesystem::path> otherInputs;

private:
    std::optional<Progress> m_progress;
    std::unique_ptr<Fonts> m_fonts;
    std::future<void> m_warming; ///< what it throws comes again when the figure is drawn
};

} // namespace driftmap
