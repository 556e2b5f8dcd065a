#include "io/Survey.h"

#include "io/netcdf/Thread.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

[[noreturn]] void refuseNoVelocity(const std::vector<DataFile>& files, const OpenOptions& options) {
    const InputFile file(files.front().path);
    if (file.header().find("state") != nullptr && file.header().find("CopyMetaData") != nullptr)
        throw InputError(fmt::format("{} holds DART's bare state vector, with no grid. Have DART "
                                     "write its variables one by one.",
                                     files.front().path.string()));
    const auto [sought, option] = std::array<std::pair<std::string, std::string>, 3>{
        {{"velocities", "--u and --v"},
         {"wind", "--wind-variables U,V"},
         {"Stokes drift",
          "--stokes-variables U,V"}}}.at(static_cast<int>(options.role));
    std::vector<std::string> names;
    for (const Variable& variable : file.header().variables) {
        if (variable.dimensions.size() >= 2 && names.size() < 20)
            names.push_back(variable.name);
    }
    throw InputError(fmt::format(
        "{}{} has no {}. {} Name the two components with {}, or open other files.",
        files.front().path.string(), files.size() > 1 ? ", like the files beside it," : "",
        options.uName.empty() ? sought + " that Driftmap recognises"
                              : fmt::format("variables {} and {}", options.uName, options.vName),
        names.empty() ? "It holds no fields, outside any groups."
                      : fmt::format("It holds {}.", fmt::join(names, ", ")),
        option));
}

} // namespace

Survey surveyFiles(const std::vector<DataFile>& files, const OpenOptions& options,
                   const std::function<void()>& keepGoing) {
    if (options.uName.empty() != options.vName.empty())
        throw InputError("Only one component is named. Give both --u and --v.");
    if (!options.uName.empty() && options.uName == options.vName)
        throw InputError("--u and --v name the same variable. Name one for each component.");
    Survey survey;
    std::vector<Part> parts;
    for (const DataFile& file : files) {
        auto found = onNetcdfThread([&] {
            const InputFile input(file.path);
            if (const Variable* w = findVerticalVelocity(input.header());
                w != nullptr && (survey.wName.empty() || survey.wName == w->name)) {
                survey.wName = w->name;
                survey.wFiles.push_back(file.path);
            }
            return partsOf(input, options);
        });
        std::ranges::move(found, std::back_inserter(parts));
        if (keepGoing)
            keepGoing();
    }
    if (parts.empty())
        refuseNoVelocity(files, options);

    std::set<std::pair<std::string, int>> present;
    for (const Part& part : parts)
        present.emplace(part.meaning.pair, part.meaning.component);
    const auto isAlone = [&](const Part& part) {
        return !present.contains({part.meaning.pair, 1 - part.meaning.component});
    };
    const Part best = *std::ranges::min_element(parts, {}, [&](const Part& part) {
        return std::pair(isAlone(part), part.meaning.quantity);
    });
    if (isAlone(best))
        throw InputError(fmt::format("{} holds {}, but no file holds the other component. Open "
                                     "both components' files together.",
                                     best.path.string(), best.variable.name));

    std::set<std::filesystem::path> used;
    for (Part& part : parts) {
        if (part.meaning.pair != best.meaning.pair)
            continue;
        used.insert(part.path);
        survey.parts.at(part.meaning.component).push_back(std::move(part));
    }
    if (best.levels.size() == 1 || best.levels.kind == Levels::Kind::Other) {
        survey.wName.clear();
        survey.wFiles.clear();
    }
    used.insert(survey.wFiles.begin(), survey.wFiles.end());
    for (const DataFile& file : files) {
        if (used.contains(file.path) || file.named)
            survey.files.push_back(file.path);
        if (!used.contains(file.path))
            survey.others.push_back(file.path);
    }
    return survey;
}

} // namespace driftmap
