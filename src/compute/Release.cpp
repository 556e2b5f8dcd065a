#include "compute/Release.h"

#include "model/DepthPlan.h"
#include "model/Errors.h"

#include <fmt/format.h>

namespace driftmap {
namespace {

Seed seedAt(LonLat where, const Grid& grid) {
    const GridPoint point = grid.locate(where).value();
    const LonLat at = grid.position(point);
    const Surface surface = grid.surface();
    const Ray centre = surface.toRay(at);
    const Ray east = surface.isPlane ? Ray{1, 0, 0} : surface.toRay({at.lon + 90, 0});
    return {{},
            0,
            point,
            grid.x.coordinate(point.i),
            centre,
            east,
            surface.isPlane ? Ray{0, 1, 0} : cross(centre, east)};
}

[[noreturn]] void refuseDrySeeds(const std::vector<const Shape*>& dry, FieldCache& cache,
                                 FieldIndex slice, const Span& span) {
    std::string message = dry.front()->isPoint()
                              ? describeSeedOnLand(*dry.front(), cache, slice, span)
                              : fmt::format("The seed {} is all or nearly all on land{} in {}. "
                                            "Draw it closer around the water.",
                                            dry.front()->describe(),
                                            slice.field == Field::Flow &&
                                                    slice.level == cache.catalog().levels.surface
                                                ? ""
                                                : ", or below the sea floor,",
                                            cache.catalog().title);
    constexpr std::size_t mostNamed = 10;
    std::vector<std::string> others;
    for (std::size_t index = 1; index < std::min(dry.size(), mostNamed + 1); ++index)
        others.push_back(dry[index]->describe());
    if (!others.empty())
        message +=
            fmt::format(" The same goes for {} more: {}{}.", dry.size() - 1,
                        fmt::join(others, "; "), dry.size() > mostNamed + 1 ? "; and others" : "");
    throw InputError(message);
}

} // namespace

Release::Release(const Plan& plan, FieldCache& cache, const Span& first, const Readers& readers)
    : m_backend(cache.backend()) {
    const Grid& grid = cache.catalog().grid;
    const Surface surface = grid.surface();
    std::vector<std::optional<SlicedShape>> shapes(plan.seeds.size());
    std::vector<Slice> slices;
    for (std::size_t index = 0; index < plan.seeds.size(); ++index) {
        const Shape& seed = plan.seeds[index];
        m_points.push_back(pointOnGrid(seed, grid, "seed", cache.catalog().title));
        if (seed.isPoint()) {
            m_box = m_box.joined(grid.boxAround(seed.first(), plan.radiusMetres));
            continue;
        }
        const SlicedShape& shape = shapes[index].emplace(seed, surface.isPlane);
        m_box = m_box.joined(shape.boxOn(grid, m_points.back()));
        slices.insert(slices.end(), shape.slices().begin(), shape.slices().end());
    }
    m_slices = Buffer(m_backend, slices);

    const FieldIndex slice =
        plan.isDeep ? FieldIndex{0, 0, 0, Field::FlowAtDepth, plan.startDepth} : plan.slice();
    const WaterMask water(cache, slice, first, m_box, SIZE_MAX, readers);
    const auto isWet = [&](GridPoint point) { return water.isWetInAll(grid.owner(point)); };
    std::vector<const Shape*> dry;
    std::vector<Seed> seeds;
    const Slice* next = m_slices.data();
    for (std::size_t index = 0; index < plan.seeds.size(); ++index) {
        const auto& shape = shapes[index];
        if (shape)
            m_points[index] = shape->find(grid, isWet).value_or(LonLat{NAN, NAN});
        if (std::isnan(m_points[index].lon)) {
            dry.push_back(&plan.seeds[index]);
            continue;
        }
        Seed& seed = seeds.emplace_back(seedAt(m_points[index], grid));
        if (shape) {
            seed.shape = {next, shape->view().count, surface.isPlane};
            next += seed.shape.count;
        }
        // Whoever delays a seed has looked at the land of that time.
        if (!plan.delays.empty())
            seed.delay = plan.delays[index].count();
        else if (!isWet(seed.point))
            dry.push_back(&plan.seeds[index]);
        m_last = std::max(m_last, Seconds(seed.delay) + plan.releaseOver);
    }
    if (!dry.empty())
        refuseDrySeeds(dry, cache, slice, first);
    m_seeds = Buffer(m_backend, seeds);
    m_water = Buffer(m_backend, water.words());

    const double angle = std::min(plan.radiusMetres / surface.radiusMetres, std::numbers::pi);
    const double chord = surface.isPlane ? plan.radiusMetres : 2 * std::sin(angle / 2);
    m_job = {.grid = cache.grid(),
             .water = {m_water.data(), m_box},
             .batch = {},
             .seeds = m_seeds.data(),
             .versine = chord * chord / 2,
             .overSeconds = plan.releaseOver.count(),
             .randomSeed = plan.randomSeed,
             .depth = plan.isDeep ? placeInDepth(plan, cache.catalog()) : Depth{},
             .particles = nullptr};
}

Depth Release::placeInDepth(const Plan& plan, const Catalog& catalog) {
    const std::vector<Sheet> sheets = catalog.levels.sheets();
    const auto layerAt = [&](LonLat point) {
        return catalog.levels.layerAt(sheets, plan.startDepth, floorUnder(point, catalog));
    };
    m_sheets = {layerAt(m_points.front()), 2};
    for (const LonLat point : m_points)
        m_sheets = m_sheets.joined({layerAt(point), 2});
    return {static_cast<float>(plan.startDepth), m_sheets.first};
}

void Release::scatter(BatchView batch, Particle* particles) const {
    ReleaseJob job = m_job;
    job.batch = batch;
    job.particles = particles;
    m_backend.run(job);
}

void Release::launch(AdvanceJob& job, const Span& span) const {
    m_backend.run(LaunchJob{job.batch, m_job.seeds, m_job.overSeconds, span.begin.count(), job.stop,
                            job.startsSpan, job.from, job.to});
    job.from = job.to;
    job.startsSpan = false;
}

} // namespace driftmap
