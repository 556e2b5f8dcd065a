#include "io/output/ForecastFile.h"

#include "io/output/Coordinates.h"
#include "io/output/Provenance.h"
#include "model/Captions.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

Hyperslab slabOf(Box box) {
    return {{static_cast<std::size_t>(box.j), static_cast<std::size_t>(box.i)},
            {static_cast<std::size_t>(box.rows), static_cast<std::size_t>(box.columns)}};
}

} // namespace

MapChoice parseMapChoice(std::string_view text) {
    MapChoice choice{false, false};
    for (const std::string_view name : split(text, ',')) {
        if (lowerCase(trimmed(name)) == "probability")
            choice.probability = true;
        else if (lowerCase(trimmed(name)) == "beached")
            choice.beached = true;
        else
            throw InputError(
                fmt::format("'{}' is not a map. Choose from probability and beached.", name));
    }
    return choice;
}

ForecastFile::ForecastFile(const std::filesystem::path& path, const Catalog& catalog,
                           const Plan& plan, const std::vector<Seconds>& times, MapChoice maps)
    : m_file(path) {
    std::vector<Instant> instants(times.size());
    std::ranges::transform(times, instants.begin(),
                           [&](Seconds elapsed) { return plan.instant(elapsed); });
    const MapDimensions names =
        addCoordinates(m_file, catalog.grid, catalog.time.calendar, instants);
    m_file.setTexts(NC_GLOBAL, {{"title", "Drift forecast on " + describeData(catalog)},
                                {"comment", describeRelease(plan, catalog) + ". " +
                                                describePhysics(plan, catalog)},
                                {"scenario", scenarioJson(plan, catalog)}});

    // Only the chunks that a cloud reaches are stored; the others read as zero.
    constexpr std::size_t side = 128;
    const std::size_t rows = std::min<std::size_t>(side, catalog.grid.owners().rows);
    const std::size_t columns = std::min<std::size_t>(side, catalog.grid.owners().columns);
    const auto define = [&](const std::string& name, const std::string& meaning,
                            const std::vector<std::string>& dimensions,
                            std::vector<std::size_t> chunks) {
        const int id = m_file.addVariable(name, NC_FLOAT, dimensions,
                                          {{"long_name", meaning}, {"units", "1"}});
        m_file.setStorage(id, {std::move(chunks), true});
        if (!names.coordinates.empty())
            m_file.setTexts(id, {{"coordinates", names.coordinates}});
        m_file.startAtZero(id);
        return id;
    };
    if (maps.probability)
        m_probability = define("probability", "share of all released particles afloat in the cell",
                               {"time", names.rows, names.columns}, {1, rows, columns});
    if (maps.beached)
        m_beached = define("beached",
                           plan.coast == Coast::Beach
                               ? "share of all released particles stranded at the cell by the end"
                               : "share caught on drying ground; the coast rule is slide, so the "
                                 "coast itself strands none",
                           {names.rows, names.columns}, {rows, columns});
}

void ForecastFile::writeProbability(std::size_t time, const ShareMap& map) {
    Hyperslab slab = slabOf(map.box);
    slab.start.insert(slab.start.begin(), time);
    slab.count.insert(slab.count.begin(), 1);
    if (!map.shares.empty())
        m_file.writeRaw(m_probability, slab, map.shares.data());
}

void ForecastFile::writeBeached(const ShareMap& map) {
    if (!map.shares.empty())
        m_file.writeRaw(m_beached, slabOf(map.box), map.shares.data());
}

} // namespace driftmap
