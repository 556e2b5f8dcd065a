#include "io/output/PendingFiles.h"

#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace driftmap {

namespace fs = std::filesystem;

fs::path PendingFiles::add(const fs::path& destination, const std::vector<fs::path>& inputs) {
    const std::scoped_lock lock(m_mutex);
    const auto refuse = [&](std::string_view cause) {
        return InputError(fmt::format("{} cannot be written: {}. Choose another path.",
                                      destination.string(), cause));
    };
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(destination, error), error);
    if (error)
        throw refuse(error.message());
    if (!target.has_filename() ||
        (fs::exists(target, error) && !fs::is_regular_file(target, error)))
        throw refuse("it is a folder or a device");
    if (std::ranges::any_of(
            inputs, [&](const fs::path& input) { return fs::equivalent(input, target, error); }))
        throw refuse("it is one of the inputs");
    if (std::ranges::count(m_entries, target, &Entry::destination) > 0)
        throw refuse("it is named for two outputs");

    std::string folder = target.parent_path() / ".driftmap-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr)
        throw refuse(errno == ENOENT ? "its folder does not exist"
                                     : std::generic_category().message(errno));
    m_entries.push_back({folder / target.filename(), target});
    return m_entries.back().draft;
}

void PendingFiles::commit() {
    const std::scoped_lock lock(m_mutex);
    for (const Entry& entry : m_entries) {
        fs::rename(entry.draft, entry.destination);
        fs::remove(entry.draft.parent_path());
    }
    m_entries.clear();
}

void PendingFiles::abandon() {
    const std::scoped_lock lock(m_mutex);
    std::error_code ignored;
    for (const Entry& entry : m_entries)
        fs::remove_all(entry.draft.parent_path(), ignored);
    m_entries.clear();
}

void requireDiskRoom(const std::filesystem::path& draft, double bytes) {
    const auto room = static_cast<double>(std::filesystem::space(draft.parent_path()).available);
    if (bytes > room)
        throw InputError(fmt::format("{} would take {:.1f} GB, and the disk has {:.1f} GB free. "
                                     "Choose a smaller --size, or fewer --members or --steps.",
                                     draft.filename().string(), bytes / 1e9, room / 1e9));
}

} // namespace driftmap
