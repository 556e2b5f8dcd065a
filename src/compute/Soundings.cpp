#include "compute/Soundings.h"

#include "model/AtDepth.h"
#include "model/DepthPlan.h"
#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace driftmap {
namespace {

Range columnOf(const Levels& levels) {
    const std::vector<Sheet> sheets = levels.sheets();
    return {sheets.front().depth,
            levels.terrain ? levels.terrain->deepestMetres : sheets.back().depth};
}

/// Down to a round depth with room under the particles, or to the floor.
Range sectionDepths(const Forecast& forecast, const Section& section, Range particleDepths) {
    const Catalog& catalog = forecast.cache().catalog();
    Range depths = columnOf(catalog.levels);
    if (catalog.levels.terrain) {
        depths.most = 1;
        for (const LonLat place : section.places)
            depths.include(floorUnder(place, catalog));
    }
    if (!forecast.plan().seeds.empty() && catalog.levels.kind != Levels::Kind::Pressure)
        depths.most =
            std::min(depths.most, roundUp(std::max(2 * particleDepths.most, depths.most / 50)));
    return forecast.plan().depths.value_or(depths);
}

void fillSpeeds(Section& section, const Forecast& forecast, Seconds elapsed) {
    FieldCache& cache = forecast.cache();
    const Catalog& catalog = cache.catalog();
    const Grid& grid = catalog.grid;
    const Span& span = forecast.spans()[forecast.spanAt(elapsed)];
    std::vector<double> depths(Section::rows);
    for (int row = 0; row < Section::rows; ++row)
        depths[row] = section.depths.least + (row + 0.5) / Section::rows * section.depths.size();
    section.speeds.resize(std::size_t{Section::columns} * Section::rows);
    cache.inParallel(Section::columns, [&](int column) {
        const Node node = grid.owner(grid.locate(section.places[column]).value());
        const Box box = Box{node.i, node.j, 2, 2}.within(grid.whole());
        const auto speedAt = [&](int time, int level) {
            std::array<Velocity, 4> faces{};
            cache.tiles().copy({cache.members().front(), time, level}, box, faces);
            if (!grid.staggered || box.area() < faces.size())
                return std::hypot(faces[0].u, faces[0].v);
            const auto open = [](float face) { return std::isnan(face) ? 0 : face; };
            return std::hypot(faces[0].u + open(faces[1].u), faces[0].v + open(faces[2].v)) / 2;
        };
        const std::vector<float> speeds = profileOf(
            catalog.levels, depths, floorUnder(section.places[column], catalog), [&](int level) {
                const float before = speedAt(span.before, level);
                return before + static_cast<float>(span.weight(elapsed)) *
                                    (speedAt(span.after, level) - before);
            });
        for (int row = 0; row < Section::rows; ++row)
            section.speeds[row * Section::columns + column] = speeds[row];
    });
}

void fillShares(Section& section, const Forecast& forecast, std::span<const Cloud> clouds,
                const Path& path) {
    Backend& backend = forecast.backend();
    const Surface surface = forecast.cache().catalog().grid.surface();
    const Path corners = densified(path, surface, std::max(section.lengthMetres / 32, 300e3));
    std::vector<Ray> rays;
    std::vector<double> shares{0};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        rays.push_back(surface.toRay(corners[index]));
        if (index > 0)
            shares.push_back(shares.back() +
                             surface.metresBetween(corners[index - 1], corners[index]) /
                                 section.lengthMetres);
    }
    const Buffer residentRays(backend, rays);
    const Buffer residentShares(backend, shares);
    const auto counts = Buffer<std::uint32_t>::zeroed(backend, section.speeds.size());
    double particles = 0;
    for (const Cloud& cloud : clouds) {
        backend.run(SectionJob{
            forecast.cache().grid(), cloud.batch(), cloud.particles().data(), residentRays.data(),
            residentShares.data(), static_cast<int>(rays.size()),
            section.reachMetres / (surface.isPlane ? 1 : surface.radiusMetres),
            static_cast<float>(forecast.plan().startDepth),
            static_cast<float>(section.depths.least), static_cast<float>(section.depths.most),
            Section::columns, Section::rows, counts.data()});
        particles += cloud.batch().size();
    }
    for (const std::uint32_t count : counts.download())
        section.shares.push_back(static_cast<float>(count / std::max(particles, 1.0)));
}

} // namespace

Box seaFloorBox(const Forecast& forecast) {
    const Catalog& catalog = forecast.cache().catalog();
    const Box owners = catalog.grid.owners();
    constexpr double mostValues = 3e7;
    const double mostNodes = mostValues / catalog.levels.size();
    if (catalog.levels.terrain || static_cast<double>(owners.area()) <= mostNodes)
        return owners;
    const Box around = forecast.plan().seeds.empty() ? owners : forecast.release().box();
    constexpr int grain = 64; // so that it serves seeds nearby
    return Box{(around.i + around.columns / 2) / grain * grain,
               (around.j + around.rows / 2) / grain * grain, grain, grain}
        .grown(static_cast<int>(std::sqrt(mostNodes) / 2))
        .within(owners);
}

SeaFloor soundSeaFloor(FieldCache& cache, Box box) {
    const Catalog& catalog = cache.catalog();
    const Levels& levels = catalog.levels;
    levels.requirePlaces(catalog.title);
    SeaFloor floor{box, std::vector<float>(box.area(), NAN), columnOf(levels)};
    if (levels.kind != Levels::Kind::Depth && !levels.terrain)
        return floor;
    const std::vector<Sheet> sheets = levels.sheets();
    const std::vector<Box> tiles = cache.tiles().tilesOf(box);
    cache.inParallel(static_cast<int>(tiles.size()), [&](int index) {
        const Box part = tiles[index].within(box);
        part.forEach([&](Node node) { floor.depths[box.offset(node)] = 0; });
        std::vector<Velocity> flow(part.area());
        bool hasWater = true;
        for (std::size_t sheet = 0;
             sheet < (levels.terrain ? 1 : sheets.size()) && std::exchange(hasWater, false);
             ++sheet) {
            if (sheet == 0 || sheets[sheet].level != sheets[sheet - 1].level)
                readMember(*cache.tiles().source(),
                           {cache.members().front(), 0, sheets[sheet].level}, part, flow);
            const auto depth = static_cast<float>(
                (sheets[sheet].depth + sheets[std::min(sheet + 1, sheets.size() - 1)].depth) / 2);
            part.forEach([&](Node node) {
                if (std::isnan(flow[part.offset(node)].u))
                    return;
                floor.depths[box.offset(node)] =
                    levels.terrain ? std::max(levels.terrain->floorAt(catalog.grid, node), 0.01F)
                                   : depth;
                hasWater = true;
            });
        }
    });
    return floor;
}

Section sectionOf(const Forecast& forecast, std::span<const Cloud> clouds, Seconds elapsed,
                  const Questions& questions, Range particleDepths) {
    const Catalog& catalog = forecast.cache().catalog();
    catalog.levels.requirePlaces(catalog.title);
    const Surface surface = catalog.grid.surface();
    Section section{questions.section.value()};
    const Path path = pathOf(section.line, surface, "section");
    if (path.size() > limits::corners)
        throw InputError(fmt::format("A section may have up to {} corners. Draw it with fewer.",
                                     limits::corners));
    section.lengthMetres = metresAlong(path, surface);
    section.reachMetres = questions.sectionReachMetres.value_or(section.lengthMetres / 10);

    const Path dense = densified(path, surface, section.lengthMetres / (16 * Section::columns));
    double metres = 0;
    for (std::size_t index = 1; index < dense.size(); ++index) {
        metres += surface.metresBetween(dense[index - 1], dense[index]);
        if (metres / section.lengthMetres * Section::columns >
            static_cast<double>(section.places.size()) + 0.5)
            section.places.push_back(dense[index]);
    }
    section.places.resize(Section::columns, path.back());
    locateAll(section.places, catalog.grid, "section", catalog.title);
    section.depths = sectionDepths(forecast, section, particleDepths);
    fillSpeeds(section, forecast, elapsed);
    fillShares(section, forecast, clouds, path);
    return section;
}

} // namespace driftmap
