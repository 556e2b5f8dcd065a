// Which of a file's copies of a field are ensemble members.
#pragma once

#include "io/conventions/Layout.h"
#include "io/netcdf/InputFile.h"

namespace driftmap {

struct FileMembers {
    std::vector<int> members;     ///< stored indices; 0 alone without a member dimension
    std::optional<int> mean;      ///< the stored index of the ensemble mean
    std::optional<double> number; ///< what the file calls its first member
};

FileMembers readMembers(const InputFile& file, const Variable& variable, const Layout& layout);

enum class FileRole { Member, Prior, Mean, Statistic };

/// For files that hold the same times: what the words that tell their paths apart say of each.
std::vector<FileRole> rolesOf(const std::vector<std::filesystem::path>& paths);

} // namespace driftmap
