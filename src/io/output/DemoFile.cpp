#include "io/output/DemoFile.h"

#include "io/output/Coordinates.h"
#include "io/output/PendingFiles.h"
#include "model/Errors.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <numeric>

namespace driftmap {

void writeDemo(const DemoSea& sea, const std::filesystem::path& path,
               const std::function<void(double)>& progress) {
    const Catalog& catalog = sea.catalog();
    const Grid& grid = catalog.grid;
    const double bytes = 2.0 * sizeof(short) * static_cast<double>(grid.nodeCount()) *
                         catalog.members * catalog.time.size();
    requireDiskRoom(path, bytes);

    OutputFile file(path);
    nameProgram(file);
    addTimes(file, catalog.time.calendar, catalog.time.instants);
    addPositions(file, catalog.grid);
    file.setTexts(NC_GLOBAL, {{"title", "Driftmap demo ensemble: synthetic data, not a real sea"},
                              {"driftmap_synthetic", "true"}});
    std::vector<double> members(catalog.members);
    std::iota(members.begin(), members.end(), 0);
    file.addCoordinate("member", members, {{"standard_name", "realization"}});
    const auto define = [&](const std::string& name, const std::string& direction) {
        const int id = file.addVariable(name, NC_SHORT, {"time", "member", "lat", "lon"},
                                        {{"standard_name", direction + "_sea_water_velocity"},
                                         {"long_name", "synthetic " + direction + " current"},
                                         {"units", "m s-1"}});
        file.setStorage(id, {});
        file.setNumbers(id, "_FillValue", NC_SHORT, {NC_FILL_SHORT});
        file.setNumbers(id, "scale_factor", NC_FLOAT, {DemoSea::quantum});
        return id;
    };
    const std::array components{std::pair(define(catalog.uName, "eastward"), &Velocity::u),
                                std::pair(define(catalog.vName, "northward"), &Velocity::v)};

    for (int time = 0; time < catalog.time.size(); ++time) {
        tbb::parallel_for(0, catalog.members, [&](int member) {
            std::vector<Velocity> field(grid.nodeCount());
            std::vector<short> packed(field.size());
            sea.read({member, time, 0}, grid.whole(), field);
            for (const auto& [id, part] : components) {
                for (std::size_t node = 0; node < field.size(); ++node) {
                    const float quanta = field[node].*part / DemoSea::quantum;
                    packed[node] = static_cast<short>(std::isnan(quanta) ? NC_FILL_SHORT : quanta);
                }
                file.writeRaw(
                    id,
                    {{static_cast<std::size_t>(time), static_cast<std::size_t>(member), 0, 0},
                     {1, 1, grid.y.nodes().size(), grid.x.nodes().size()}},
                    packed.data());
            }
        });
        progress((time + 1.0) / catalog.time.size());
    }
    file.close();
}

} // namespace driftmap
