// What libFuzzer calls. DRIFTMAP_PARSER names the parser, which may answer only with a value or an
// InputError. The folder of the same name holds its first inputs.
#include "cli/Options.h"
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

/// What opens must also save, and open again.
void tryProjects(const std::string& text) {
    const std::string saved = toJson(parseProject(text, "/work.driftmap"), "/");
    try {
        parseProject(saved, "/work.driftmap");
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
}

} // namespace
} // namespace driftmap

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace driftmap;
    static const auto parse = std::map<QString, void (*)(const std::string&)>{
        {"options", tryOptions},
        {"times", tryTimes},
        {"tables", tryTables},
        {"projects", tryProjects}}.at(qEnvironmentVariable("DRIFTMAP_PARSER"));
    allowingRefusal([&] { parse({bytes, size}); });
    return 0;
}
