#include "io/CommandLine.h"

#include "io/DemoSea.h"
#include "io/text/GeoJson.h"
#include "model/Plan.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace driftmap {
namespace {

std::string quoted(std::string_view word) {
    const auto isPlain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("+,-./:_%").find(letter) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, isPlain))
        return std::string(word);
    return fmt::format("'{}'", fmt::join(split(word, '\''), "'\\''"));
}

class Command {
public:
    void word(std::string_view text) { m_text += fmt::format(" {}", quoted(text)); }

    void option(const char* name, std::string_view value) {
        if (value.empty())
            return;
        word(name);
        word(value);
    }

    template <class Value, class Write>
    void option(const char* name, const std::optional<Value>& value, Write write) {
        option(name, value ? write(*value) : "");
    }

    void forcing(const std::string& name, const DataOrigin& origin) {
        for (const std::string& path : origin.paths)
            option(name.c_str(), path);
        if (!origin.uName.empty())
            option((name + "-variables").c_str(), origin.uName + "," + origin.vName);
    }

    const std::string& text() const { return m_text; }

private:
    std::string m_text = "driftmap run";
};

std::string placeOf(const Shape& shape) {
    return shape.isPoint() ? formatPair(shape.first()) : toText(featureOf(shape));
}

void addScenario(Command& command, const Scenario& scenario, const Unopened& unopened) {
    const auto number = [](double value) { return fmt::format("{}", value); };
    const auto metres = [](double value) { return fmt::format("{}m", value); };
    // Points would come before the shapes, and the order decides each seed's random numbers.
    if (!std::ranges::all_of(scenario.seeds, &Shape::isPoint))
        command.option("--seeds", toText(collectionOf(scenario.seeds)));
    else
        std::ranges::for_each(scenario.seeds,
                              [&](const Shape& seed) { command.option("--seed", placeOf(seed)); });
    command.option("--radius", scenario.radiusMetres, metres);
    command.option("--release-over", scenario.releaseOver, formatDuration);
    command.option("--start", unopened.start.value_or(""));
    command.option("--duration", scenario.duration, formatDuration);
    if (scenario.backward)
        command.word("--backward");
    if (scenario.allowGaps)
        command.word("--allow-gaps");
    command.option("--dt", scenario.longestStep, formatDuration);
    command.option("--diffusivity", scenario.diffusivity, number);
    command.option("--coast", scenario.coast == Coast::Slide ? "" : nameOf(scenario.coast));
    command.option("--level", scenario.level, number);
    if (scenario.isDeep)
        command.word("--3d");
    command.option("--vertical-diffusivity", scenario.verticalDiffusivity, number);
    command.option("--rise-speed", scenario.riseSpeed, number);
    command.option("--depths", scenario.depths, formatRange);
    command.option("--members", scenario.members.empty() ? "" : formatMembers(scenario.members));
    command.option("--mix", scenario.mix, formatDuration);
    command.option("--lagged", scenario.lag, formatLag);
    command.forcing("--wind", unopened.wind);
    command.option("--windage", scenario.windage, number);
    command.forcing("--stokes", unopened.stokes);
    command.option("--method", scenario.method == Method::Particles ? "" : nameOf(scenario.method));
    command.option("--smooth", scenario.smoothMetres, metres);
    command.option("--random-seed",
                   scenario.randomSeed == 0 ? "" : std::to_string(scenario.randomSeed));
}

void addLines(Command& command, const Questions& questions) {
    const auto metres = [](double value) { return fmt::format("{}m", value); };
    const ChainQuestions& chains = questions.chains;
    if (!chains.lines.empty()) {
        command.option("--line", toText(collectionOf(chains.lines)));
        command.option("--line-points", std::to_string(chains.mostPoints));
    }
    if (!chains.booms.empty()) {
        command.option("--boom", toText(collectionOf(chains.booms)));
        command.option("--boom-length", formatLengths(chains.boomMetres));
        command.option("--boom-draft", metres(chains.draftMetres));
        command.option("--leak-speed", fmt::format("{}", chains.leakSpeed));
    }
    if (questions.section) {
        command.option("--section", placeOf(*questions.section));
        command.option("--section-reach", questions.sectionReachMetres, metres);
        command.option("--section-plot", "section.png");
    }
}

void addFigure(Command& command, const Work& work) {
    const Questions& questions = work.questions;
    const bool byParticles = work.scenario.method == Method::Particles;
    if (questions.byMember && byParticles)
        command.option("--show", "members");
    else if (questions.map != MapKind::Probability && !isStretching(questions.map))
        command.option("--show", traitsOf(questions.map).name);
    if (questions.leastPassage != Questions().leastPassage)
        command.option("--least-passage", fmt::format("{}", questions.leastPassage));
    const Questions possible = possibleOf(questions, work.scenario);
    for (const auto& [isOn, name] : {std::pair(possible.contours, "contours"),
                                     {possible.centres, "centres"},
                                     {possible.stranding, "stranding"}})
        command.option("--overlay", isOn ? name : "");
    command.option("--stretch", questions.stretchMetres,
                   [](double value) { return fmt::format("{}m", value); });
    command.option("--probe", questions.probe, placeOf);
    command.option("--background",
                   work.style.background == Style().background ? "" : work.style.background);
    command.option("--projection",
                   work.style.projection == ProjectionChoice::Auto
                       ? ""
                       : projectionNames()[static_cast<int>(work.style.projection)]);
    if (work.style.isInSpace) {
        command.option("--view", "3d");
        command.option("--orbit", formatOrbit(work.style.orbit));
        command.option("--exaggeration", work.style.exaggeration,
                       [](double value) { return fmt::format("{}", value); });
    }
    command.option("--title", work.style.title);
    command.option("--figure", "map.png");
}

} // namespace

std::string commandFor(const Project& project, std::int64_t particles) {
    const DataOrigin& data = project.data;
    Command command;
    for (const std::string& path :
         data.paths.empty() ? std::vector<std::string>{"demo.nc"} : data.paths)
        command.word(path);
    command.option("--u", data.uName);
    command.option("--v", data.vName);
    command.option("--units", data.units);
    command.option("--grid", data.grid);
    addScenario(command, project.work.scenario, project.first);
    command.option("--particles", std::to_string(particles));
    addLines(command, project.work.questions);
    addFigure(command, project.work);
    if (!data.paths.empty())
        return command.text();
    return fmt::format("driftmap demo -o demo.nc --size {}x{} --members {} --steps {} && {}",
                       smallDemo.columns, smallDemo.rows, smallDemo.members, smallDemo.times,
                       command.text());
}

} // namespace driftmap
