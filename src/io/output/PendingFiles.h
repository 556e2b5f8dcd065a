// Output files that appear whole or not at all.
#pragma once

#include <filesystem>
#include <mutex>
#include <vector>

namespace driftmap {

/// Each file is written in a hidden folder beside its destination, and moved there by commit().
/// What has not been committed is removed in the end. Any thread may call.
class PendingFiles {
public:
    PendingFiles() = default;
    PendingFiles(const PendingFiles&) = delete;
    PendingFiles& operator=(const PendingFiles&) = delete;
    ~PendingFiles() { abandon(); }

    /// Returns the path to write to. Throws InputError if the destination cannot be written, is one
    /// of `inputs`, or is already pending.
    std::filesystem::path add(const std::filesystem::path& destination,
                              const std::vector<std::filesystem::path>& inputs = {});

    void commit();
    void abandon();

private:
    struct Entry {
        std::filesystem::path draft;
        std::filesystem::path destination;
    };

    std::mutex m_mutex;
    std::vector<Entry> m_entries;
};

/// For the commands that make data. Throws InputError if the disk of a draft has no room.
void requireDiskRoom(const std::filesystem::path& draft, double bytes);

} // namespace driftmap
