#include "io/output/ForecastFile.h"

#include "io/output/Coordinates.h"
#include "model/Captions.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

std::string commentOn(MapKind kind, const Plan& plan) {
    if (kind == MapKind::Beached && plan.coast == Coast::Slide)
        return "the coast rule is slide, so only drying ground strands particles";
    if (kind == MapKind::Passage)
        return fmt::format("counted on the first {} of the {} of each member and seed",
                           plan.followed(), formatCount(plan.particles, "particle"));
    if ((kind == MapKind::Probability || kind == MapKind::Exposure) && plan.smoothMetres > 0)
        return "smoothed with a Gaussian of standard deviation " + formatMetres(plan.smoothMetres);
    return "";
}

} // namespace

void describeRun(OutputFile& file, const Provenance& provenance, const std::vector<Seconds>& times,
                 const std::string& what) {
    const Plan& plan = provenance.plan;
    const Catalog& catalog = provenance.catalog;
    if (plan.lag) {
        std::vector<double> seconds(times.size());
        std::ranges::transform(times, seconds.begin(), [&](Seconds elapsed) {
            return (plan.instant(elapsed) - plan.start).count();
        });
        file.addCoordinate("time", seconds,
                           {{"standard_name", "forecast_period"},
                            {"long_name", "time since each of the pooled release dates"},
                            {"units", "seconds"}});
    } else {
        std::vector<Instant> instants(times.size());
        std::ranges::transform(times, instants.begin(),
                               [&](Seconds elapsed) { return plan.instant(elapsed); });
        addTimes(file, catalog.time.calendar, instants);
    }
    nameProgram(file);
    file.setTexts(NC_GLOBAL, {{"title", fmt::format("{} on {}", what, describeData(catalog))},
                              {"comment", describeRelease(plan, catalog) + ". " +
                                              describePhysics(plan, catalog)},
                              {"scenario", provenance.text()}});
}

ForecastFile::ForecastFile(const std::filesystem::path& path, const Provenance& provenance,
                           const std::vector<Seconds>& times, const std::set<MapKind>& maps)
    : m_file(path) {
    const Box owners = provenance.catalog.grid.owners();
    describeRun(m_file, provenance, times,
                maps.contains(MapKind::FtleMean) ? "Stretching" : "Drift forecast");
    const MapDimensions names = addPositions(m_file, provenance.catalog.grid);

    // Only the chunks that a cloud reaches are stored; the others read as zero, or as missing.
    constexpr int side = 128;
    for (const MapKind kind : maps) {
        const MapTraits& traits = traitsOf(kind);
        std::vector<std::string> dimensions{names.rows, names.columns};
        std::vector<std::size_t> chunks{static_cast<std::size_t>(std::min(side, owners.rows)),
                                        static_cast<std::size_t>(std::min(side, owners.columns))};
        if (kind == MapKind::Probability) {
            dimensions.insert(dimensions.begin(), "time");
            chunks.insert(chunks.begin(), 1);
        }
        const int id = m_file.addVariable(
            std::string(traits.name), NC_FLOAT, dimensions,
            {{"long_name", std::string(traits.meaning)}, {"units", std::string(traits.units)}});
        m_file.setStorage(id, {chunks, true});
        if (const std::string comment = commentOn(kind, provenance.plan); !comment.empty())
            m_file.setTexts(id, {{"comment", comment}});
        if (!names.coordinates.empty())
            m_file.setTexts(id, {{"coordinates", names.coordinates}});
        traits.hasGaps ? m_file.setNumbers(id, "_FillValue", NC_FLOAT, {NAN})
                       : m_file.startAtZero(id);
        m_variables[kind] = id;
    }
}

void ForecastFile::write(MapKind kind, const ShareMap& map, std::size_t time) {
    const Box box = map.box;
    Hyperslab slab{{static_cast<std::size_t>(box.j), static_cast<std::size_t>(box.i)},
                   {static_cast<std::size_t>(box.rows), static_cast<std::size_t>(box.columns)}};
    if (kind == MapKind::Probability) {
        slab.start.insert(slab.start.begin(), time);
        slab.count.insert(slab.count.begin(), 1);
    }
    if (!map.shares.empty())
        m_file.writeRaw(m_variables.at(kind), slab, map.shares.data());
}

} // namespace driftmap
