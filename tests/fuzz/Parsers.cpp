// What libFuzzer calls. DRIFTMAP_PARSER names the parser, which may answer only with a value or an
// InputError. The folder of the same name holds its first inputs.
#include "cli/Options.h"
#include "io/DemoSea.h"
#include "io/Drifters.h"
#include "io/Shapes.h"
#include "io/conventions/Times.h"
#include "io/text/TextFile.h"
#include "model/Errors.h"

#include <QTemporaryDir>

#include <map>

namespace driftmap {
namespace {

template <class Work>
void allowingRefusal(Work work) {
    try {
        work();
    } catch (const InputError&) {
        return;
    }
}

/// An argument on each line.
void tryOptions(const std::string& text) {
    const auto lines = split(text, '\n');
    const std::vector<std::string> words(lines.begin(), lines.end());
    std::vector arguments{"driftmap"};
    for (const std::string& word : words)
        arguments.push_back(word.c_str());
    parseOptions(static_cast<int>(arguments.size()), arguments.data());
}

/// What an option may be given, without the slow making of the whole command line.
void tryValues(const std::string& text) {
    [&](auto... parse) {
        (allowingRefusal([&] { parse(text); }), ...);
    }(parseLengths, parseLeakSpeed, parseLonLat, parseLag, parseMapKinds, parseDepths, parseSpeed,
      parseMembers, parseColours, parseRange, parseOrbit, parseExaggeration, parseNumber,
      parseShare, parseMetres, parseLength, parseBytes);
    for (const ExperimentSetting& setting : experimentSettings())
        allowingRefusal([&] {
            Experiment experiment(setting.only.value_or(Experiment::Kind::Rings));
            setting.read(experiment, text);
            experiment.requireSound();
        });
    if (const Seconds duration = parseDuration(text);
        parseDuration(formatDuration(duration)) != duration)
        throw std::logic_error("A duration does not read back.");
}

/// The units, the calendar and a value, on a line each.
void tryTimes(const std::string& text) {
    auto lines = split(text, '\n');
    lines.resize(3);
    Variable time;
    time.attributes.byLowerName["units"].text = lines[0];
    time.attributes.byLowerName["calendar"].text = lines[1];
    const FileTimes times = decodeTimes(time, {toNumber(lines[2]).value_or(NAN)}, "times.nc");
    times.calendar.format(times.instants.front());
}

/// CSV or GeoJSON, as each of the things that such a file may hold.
void tryTables(const std::string& text) {
    static const QTemporaryDir folder;
    const std::string path = folder.filePath("table").toStdString();
    writeText(path, text);
    allowingRefusal([&] { readRegions(path); });
    allowingRefusal([&] { readLines(path); });
    readDrifters(path, Calendar());
}

/// What opens must also save, and open again. Then it is checked against data.
void tryProjects(const std::string& text) {
    const Project project = parseProject(text, "/work.driftmap");
    const std::string saved = toJson(project, "/");
    try {
        parseProject(saved, "/work.driftmap");
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
    static const DemoSea sea({60, 40, 4, 9});
    makePlan(project.work.scenario, sea.catalog(), 1000);
}

} // namespace
} // namespace driftmap

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace driftmap;
    static const auto parse = std::map<QString, void (*)(const std::string&)>{
        {"options", tryOptions},
        {"values", tryValues},
        {"times", tryTimes},
        {"tables", tryTables},
        {"projects", tryProjects}}.at(qEnvironmentVariable("DRIFTMAP_PARSER"));
    allowingRefusal([&] { parse({bytes, size}); });
    return 0;
}
