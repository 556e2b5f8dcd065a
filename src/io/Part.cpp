#include "io/Part.h"

#include "io/conventions/Levels.h"
#include "io/netcdf/Thread.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

bool nearlyEqual(const std::vector<double>& first, const std::vector<double>& second) {
    return std::ranges::equal(first, second, [](double a, double b) {
        return std::abs(a - b) <= 1e-6 * (std::abs(a) + 1e-3) || (std::isnan(a) && std::isnan(b));
    });
}

} // namespace

std::vector<Part> partsOf(const InputFile& file, const OpenOptions& options) {
    const Header& header = file.header();
    std::vector<Part> parts;
    for (const VelocityVariable& found : findVelocity(header, options)) {
        const Variable& variable = *found.variable;
        Part& part = parts.emplace_back();
        part.path = header.path;
        part.variable = variable;
        part.meaning = found;
        part.meaning.variable = nullptr;
        part.layout = findLayout(header, variable);
        if (found.quantity == Quantity::Unlabelled &&
            isOnPressureLevels(header, variable, part.layout))
            part.meaning.quantity = Quantity::Wind;
        part.times = readTimes(file, variable, part.layout);
        part.levels = readLevels(file, variable, part.layout, mediumOf(part.meaning.quantity));
        part.fingerprint = gridFingerprint({file, variable, part.layout});
        part.copies = readMembers(file, variable, part.layout);
    }
    return parts;
}

std::vector<Part> partsNamed(const std::string& name,
                             const std::vector<std::filesystem::path>& files) {
    OpenOptions options;
    options.uName = name;
    std::vector<Part> parts;
    for (const std::filesystem::path& path : files) {
        std::ranges::move(onNetcdfThread([&] { return partsOf(InputFile(path), options); }),
                          std::back_inserter(parts));
        if (!parts.empty() && parts.front().layout.time == Layout::absent &&
            parts.front().times.dating == FileTimes::Dating::None)
            break; // such as the depth, which every file repeats
    }
    if (parts.empty())
        throw InputError("The files no longer hold " + name + ". Open them again.");
    return parts;
}

bool sharePoints(const Part& first, const Part& other) {
    return nearlyEqual(first.fingerprint, other.fingerprint);
}

void requireAlike(const Part& first, const Part& other) {
    const auto refuse = [&](std::string_view what) {
        return InputError(fmt::format(
            "{} in {} and {} in {} have different {}. Open files of one data set together.",
            first.variable.name, first.path.string(), other.variable.name, other.path.string(),
            what));
    };
    if (first.meaning.component == other.meaning.component && !sharePoints(first, other))
        throw refuse("grids (tiles of one grid must be joined first)");
    if (!nearlyEqual(first.levels.values, other.levels.values))
        throw refuse("levels");
    if (!first.times.calendar.agreesWith(other.times.calendar) ||
        first.times.dating != other.times.dating)
        throw refuse("calendars");
}

} // namespace driftmap
