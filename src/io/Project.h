// A piece of work and the way to its data, as the JSON of a .driftmap file.
#pragma once

#include "io/OpenOptions.h"
#include "model/View.h"
#include "model/Work.h"

#include <functional>

namespace driftmap {

/// What a scenario cannot hold until its data are open.
struct Unopened {
    std::optional<std::string> start; ///< in their calendar
    DataOrigin wind;
    DataOrigin stokes;
};

/// Its paths are absolute, or count from the working folder.
struct Project {
    static constexpr int format = 2;

    DataOrigin data;
    Work work;
    Unopened first;
    Unopened second; ///< of the comparison
    std::optional<Camera> camera;
    std::optional<Seconds> elapsed;

    static Project of(const Catalog& catalog, const Work& work);

    /// Calls `visit` with each path that it names.
    void eachPath(const std::function<void(std::string&)>& visit);
};

struct OpenedProject {
    std::shared_ptr<const FieldSource> source;
    Work work;
};

bool isProjectName(const std::filesystem::path& path);

/// Paths are written relative to `folder`; with none, as names alone, for a figure that may be
/// published.
std::string toJson(Project project, const std::optional<std::filesystem::path>& folder);

/// Paths count from the folder of `file`. Throws InputError for one that is damaged or newer.
Project parseProject(const std::string& text, const std::filesystem::path& file);
Project readProject(const std::filesystem::path& file);

/// Throws InputError. `keepGoing` is as for openDataset.
OpenedProject openProject(const Project& project,
                          std::size_t chunkCacheBytes = OpenOptions().chunkCacheBytes,
                          const std::function<void()>& keepGoing = {});

/// The first of its paths that matches nothing.
std::optional<std::string> firstMissingPath(Project project);

/// Gives each missing path the place where it is under this folder, if it is there.
void relocate(Project& project, const std::filesystem::path& folder);

} // namespace driftmap
