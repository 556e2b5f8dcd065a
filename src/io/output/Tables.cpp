#include "io/output/Tables.h"

#include "io/text/Table.h"
#include "io/text/TextFile.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace driftmap {
namespace {

std::string columnsOf(std::string_view name) {
    return fmt::format("{0},{0}_spread,{0}_least,{0}_most,{0}_sampling_error", name);
}

std::string valuesOf(const Share& share) {
    return fmt::format("{:.7g},{:.7g},{:.7g},{:.7g},{:.7g}", share.all, share.spread, share.least,
                       share.most, share.error);
}

} // namespace

std::string toCsv(const ProbeCurves& curves, const Provenance& provenance) {
    const Plan& plan = provenance.plan;
    const bool hasMembers = !curves.arrived.empty();
    std::string csv = fmt::format("{}elapsed_hours,{}\n", plan.lag ? "" : "time,",
                                  hasMembers ? columnsOf("probability") + "," + columnsOf("arrived")
                                             : "probability");
    for (std::size_t index = 0; index < curves.times.size(); ++index) {
        if (!plan.lag)
            csv += provenance.catalog.time.calendar.format(plan.instant(curves.times[index])) + ",";
        csv += fmt::format("{:.9g},{}\n", curves.times[index].count() / 3600,
                           hasMembers ? valuesOf(curves.present[index]) + "," +
                                            valuesOf(curves.arrived[index])
                                      : fmt::format("{:.7g}", curves.present[index].all));
    }
    return csv;
}

std::string toCsv(const std::vector<Stretch>& stretches, const Provenance& provenance) {
    std::string csv = fmt::format("{},length_km,{}\n",
                                  provenance.catalog.grid.surface().isPlane ? "x,y" : "lon,lat",
                                  columnsOf("probability"));
    for (const Stretch& stretch : stretches) {
        const LonLat middle = stretch.coast[stretch.coast.size() / 2];
        csv += fmt::format("{:.6f},{:.6f},{:.5g},{}\n", middle.lon, middle.lat, stretch.lengthKm,
                           valuesOf(stretch.stranded));
    }
    return csv;
}

std::string toCsv(const ChainHistory& history, const Provenance& provenance) {
    std::string csv = "elapsed_hours,kind,index,member,length_km,area_km2,whole,resolved,load_kn,"
                      "drag_kn,fastest_across,leaks,settled\n";
    for (const ChainMoment& moment : history) {
        const double hours = moment.elapsed.count() / 3600;
        for (const Chain& chain : moment.chains)
            csv += fmt::format(
                "{:.9g},material_line,{},{},{:.7g},{},{:d},{:d},,,,,\n", hours, chain.line,
                formatMembers({chain.member}), chain.lengthMetres / 1000,
                chain.areaMetres2 > 0 ? fmt::format("{:.7g}", chain.areaMetres2 / 1e6) : "",
                chain.isWhole, chain.isResolved);
        for (const BoomShape& boom : moment.booms)
            csv += fmt::format(
                "{:.9g},boom,{},{},{:.7g},,,,{:.5g},{:.5g},{:.5g},{:d},{:d}\n", hours, boom.boom,
                formatMembers({boom.member}), boom.lengthMetres / 1000, boom.loadNewtons / 1000,
                boom.dragNewtons / 1000, boom.fastestAcross,
                boom.fastestAcross > provenance.questions.chains.leakSpeed, boom.isSettled);
    }
    return csv;
}

std::string toCsv(const Section& section, const Provenance& provenance) {
    std::string csv = fmt::format("distance_km,{},depth,probability,speed\n",
                                  provenance.catalog.grid.surface().isPlane ? "x,y" : "lon,lat");
    Box{0, 0, Section::columns, Section::rows}.forEach([&](Node bin) {
        const float share = section.shares[bin.j * Section::columns + bin.i];
        const float speed = section.speeds[bin.j * Section::columns + bin.i];
        if (share > 0 || !std::isnan(speed))
            csv += fmt::format("{:.7g},{:.6f},{:.6f},{:.7g},{:.7g},{}\n",
                               (bin.i + 0.5) / Section::columns * section.lengthMetres / 1000,
                               section.places[bin.i].lon, section.places[bin.i].lat,
                               section.depths.least +
                                   (bin.j + 0.5) / Section::rows * section.depths.size(),
                               share, std::isnan(speed) ? "" : fmt::format("{:.5g}", speed));
    });
    return csv;
}

std::string toCsv(const Connectivity& connectivity) {
    std::string csv = "from,to,probability,spread\n";
    const std::vector<std::string>& names = connectivity.regions;
    for (std::size_t from = 0; from < names.size(); ++from) {
        for (std::size_t to = 0; to < names.size(); ++to)
            csv += fmt::format("{},{},{:.7g},{:.7g}\n", csvText(names[from]), csvText(names[to]),
                               connectivity.between(from, to).all,
                               connectivity.between(from, to).spread);
    }
    return csv;
}

std::string toCsv(const Skill& skill) {
    std::string csv = "rank,member,skill,separation_km\n";
    int rank = 0;
    for (const std::size_t slot : skill.ranking())
        csv += fmt::format("{},{},{:.7g},{:.7g}\n", ++rank, std::max(skill.members[slot], 0),
                           skill.scores[slot].skill, skill.scores[slot].separationKm);
    return csv;
}

std::string separationsCsv(const Skill& skill, const Catalog& catalog) {
    const Surface surface = catalog.grid.surface();
    std::string csv =
        fmt::format("id,member,time,{},separation_km\n", surface.isPlane ? "x,y" : "lon,lat");
    for (const ScoredDrifter& each : skill.drifters) {
        for (std::size_t slot = 0; slot < skill.members.size(); ++slot) {
            for (std::size_t index = 0; index < each.drifter.fixes.size(); ++index) {
                const Fix& fix = each.drifter.fixes[index];
                const LonLat point = each.tracks[slot][index];
                csv += fmt::format("{},{},{},{:.6f},{:.6f},{:.7g}\n", csvText(each.drifter.id),
                                   std::max(skill.members[slot], 0),
                                   catalog.time.calendar.format(fix.time), point.lon, point.lat,
                                   surface.metresBetween(fix.point, point) / 1000);
            }
        }
    }
    return csv;
}

CsvOutput::CsvOutput(PendingFiles& files, const std::filesystem::path& destination,
                     const Provenance& provenance)
    : m_draft(files.add(destination, provenance.inputs())) {
    // The name and the first two members are those of the W3C's CSV on the Web.
    writeText(files.add(destination.string() + "-metadata.json", provenance.inputs()),
              toText({{"@context", "http://www.w3.org/ns/csvw"},
                      {"url", destination.filename().string()},
                      {"scenario", provenance.json()}},
                     2) +
                  '\n');
}

void CsvOutput::write(std::string_view csv) const {
    writeText(m_draft, csv);
}

} // namespace driftmap
