#include "compute/Connectivity.h"

#include "compute/Cloud.h"

namespace driftmap {

Connectivity connect(const Plan& plan, const Engine& engine) {
    const Grid& grid = engine.catalog().grid;
    Forecast forecast(plan, engine.cacheFor(plan), engine.team);
    Cloud cloud = Cloud::ownPartOf(forecast);
    while (!cloud.stepToward(plan.duration)) {
        engine.backend->finish();
        engine.progress(cloud.elapsed() / plan.duration);
    }

    Connectivity result;
    std::vector<SlicedShape> regions;
    std::vector<Box> boxes;
    for (std::size_t index = 0; index < plan.seeds.size(); ++index) {
        result.regions.push_back(plan.seeds[index].name);
        regions.emplace_back(plan.seeds[index], grid.surface().isPlane);
        boxes.push_back(regions.back().boxOn(grid, forecast.release().points()[index]));
    }
    // The groups come in order, so one region of release is counted at a time.
    const std::size_t slots = plan.members.size();
    std::vector<std::uint64_t> counts(regions.size() * slots);
    const std::int64_t perRegion = forecast.portion().members.count * forecast.portion().count;
    std::int64_t seen = 0;
    cloud.eachPiece([&](std::span<const Cloud::Located> piece) {
        for (const Cloud::Located& particle : piece) {
            const Node owner = grid.owner(particle.point);
            for (std::size_t to = 0; to < regions.size() && particle.status != Status::LeftDomain;
                 ++to) {
                if (boxes[to].contains(owner) &&
                    regions[to].contains(grid.position(particle.point)))
                    ++counts[to * slots + particle.group % slots];
            }
            if (++seen % perRegion != 0)
                continue;
            engine.team.pool(counts);
            for (std::size_t to = 0; to < regions.size(); ++to)
                result.shares.push_back(
                    Share::of(std::span(counts).subspan(to * slots, slots), plan.particles));
            std::ranges::fill(counts, 0);
        }
    });
    return result;
}

} // namespace driftmap
