#include "io/conventions/Members.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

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

std::vector<FileRole> rolesOf(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::set<std::string>> words;
    std::map<std::string, std::size_t> uses;
    for (const std::filesystem::path& path : paths) {
        std::string letters = lowerCase(path.native());
        std::ranges::replace_if(
            letters, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
        std::set<std::string>& own = words.emplace_back();
        for (const std::string_view word : split(letters, ' '))
            uses[std::string(word)] += own.emplace(word).second ? 1 : 0;
    }
    const bool hasPosterior = uses["posterior"] + uses["postassim"] + uses["analysis"] > 0;
    std::vector<FileRole> roles;
    for (const std::set<std::string>& own : words) {
        const auto says = [&](std::initializer_list<const char*> any) {
            return std::ranges::any_of(any, [&](const char* word) {
                return own.contains(word) && uses[word] < paths.size();
            });
        };
        if (says({"priorinf", "postinf", "sd", "std", "stddev", "ensstd", "spread", "ensspread",
                  "sprd", "gespr"}))
            roles.push_back(FileRole::Statistic);
        else if (hasPosterior && says({"prior", "preassim", "forecast"}))
            roles.push_back(FileRole::Prior);
        else
            roles.push_back(says({"mean", "ensmean", "geavg"}) ? FileRole::Mean : FileRole::Member);
    }
    return roles;
}

} // namespace driftmap
