// Land, on every back end.
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <random>
#include <set>

using namespace driftmap;

class CoastTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

    /// A wall one cell thick at longitude 1, whose western face is at 0.95.
    static std::shared_ptr<const FieldSource> wall(double u, double v) {
        return flowOn(smallGrid(), {0}, [=](FlowPoint at) {
            return std::abs(at.lon - 1) < 0.01 ? land : velocity(u, v);
        });
    }

private slots:
    void initTestCase_data() { addBackendRows(); }
    void init() { m_backend = backendOfRow(); }

    void slideKeepsTheAlongShoreSpeed() {
        const Drift drift(m_backend, wall(0.6, 0.3), tracks({{0.5, -1}}, 6 * day));
        COMPARE_WITHIN((drift.end().lat + 1) * metresPerDegree, 0.3 * 6 * day.count(), 1);
        COMPARE_WITHIN(drift.end().lon, 0.9495, 0.0005);
        QCOMPARE(drift.census.tally().afloat.all, 1.0);
        QCOMPARE(drift.census.tally().touchedCoast.all, 1.0);
    }

    void flowBesideAWallIsNotSlowed() {
        const Drift drift(m_backend, wall(0, 0.3), tracks({{0.94, -1}}, 6 * day));
        COMPARE_WITHIN((drift.end().lat + 1) * metresPerDegree, 0.3 * 6 * day.count(), 1);
        QCOMPARE(drift.census.tally().touchedCoast.all, 0.0);
    }

    void beachStopsAtTheFirstLandFace() {
        for (const auto step : {std::optional<Seconds>(), std::optional(day)}) {
            Scenario scenario = tracks({{0.5, 0}}, 3 * day);
            scenario.coast = Coast::Beach;
            scenario.longestStep = step;
            Drift drift(m_backend, wall(3, 0), scenario);
            QCOMPARE(drift.census.tally().beached.all, 1.0);
            COMPARE_WITHIN(drift.end().lon, 0.9495, 0.0005);
            drift.census.clear(Status::Beached);
            drift.census.add(drift.cloud);
            QCOMPARE(drift.census.map().at({29, 20}), 1.0F);
        }
    }

    void aOneCellIslandCatchesItsOwnWidth() {
        const auto source = flowOn(smallGrid(), {0}, [](FlowPoint at) {
            return std::hypot(at.lon, at.lat) < 0.01 ? land : velocity(1, 0);
        });
        Scenario scenario = tracks({}, 2 * day);
        for (const double lat : steps(-0.195, 0.01, 40))
            scenario.seeds.emplace_back(-1, lat);
        scenario.coast = Coast::Beach;
        scenario.longestStep = day;
        for (const Position& end : Drift(m_backend, source, scenario).positions()) {
            const bool inItsPath = std::abs(scenario.seeds[end.seed].first().lat) < 0.05;
            QCOMPARE(end.status, inItsPath ? Status::Beached : Status::Afloat);
            COMPARE_WITHIN(end.point.lon,
                           inItsPath ? -0.05 : -1 + 2 * day.count() / metresPerDegree, 0.0005);
        }
    }

    void landOnTheSeamStopsParticlesFromBothSides() {
        const Grid ring{Axis(steps(0, 2, 180), true), Axis(steps(-10, 2, 11))};
        for (const double u : {2.0, -2.0}) {
            const auto source = flowOn(
                ring, {0}, [=](FlowPoint at) { return at.lon == 0 ? land : velocity(u, 0); });
            const Drift drift(m_backend, source, tracks({{-3 * u, 0}}, 10 * day));
            COMPARE_WITHIN(drift.end().lon, u > 0 ? 359 : 1, 0.005);
        }
    }

    void aWellMixedPondStaysWellMixed() {
        const auto source = flowOn(smallGrid(), {0}, [](FlowPoint at) {
            return std::max(std::abs(at.lon), std::abs(at.lat)) > 0.21 ? land : velocity(0, 0);
        });
        Scenario scenario = tracks({{0, 0}}, 5 * day);
        scenario.radiusMetres = 50'000;
        scenario.particles = 50'000;
        scenario.diffusivity = 300;
        const ShareMap map = Drift(m_backend, source, scenario).census.map();
        QCOMPARE(map.box, (Box{18, 18, 5, 5}));
        for (const float share : map.shares)
            COMPARE_WITHIN(share, 1.0 / 25, 0.0036); // four standard errors
    }

    void dryingGroundBeachesWhatIsOnIt() {
        const auto source = flowOn(smallGrid(), {0, 1, 2}, [](FlowPoint at) {
            return at.days == 2 && at.lon > 0.5 ? land : velocity(0, 0.1);
        });
        const auto ends = Drift(m_backend, source, tracks({{1, 0}, {0, 0}}, 2 * day)).positions();
        QCOMPARE(ends[0].status, Status::Beached);
        COMPARE_WITHIN(ends[0].point.lat * metresPerDegree, 0.1 * day.count(), 0.1);
        QCOMPARE(ends[1].status, Status::Afloat);
    }

    void aSeedOnLandNamesTheNearestWater() {
        VERIFY_REFUSED(Drift(m_backend, wall(0, 0), tracks({{0.98, 0.5}}, day)),
                       "8.9 km away: move the seed to 0.9,0.5");
    }

    /// In a random maze with wild currents, water that a particle cannot reach stays empty.
    void noParticleEverEntersOrJumpsLand() {
        for (unsigned trial = 0; trial < 12; ++trial) {
            std::mt19937 random(trial);
            std::uniform_real_distribution<double> unit;
            constexpr int side = 24;
            std::vector<double> nodes{0};
            while (nodes.size() < side)
                nodes.push_back(nodes.back() + (trial % 2 == 0 ? 0.1 : 0.04 + 0.12 * unit(random)));
            const Grid grid{Axis(nodes), Axis(nodes)};
            std::vector<Velocity> field(grid.nodeCount());
            for (Velocity& node : field)
                node = unit(random) < 0.38 ? land
                                           : velocity(4 * unit(random) - 2, 4 * unit(random) - 2);
            const Node start{12, 12};
            field[grid.offset(start)] = velocity(1, 1);

            std::set<std::size_t> reachable;
            const std::function<void(Node)> flood = [&](Node node) {
                if (!grid.whole().contains(node) || std::isnan(field[grid.offset(node)].u) ||
                    !reachable.insert(grid.offset(node)).second)
                    return;
                for (const Node step : {Node{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
                    flood({node.i + step.i, node.j + step.j});
            };
            flood(start);

            const auto offsetOf = [&](LonLat point) {
                return grid.offset(grid.owner(grid.locate(point).value()));
            };
            Scenario scenario = tracks({{nodes[12], nodes[12]}}, 3 * day);
            scenario.particles = 2000;
            scenario.diffusivity = trial % 3 == 0 ? 20'000 : 300;
            scenario.longestStep = trial % 3 == 0 ? std::optional(6 * hour) : std::nullopt;
            scenario.coast = trial % 4 == 3 ? Coast::Beach : Coast::Slide;
            Drift drift(m_backend,
                        flowOn(grid, {0},
                               [&](FlowPoint at) {
                                   return field[offsetOf({at.lon, at.lat})];
                               }),
                        scenario);
            for (const double days : {0.3, 1.0, 3.0}) {
                drift.moveTo(days * day);
                for (const Position& end : drift.positions())
                    QVERIFY2(reachable.contains(offsetOf(end.point)),
                             qPrintable(QString::number(trial)));
            }
            QVERIFY(drift.census.tally().touchedCoast.all > 0);
        }
    }
};

QTEST_APPLESS_MAIN(CoastTest)
#include "CoastTest.moc"
