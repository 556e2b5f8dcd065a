#include "io/conventions/Members.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace driftmap {

FileMembers readMembers(const InputFile& file, const Variable& variable, const Layout& layout) {
    const Header& header = file.header();
    FileMembers found{{0}, {}, {}};
    for (const Variable& other : header.variables) {
        if (other.isNumeric() && other.valueCount() >= 1 && other.dimensions.size() <= 1 &&
            isMemberNumber(other))
            found.number = file.readAll(other).front();
    }
    if (layout.member == Layout::absent)
        return found;
    const Dimension& dimension = variable.dimensions[layout.member];
    if (dimension.length > limits::members)
        throw InputError(
            fmt::format("{} has {} members, and the limit is {}. Cut out those that you need.",
                        header.path.string(), dimension.length, limits::members));
    found.members.resize(dimension.length);
    std::iota(found.members.begin(), found.members.end(), 0);

    // DART keeps the mean, the spread and the inflation along the same dimension.
    const Variable* labelled = header.find("CopyMetaData");
    if (labelled == nullptr || labelled->dimensions.empty() ||
        labelled->dimensions.front() != dimension)
        return found;
    const std::vector<std::string> labels = file.readTexts(*labelled);
    std::erase_if(found.members, [&](int copy) {
        return !labels.at(copy).starts_with("ensemble member") && labels.at(copy) != "true state";
    });
    if (const auto mean = std::ranges::find(labels, "ensemble mean"); mean != labels.end())
        found.mean = static_cast<int>(mean - labels.begin());
    if (found.members.empty())
        throw InputError(fmt::format(
            "{} holds the ensemble's statistics but none of its members. Have DART write them, "
            "or cut out the mean as a file of its own.",
            header.path.string()));
    return found;
}

FileRole roleOf(const std::filesystem::path& path) {
    const std::string stem = lowerCase(path.stem().string());
    const auto has = [&](const char* word) { return stem.find(word) != std::string::npos; };
    if (has("priorinf") || has("postinf") || stem.ends_with("_sd") || stem.ends_with("spread") ||
        stem.ends_with("_std") || has("_sd_d0"))
        return FileRole::Statistic;
    if (stem.starts_with("prior_diag") || stem.starts_with("preassim"))
        return FileRole::Prior;
    return stem.ends_with("mean") || has("_mean_d0") ? FileRole::Mean : FileRole::Member;
}

} // namespace driftmap
