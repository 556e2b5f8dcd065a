#include "compute/HostMemory.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace driftmap {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// The number after `key`, or the first in the file for an empty key.
std::size_t numberIn(const std::filesystem::path& path, const std::string& key,
                     std::size_t otherwise) {
    std::ifstream file(path);
    for (std::string word; word != key && file >> word;) {
    }
    std::size_t number = 0;
    return file >> number ? number : otherwise;
}

/// Containers and batch schedulers set their limits on this control group or one above it.
std::size_t roomInControlGroup() {
    std::ifstream groups("/proc/self/cgroup");
    std::string line;
    while (std::getline(groups, line) && !line.starts_with("0::/")) {
    }
    std::size_t room = unlimited;
    std::filesystem::path group = line.starts_with("0::/") ? line.substr(4) : "";
    for (;; group = group.parent_path()) {
        const std::filesystem::path folder = "/sys/fs/cgroup" / group;
        const std::size_t limit = numberIn(folder / "memory.max", "", unlimited);
        room = std::min(room, limit - std::min(limit, numberIn(folder / "memory.stat", "anon", 0)));
        if (group.empty())
            return room;
    }
}

} // namespace

std::size_t freeHostBytes() {
    const std::size_t kilobytes = numberIn("/proc/meminfo", "MemAvailable:", unlimited / 1024);
    return std::min(kilobytes * 1024, roomInControlGroup());
}

} // namespace driftmap
