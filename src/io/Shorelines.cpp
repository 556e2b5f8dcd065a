#include "io/Shorelines.h"

#include "io/netcdf/InputFile.h"
#include "model/Errors.h"

#include <fmt/format.h>

namespace driftmap {
namespace {

std::filesystem::path fileOf(char resolution) {
    const char* folder = std::getenv("DRIFTMAP_GSHHG");
    return fmt::format("{}/binned_GSHHS_{}.nc", folder != nullptr ? folder : "/usr/share/gmt-gshhg",
                       resolution);
}

/// The Earth is cut into square bins, from the north pole and from Greenwich. Each has segments,
/// whose points are in 65,535ths of its side.
std::vector<Path> readOne(const std::filesystem::path& path) {
    const InputFile file(path);
    const auto read = [&]<class Value>(const char* name, Value) {
        const Variable* variable = file.header().find(name);
        if (variable == nullptr || variable->valueBytes != sizeof(Value))
            throw InputError(
                fmt::format("{} has no {} as GSHHG 2.2 and later have. Install it again.",
                            path.string(), name));
        std::vector<Value> values(Hyperslab::whole(*variable).size());
        file.readRaw(*variable, Hyperslab::whole(*variable), values.data());
        return values;
    };
    const auto across = read("N_bins_in_360_longitude_range", 0U).at(0);
    const auto firstSegments = read("Id_of_first_segment_in_a_bin", 0U);
    const auto segmentCounts = read("N_segments_in_a_bin", std::uint16_t());
    const auto packed = read("Embedded_npts_levels_exit_entry_for_a_segment", 0U);
    const auto firstPoints = read("Id_of_first_point_in_a_segment", 0U);
    const auto easts = read("Relative_longitude_from_SW_corner_of_bin", std::uint16_t());
    const auto norths = read("Relative_latitude_from_SW_corner_of_bin", std::uint16_t());
    const double side = 360.0 / across;
    std::vector<Path> paths;
    for (std::size_t bin = 0; bin < firstSegments.size() && across > 0; ++bin) {
        const std::size_t row = bin / across;
        const LonLat corner{static_cast<double>(bin % across) * side,
                            90 - static_cast<double>(row + 1) * side};
        for (std::size_t segment = firstSegments[bin];
             segment < firstSegments[bin] + segmentCounts.at(bin); ++segment) {
            constexpr unsigned groundingLine = 6; // a second outline of Antarctica, under its ice
            if ((packed.at(segment) >> 6 & 7) == groundingLine || packed[segment] >> 9 < 2)
                continue;
            Path& line = paths.emplace_back();
            for (std::size_t point = firstPoints.at(segment); line.size() < packed[segment] >> 9;
                 ++point)
                line.push_back({corner.lon + easts.at(point) * side / 65535,
                                corner.lat + norths.at(point) * side / 65535});
        }
    }
    return paths;
}

} // namespace

bool hasShorelines() {
    std::error_code ignored;
    return std::filesystem::exists(fileOf('c'), ignored);
}

std::vector<std::vector<Path>> readShorelines() {
    if (!hasShorelines())
        throw InputError("The GSHHG shorelines are not installed. Install gmt-gshhg-low, or name "
                         "their folder in DRIFTMAP_GSHHG.");
    std::vector<std::vector<Path>> all;
    for (const char resolution : {'c', 'l', 'i'}) {
        if (std::filesystem::exists(fileOf(resolution)))
            all.push_back(readOne(fileOf(resolution)));
    }
    return all;
}

} // namespace driftmap
