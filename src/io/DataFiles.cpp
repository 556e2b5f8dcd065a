#include "io/DataFiles.h"

#include "io/netcdf/InputFile.h"
#include "model/Errors.h"
#include "model/Text.h"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <set>

namespace driftmap {
namespace {

namespace fs = std::filesystem;

/// By its name too, so that an empty or damaged file is reported and not passed over.
bool isMeantAsNetcdf(const fs::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return extension == ".nc" || extension == ".nc4" || extension == ".nc3" ||
           (fs::is_regular_file(path) && looksLikeNetcdf(path));
}

void search(const fs::path& path, std::set<fs::path>& foldersSeen, std::vector<DataFile>& files) {
    if (!fs::is_directory(path)) {
        if (isMeantAsNetcdf(path))
            files.push_back({path, false});
        return;
    }
    if (!foldersSeen.insert(fs::canonical(path)).second)
        return; // a link back up the tree
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
        if (!entry.path().filename().string().starts_with('.'))
            search(entry.path(), foldersSeen, files);
    }
}

std::vector<DataFile> filesOf(const std::string& argument) {
    std::error_code ignored;
    if (fs::is_regular_file(argument, ignored))
        return {{argument, true}};
    const auto matches = matchesOf(argument);
    if (matches.empty())
        throw InputError(fmt::format("{} does not exist. Check the path.", argument));
    std::vector<DataFile> files;
    std::set<fs::path> foldersSeen;
    try {
        for (const fs::path& match : matches)
            search(match, foldersSeen, files);
    } catch (const fs::filesystem_error& error) {
        throw InputError(fmt::format("{} cannot be searched ({}). Check its permissions.",
                                     error.path1().string(), error.code().message()));
    }
    if (files.empty())
        throw InputError(fmt::format(
            "{} holds no netCDF files. Give netCDF files, or a folder that has some.", argument));
    return files;
}

} // namespace

std::vector<fs::path> matchesOf(const std::string& pattern) {
    if (std::error_code ignored; fs::exists(pattern, ignored))
        return {pattern};
    glob_t found{};
    glob(pattern.c_str(), GLOB_BRACE, nullptr, &found);
    std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    return paths;
}

bool naturallyBefore(std::string_view first, std::string_view second) {
    const auto key = [](std::string_view text) {
        std::string padded;
        while (!text.empty()) {
            const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
            if (digits > 0 && digits < 24)
                padded.append(24 - digits, '0');
            const std::size_t taken = std::max<std::size_t>(digits, 1);
            padded += text.substr(0, taken);
            text.remove_prefix(taken);
        }
        return padded;
    };
    return std::pair(key(first), first) < std::pair(key(second), second);
}

std::vector<DataFile> findDataFiles(const std::vector<std::string>& arguments) {
    std::vector<DataFile> files;
    std::set<fs::path> seen;
    for (const std::string& argument : arguments) {
        for (DataFile& file : filesOf(argument)) {
            if (seen.insert(fs::weakly_canonical(fs::absolute(file.path))).second)
                files.push_back(std::move(file));
        }
    }
    std::ranges::sort(files, [](const DataFile& first, const DataFile& second) {
        return naturallyBefore(first.path.native(), second.path.native());
    });
    return files;
}

} // namespace driftmap
