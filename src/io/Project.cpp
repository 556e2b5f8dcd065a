#include "io/Project.h"

#include "io/DataFiles.h"
#include "io/Dataset.h"
#include "io/DemoSea.h"
#include "model/Errors.h"

#include <fmt/format.h>

namespace driftmap {
namespace {

namespace fs = std::filesystem;

Unopened takeFrom(Scenario& scenario, const Catalog& catalog) {
    Unopened unopened;
    if (scenario.start)
        unopened.start = catalog.time.calendar.format(*scenario.start);
    if (scenario.wind)
        unopened.wind = scenario.wind->catalog().origin;
    if (scenario.stokes)
        unopened.stokes = scenario.stokes->catalog().origin;
    scenario.start.reset();
    scenario.wind = scenario.stokes = nullptr;
    return unopened;
}

bool matchesAnything(const std::string& path) {
    return !matchesOf(path).empty();
}

} // namespace

Project Project::of(const Catalog& catalog, const Work& work) {
    Project project{catalog.origin, work, {}, {}, {}, {}};
    project.first = takeFrom(project.work.scenario, catalog);
    if (work.comparison)
        project.second = takeFrom(project.work.comparison->scenario, catalog);
    return project;
}

void Project::eachPath(const std::function<void(std::string&)>& visit) {
    for (DataOrigin* origin : {&data, &first.wind, &first.stokes, &second.wind, &second.stokes}) {
        std::for_each(origin->paths.begin(), origin->paths.end(), visit);
        if (!origin->grid.empty())
            visit(origin->grid);
    }
    for (fs::path* path : {&work.drifters, &work.style.overlay}) {
        if (std::string text = *path; !text.empty()) {
            visit(text);
            *path = text;
        }
    }
}

bool isProjectName(const fs::path& path) {
    return lowerCase(path.extension().string()) == ".driftmap";
}

OpenedProject openProject(const Project& project, std::size_t chunkCacheBytes,
                          const std::function<void()>& keepGoing) {
    const auto open = [&](const DataOrigin& origin, Role role) {
        return origin.paths.empty()
                   ? nullptr
                   : openDataset(origin.paths, {origin, role, chunkCacheBytes}, {keepGoing, {}});
    };
    OpenedProject opened{open(project.data, Role::Flow), project.work};
    if (!opened.source)
        opened.source = std::make_shared<const DemoSea>(smallDemo);
    const auto complete = [&](Scenario& scenario, const Unopened& unopened) {
        try {
            if (unopened.start)
                scenario.start = opened.source->catalog().time.calendar.parse(*unopened.start);
        } catch (const InputError& error) {
            throw InputError(fmt::format("--start: {}", error.what()));
        }
        scenario.wind = open(unopened.wind, Role::Wind);
        scenario.stokes = open(unopened.stokes, Role::StokesDrift);
    };
    complete(opened.work.scenario, project.first);
    if (opened.work.comparison)
        complete(opened.work.comparison->scenario, project.second);
    return opened;
}

std::optional<std::string> firstMissingPath(Project project) {
    std::optional<std::string> missing;
    project.eachPath([&](const std::string& path) {
        if (!missing && !matchesAnything(path))
            missing = path;
    });
    return missing;
}

void relocate(Project& project, const fs::path& folder) {
    project.eachPath([&](std::string& path) {
        if (matchesAnything(path))
            return;
        // The longest end of the old path that is there wins, for members' files often share a
        // name.
        const fs::path old = fs::path(path).relative_path();
        for (auto first = old.begin(); first != old.end(); ++first) {
            fs::path moved = folder;
            std::for_each(first, old.end(), [&](const fs::path& part) { moved /= part; });
            if (matchesAnything(moved)) {
                path = moved;
                return;
            }
        }
        if (folder.filename() == old.filename())
            path = folder;
    });
}

} // namespace driftmap
