#include "support/Drift.h"

#include <algorithm>
#include <numeric>

namespace driftmap {
namespace {

class FormulaSource final : public FieldSource {
public:
    FormulaSource(Catalog catalog, Flow flow)
        : m_catalog(std::move(catalog)), m_flow(std::move(flow)) {}

    const Catalog& catalog() const override { return m_catalog; }

    void read(FieldIndex index, Box box, std::span<Velocity> field) const override {
        const Grid& grid = m_catalog.grid;
        for (int j = box.j; j < box.j + box.rows; ++j) {
            for (int i = box.i; i < box.i + box.columns; ++i) {
                const LonLat at = grid.mesh ? grid.position({1.0 * i, 1.0 * j})
                                            : LonLat{grid.x.nodes()[i], grid.y.nodes()[j]};
                field[box.offset({i, j})] = m_flow(
                    {at.lon, at.lat, m_catalog.time.instants[index.time] / day, index.member});
            }
        }
    }

private:
    Catalog m_catalog;
    Flow m_flow;
};

} // namespace

std::vector<double> steps(double first, double step, int count) {
    std::vector<double> values(count);
    for (int index = 0; index < count; ++index)
        values[index] = first + index * step;
    return values;
}

std::shared_ptr<const FieldSource> flowOn(Grid grid, const std::vector<double>& days, Flow flow,
                                          int members) {
    Catalog catalog;
    catalog.title = "the test flow";
    catalog.driver = "currents only; no wind";
    catalog.grid = std::move(grid);
    catalog.members = members;
    for (const double each : days)
        catalog.time.instants.push_back(each * day);
    return std::make_shared<FormulaSource>(std::move(catalog), std::move(flow));
}

Grid smallGrid() {
    return {Axis(steps(-2, 0.1, 41)), Axis(steps(-2, 0.1, 41))};
}

Grid staggeredGrid() {
    std::vector<Ray> corners;
    smallGrid().whole().forEach([&](Node node) {
        corners.push_back(Surface().toRay({-2 + 0.1 * node.i, -2 + 0.1 * node.j}));
    });
    return {
        Axis::counting(41, false), Axis::counting(41, false),
        std::make_shared<const Mesh>(Surface(), corners, 41, false, Mesh::Components::ThroughFaces),
        true};
}

std::shared_ptr<const FieldSource> oppositeMembers(const std::vector<double>& days,
                                                   Seconds interval) {
    return flowOn(
        smallGrid(), days,
        [=](FlowPoint at) {
            return velocity((at.member == 0 ? 0.1 : -0.1) * metresPerDegree / interval.count(), 0);
        },
        2);
}

double binomial(int tosses, int heads) {
    return std::tgamma(tosses + 1) / std::tgamma(heads + 1) / std::tgamma(tosses - heads + 1) /
           std::pow(2, tosses);
}

Scenario tracks(std::vector<Shape> seeds, Seconds duration) {
    Scenario scenario;
    scenario.seeds = std::move(seeds);
    scenario.duration = duration;
    scenario.radiusMetres = 0;
    scenario.particles = 1;
    scenario.diffusivity = 0;
    return scenario;
}

std::vector<Position> positionsOf(const Cloud& cloud) {
    std::vector<Position> all;
    cloud.positions(
        [&](std::span<const Position> some) { all.insert(all.end(), some.begin(), some.end()); });
    return all;
}

Drift::Drift(const std::shared_ptr<Backend>& backend,
             const std::shared_ptr<const FieldSource>& source, const Scenario& scenario,
             const CacheOptions& options)
    : plan(makePlan(scenario, source->catalog(), 1000)),
      cache(std::make_shared<FieldCache>(source, backend, plan, options)), forecast(plan, cache),
      cloud(forecast, 0, plan.particles, 3), census(*cache) {
    moveTo(plan.duration);
}

void Drift::moveTo(Seconds elapsed) {
    cloud.moveTo(elapsed);
    census.clear();
    census.add(cloud);
}

std::shared_ptr<const Frame> Drift::frame() const {
    return FrameMaker().make(forecast, {&cloud, 1}, census, cloud.elapsed());
}

Swept::Swept(const std::shared_ptr<Backend>& backend,
             const std::shared_ptr<const FieldSource>& source, const Scenario& scenario,
             const Gathering& gathering, const std::vector<std::int64_t>& sizes,
             const std::vector<Seconds>& stops, const CacheOptions& options)
    : plan(makePlan(scenario, source->catalog(), backend->usualParticles())),
      forecast(plan, std::make_shared<FieldCache>(source, backend, plan, options)),
      sweep(forecast, gathering, sizes.empty() ? std::vector{plan.particles} : sizes, stops,
            [](const Cloud&, std::size_t) {}) {
    while (!sweep.isDone())
        sweep.step();
    findings = sweep.findings();
}

double sumOf(const ShareMap& map) {
    return std::accumulate(map.shares.begin(), map.shares.end(), 0.0);
}

bool identical(const ShareMap& first, const ShareMap& second) {
    return first.box == second.box &&
           std::ranges::equal(first.shares, second.shares, [](float a, float b) {
               return a == b || (std::isnan(a) && std::isnan(b));
           });
}

bool identical(const std::vector<Position>& first, const std::vector<Position>& second) {
    return std::ranges::equal(first, second, [](const Position& a, const Position& b) {
        return a.point == b.point && a.status == b.status && a.member == b.member &&
               a.depth == b.depth;
    });
}

} // namespace driftmap
