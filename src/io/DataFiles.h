// From the files, folders and patterns that a user names to a list of files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace driftmap {

struct DataFile {
    std::filesystem::path path;
    bool named = false; ///< by the user, and not just found in a folder or by a pattern
};

/// Each file once, in natural order. Folders are searched recursively for netCDF files, skipping
/// hidden ones. Throws InputError if an argument yields none.
std::vector<DataFile> findDataFiles(const std::vector<std::string>& arguments);

/// Orders runs of digits by value, so that s2 comes before s10.
bool naturallyBefore(std::string_view first, std::string_view second);

/// The path itself if it exists, or else what it matches as a pattern.
std::vector<std::filesystem::path> matchesOf(const std::string& pattern);

} // namespace driftmap
