#include "io/output/TracksFile.h"

#include "io/output/Coordinates.h"
#include "io/output/ForecastFile.h"

#include <algorithm>

namespace driftmap {

TracksFile::TracksFile(const std::filesystem::path& path, const Provenance& provenance,
                       const std::vector<Seconds>& times)
    : m_file(path), m_particles(provenance.plan.totalParticles()) {
    m_file.addDimension("trajectory", m_particles);
    describeRun(m_file, provenance, times, "Particle tracks");
    m_file.setTexts(NC_GLOBAL, {{"featureType", "trajectory"}});
    m_id = m_file.addVariable("trajectory", NC_INT, {"trajectory"}, {{"cf_role", "trajectory_id"}});
    m_seed =
        m_file.addVariable("seed", NC_INT, {"trajectory"}, {{"long_name", "seed, counted from 0"}});
    m_member = m_file.addVariable("member", NC_INT, {"trajectory"},
                                  {{"long_name", "member that it started in, counted from 0"}});
    const auto define = [&](const std::string& name, nc_type type,
                            const OutputFile::Texts& attributes) {
        const int id = m_file.addVariable(name, type, {"trajectory", "time"}, attributes);
        // A few particles take several times to a chunk, or the index would outweigh the data.
        const std::size_t across = std::min<std::size_t>(m_particles, 1 << 15);
        m_file.setStorage(
            id, {{across, std::clamp<std::size_t>(4096 / across, 1, times.size())}, false});
        if (type == NC_DOUBLE)
            m_file.setNumbers(id, "_FillValue", type, {NAN});
        return id;
    };
    const auto [east, north] = positionNames(provenance.catalog.grid.surface());
    m_lon = define(east.name, NC_DOUBLE, east.attributes);
    m_lat = define(north.name, NC_DOUBLE, north.attributes);
    if (const Levels& levels = provenance.catalog.levels; provenance.plan.isDeep)
        m_depth = define("depth", NC_DOUBLE,
                         {{"standard_name", levels.kind == Levels::Kind::Pressure
                                                ? "air_pressure"
                                                : std::string(levels.depthName())},
                          {"units", levels.depthUnits()},
                          {"positive", levels.kind == Levels::Kind::Height ? "up" : "down"}});
    m_status = define("status", NC_BYTE,
                      {{"flag_meanings", "afloat beached left_domain unreleased"},
                       {"coordinates", "time " + north.name + " " + east.name}});
    m_file.setNumbers(m_status, "flag_values", NC_BYTE, {0, 1, 2, 3});
}

void TracksFile::write(std::span<const Position> positions) {
    const std::size_t first = m_written % m_particles;
    const std::size_t time = m_written / m_particles;
    const auto put = [&](int variable, const Hyperslab& slab, auto valueOf) {
        std::vector<double> values(positions.size());
        std::ranges::transform(positions, values.begin(), valueOf);
        m_file.write(variable, slab, values);
    };
    if (time == 0) {
        const Hyperslab slab{{first}, {positions.size()}};
        put(m_id, slab, [&](const Position& each) {
            return static_cast<std::ptrdiff_t>(first) + (&each - positions.data());
        });
        put(m_seed, slab, &Position::seed);
        put(m_member, slab, &Position::member);
    }
    const Hyperslab slab{{first, time}, {positions.size(), 1}};
    const auto isPlaced = [](const Position& each) {
        return each.status == Status::Afloat || each.status == Status::Beached;
    };
    put(m_lon, slab, [&](const Position& each) { return isPlaced(each) ? each.point.lon : NAN; });
    put(m_lat, slab, [&](const Position& each) { return isPlaced(each) ? each.point.lat : NAN; });
    if (m_depth)
        put(*m_depth, slab,
            [&](const Position& each) { return isPlaced(each) ? each.depth : NAN; });
    put(m_status, slab,
        [](const Position& each) { return std::min(static_cast<int>(each.status), 3); });
    m_written += positions.size();
}

} // namespace driftmap
