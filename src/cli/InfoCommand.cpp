#include "cli/Commands.h"
#include "cli/Json.h"
#include "model/Captions.h"

namespace driftmap {

void printInfo(const Options& options) {
    const auto source = openProject(options.project, options.chunkCacheBytes).source;
    const Catalog& catalog = source->catalog();
    if (!options.json) {
        std::cout << describeCatalog(catalog);
        return;
    }
    const TimeAxis& time = catalog.time;
    print({{"members", catalog.members},
           {"times", time.size()},
           {"levels", catalog.levels.size()},
           {"u", catalog.uName},
           {"v", catalog.vName},
           {"w", catalog.wName.empty() ? Json() : Json(catalog.wName)},
           {"grid", catalog.grid.kind},
           {"member_files", catalog.memberFiles},
           {"first_time", time.calendar.format(time.instants.front())},
           {"last_time", time.calendar.format(time.instants.back())},
           {"calendar", time.calendar.name()},
           {"level_values", catalog.levels.values},
           {"level_units", catalog.levels.units},
           {"assumptions", catalog.assumptions}});
}

} // namespace driftmap
