// Wind, Stokes drift, mixing, lagged members, and releases over shapes and time.
#include "io/Dataset.h"
#include "io/DemoSea.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

using namespace driftmap;

class ForcingTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

    static Grid coarseGrid() { return {Axis(steps(-3.1, 0.7, 10)), Axis(steps(-3.3, 0.9, 9))}; }

    static std::shared_ptr<const FieldSource> uniform(double u, double v, Grid grid = smallGrid(),
                                                      const std::vector<double>& days = {0}) {
        return flowOn(std::move(grid), days, [=](FlowPoint) { return velocity(u, v); });
    }

private slots:
    void initTestCase_data() { addBackendRows(); }
    void init() { m_backend = backendOfRow(); }

    void eachSourceKeepsItsOwnGridAndClock() {
        const Grid uneven{Axis({-2, -1.7, -1, -0.8, 0, 0.3, 1, 2}), Axis(steps(-2, 0.1, 41))};
        for (const Grid& grid : {smallGrid(), staggeredGrid(), uneven}) {
            const auto current =
                flowOn(grid, {0, 1.5, 3}, [](FlowPoint at) { return velocity(0.1 * at.days, 0); });
            Scenario scenario = tracks({{-1, 0}}, 3 * day);
            // A zigzag in time, whose corners are at none of the current's times.
            scenario.wind = flowOn(coarseGrid(), steps(-0.2, 0.4, 9), [](FlowPoint at) {
                return velocity(std::lround((at.days + 0.2) / 0.4) % 2 == 0 ? 0 : 20, 0);
            });
            scenario.windage = 0.02;
            scenario.stokes = uniform(0.05, 0, coarseGrid(), {-1, 7});
            const double metres = day.count() * (0.45 + 0.02 * (32 - 0.2 * 5) + 0.15);
            const LonLat end = Drift(m_backend, current, scenario).end();
            COMPARE_WITHIN((end.lon + 1) * metresPerDegree, metres, 3);
            scenario.seeds = {end};
            scenario.backward = true;
            COMPARE_WITHIN(Drift(m_backend, current, scenario).end().lon, -1, 5e-5);
        }
    }

    void aFinerWindKeepsItsDetail() {
        // A jet that lies between two rows of the current's nodes.
        const Grid coarse{Axis(steps(-2, 1, 5)), Axis(steps(58, 1, 5))};
        Scenario scenario = tracks({{-1.5, 60.5}, {-1.5, 60.4375}, {-1.5, 60.1}}, 2 * day);
        scenario.wind =
            flowOn({Axis(steps(-2, 0.125, 33)), Axis(steps(58, 0.125, 33))}, {0}, [](FlowPoint at) {
                return velocity(std::abs(at.lat - 60.5) < 0.01 ? 20 : 0, 0);
            });
        const auto ends = Drift(m_backend, uniform(0, 0, coarse), scenario).positions();
        for (const auto& [index, speed] : {std::pair(0, 0.6), {1, 0.3}, {2, 0.0}}) {
            const LonLat end = ends[index].point;
            COMPARE_WITHIN((end.lon + 1.5) * metresPerDegree * std::cos(end.lat * radiansPerDegree),
                           speed * 2 * day.count(), 30);
        }
    }

    void theCurrentsCoastHoldsTheSummedMotion() {
        for (const Grid& grid : {smallGrid(), staggeredGrid()}) {
            const auto island = flowOn(grid, {0}, [](FlowPoint at) {
                return std::abs(at.lon - 1) < 0.01 ? land : velocity(0, 0);
            });
            Scenario scenario = tracks({{0, 0}}, 4 * day);
            scenario.stokes = uniform(0.5, 0, coarseGrid());
            scenario.coast = Coast::Beach;
            const Swept swept(m_backend, island, scenario);
            const double shore = grid.staggered ? 1 : 0.95;
            QCOMPARE(positionsOf(swept.sweep.cloud()).front().status, Status::Beached);
            COMPARE_WITHIN(positionsOf(swept.sweep.cloud()).front().point.lon, shore, 1e-3);
            // It does not slow down towards the shore, as the current would.
            COMPARE_WITHIN(sumOf(swept.map(MapKind::Exposure)),
                           shore * metresPerDegree / 0.5 / 3600, 0.05);
        }
    }

    void aWaveModelsOwnLandDoesNotSlowTheDrift() {
        Scenario scenario = tracks({{0.3, -1}}, 2 * day);
        scenario.stokes = flowOn(coarseGrid(), {0},
                                 [](FlowPoint at) { return at.lon > 0 ? land : velocity(0, 0.2); });
        COMPARE_WITHIN((Drift(m_backend, uniform(0, 0), scenario).end().lat + 1) * metresPerDegree,
                       0.4 * day.count(), 1);
    }

    void ensemblesArePairedMemberByMember() {
        const auto byMember = [](Grid grid, double each, int members) {
            return flowOn(
                std::move(grid), {0}, [=](FlowPoint at) { return velocity(each * at.member, 0); },
                members);
        };
        Scenario scenario = tracks({{-1, 0}}, day);
        scenario.wind = byMember(coarseGrid(), 10, 3);
        scenario.members = {1, 2};
        for (const int members : {3, 1}) {
            const auto ends =
                Drift(m_backend, byMember(smallGrid(), 0.1, members), scenario).positions();
            for (const Position& end : ends)
                COMPARE_WITHIN((end.point.lon + 1) * metresPerDegree,
                               (members == 3 ? 0.4 : 0.3) * end.member * day.count(), 1);
        }
        VERIFY_REFUSED(Drift(m_backend, byMember(smallGrid(), 0.1, 4), scenario),
                       "3 members do not pair with the other 4");
    }

    void aForcingMustCoverTheRun() {
        Scenario scenario = tracks({{0, 0}}, 3 * day);
        scenario.wind = uniform(20, 0, coarseGrid(), {0, 2});
        VERIFY_REFUSED(Drift(m_backend, uniform(0, 0), scenario),
                       "covers 1970-01-01T00:00:00 to 1970-01-03T00:00:00");
        scenario.wind = uniform(20, 0, {Axis(steps(-1, 0.25, 9)), Axis(steps(-1, 0.25, 9))});
        VERIFY_REFUSED(Drift(m_backend, uniform(0, 0), scenario), "has no wind");
        scenario.duration = day; // which stays inside
        COMPARE_WITHIN(Drift(m_backend, uniform(0, 0), scenario).end().lon * metresPerDegree,
                       0.6 * day.count(), 1);
    }

    void aProjectedWindMovesThingsAsItDoesAlone() {
        REQUIRE_SAMPLES();
        const auto wind = openDataset({sample("data/arome-lambert")}, {{}, Role::Wind});
        const Grid& own = wind->catalog().grid;
        const LonLat seed = own.position(own.middle());
        Scenario scenario = tracks({seed}, hour / 2);
        scenario.start = wind->catalog().time.instants.front();
        const LonLat alone = Drift(m_backend, wind, scenario).end();
        scenario.wind = wind;
        scenario.windage = 1;
        const Grid still{Axis(steps(seed.lon - 1, 0.01, 201)),
                         Axis(steps(seed.lat - 0.5, 0.005, 201))};
        const LonLat added = Drift(m_backend, uniform(0, 0, still), scenario).end();
        QVERIFY(greatCircleMetres(seed, alone) > 2000);
        COMPARE_WITHIN(greatCircleMetres(alone, added) / greatCircleMetres(seed, alone), 0, 0.005);
    }

    void forcedRunsRepeatWhateverTheMemoryAndPauses() {
        const auto sea = std::make_shared<const DemoSea>(DemoSize{160, 120, 3, 9});
        const Grid& grid = sea->catalog().grid;
        for (const double step : {0.5, 0.4 * grid.x.meanStep()}) {
            Scenario scenario;
            scenario.seeds = {{-48, 29}};
            scenario.radiusMetres = 300e3;
            scenario.particles = 300;
            const auto axis = [&](const Axis& of) {
                return Axis(steps(of.front() - 1, step,
                                  static_cast<int>((of.back() - of.front() + 3) / step)));
            };
            scenario.wind = flowOn(
                {axis(grid.x), axis(grid.y)},
                steps(sea->catalog().time.instants.front() / day, 0.3, 16),
                [](FlowPoint at) {
                    return velocity(9 * std::sin(3 * at.lat + at.days + at.member),
                                    9 * std::cos(2 * at.lon));
                },
                3);
            Drift tight(m_backend, sea, scenario, {.memoryBytes = 2 << 20});
            for (const double days : {0.0, 0.77, 2.31, 4.0})
                tight.moveTo(days * day);
            QVERIFY(identical(tight.positions(), Drift(m_backend, sea, scenario).positions()));
        }
    }

    void mixingTwoOppositeMembersIsBinomial() {
        Scenario scenario = tracks({{0, 0}}, 3 * day);
        scenario.mix = 12 * hour;
        scenario.particles = 20'000;
        const ShareMap map =
            Drift(m_backend, oppositeMembers({0, 3}, 12 * hour), scenario).census.map();
        for (int eastward = 0; eastward <= 6; ++eastward)
            COMPARE_WITHIN(map.at({20 + 2 * eastward - 6, 20}), binomial(6, eastward), 0.008);
    }

    void aLaggedMemberReadsLater() {
        const auto source = flowOn(smallGrid(), {0, 1, 2, 4, 5, 6, 7}, [](FlowPoint at) {
            return velocity(0.01 * at.days * at.days, 0);
        });
        for (const Seconds lag : {day, 0.7 * day}) {
            Scenario scenario = tracks({{-1, 0}}, 2.5 * day);
            scenario.wind = flowOn(coarseGrid(), steps(0, 0.25, 29),
                                   [](FlowPoint at) { return velocity(0, std::sin(at.days)); });
            scenario.lag = Lag{4, lag};
            const auto pooled = Drift(m_backend, source, scenario).positions();
            QCOMPARE(pooled.size(), 4);
            scenario.lag.reset();
            for (const Position& end : pooled) {
                scenario.start = end.member * lag;
                QVERIFY(greatCircleMetres(Drift(m_backend, source, scenario).end(), end.point) <
                        0.5);
            }
        }
        Scenario scenario = tracks({{-1, 0}}, day);
        scenario.duration.reset();
        scenario.lag = Lag{3, 2 * day};
        QCOMPARE(makePlan(scenario, source->catalog(), 1).duration, 3 * day);
        scenario.lag = Lag{5, 2 * day};
        VERIFY_REFUSED(makePlan(scenario, source->catalog(), 1), "fewer members or a shorter lag");
    }

    void aReleaseOverTimeIsEven() {
        Scenario scenario = tracks({{-1.5, 0}}, 3 * day);
        scenario.releaseOver = 2 * day;
        scenario.particles = 1000;
        Drift drift(m_backend, uniform(1, 0), scenario);
        std::vector<double> ages;
        for (const Position& end : drift.positions())
            ages.push_back((end.point.lon + 1.5) * metresPerDegree / day.count());
        std::ranges::sort(ages);
        for (int index = 0; index < 1000; ++index)
            COMPARE_WITHIN(ages[index], 1 + 2 * (index + 0.5) / 1000, 0.008);
        drift.moveTo(day / 2);
        COMPARE_WITHIN(drift.census.tally().afloat.all, 0.25, 0.003);
        COMPARE_WITHIN(drift.census.tally().unreleased.all, 0.75, 0.003);
        QCOMPARE(drift.census.tally().leftDomain.all, 0.0);
    }

    void aPolygonReleasesEvenlyOverItsWater() {
        // Tall enough for the meridians to close in, across the date line, with a hole and with
        // land.
        const Grid grid{Axis(steps(160, 1, 41)), Axis(steps(0, 1, 81))};
        const auto source =
            flowOn(grid, {0}, [](FlowPoint at) { return at.lon > 185.5 ? land : velocity(0, 0); });
        Scenario scenario =
            tracks({Shape(Shape::Kind::Polygon, {{{170, 10}, {-170, 10}, {-170, 70}, {170, 70}},
                                                 {{172, 20}, {178, 20}, {178, 30}, {172, 30}}})},
                   hour);
        scenario.particles = 60'000;
        const auto areaOf = [](double width, double south, double north) {
            return width *
                   (std::sin(north * radiansPerDegree) - std::sin(south * radiansPerDegree));
        };
        double northern = 0;
        for (const Position& each : Drift(m_backend, source, scenario).positions()) {
            const auto [lon, lat] = each.point;
            QVERIFY(lon >= 170 && lon <= 185.5 && lat >= 10 && lat <= 70);
            QVERIFY(lon < 172.001 || lon > 177.999 || lat < 20.001 || lat > 29.999);
            northern += lat > 40 ? 1.0 / 60'000 : 0;
        }
        COMPARE_WITHIN(northern, areaOf(15.5, 40, 70) / (areaOf(15.5, 10, 70) - areaOf(6, 20, 30)),
                       0.007);
    }

    void aLineReleasesEvenlyByLength() {
        for (const Grid& grid : {smallGrid(), staggeredGrid()}) {
            Scenario scenario =
                tracks({Shape(Shape::Kind::Line, {{{-1, 0}, {0.5, 0}, {0.5, 0.5}}})}, hour);
            scenario.particles = 20'000;
            double upright = 0;
            for (const Position& each :
                 Drift(m_backend, uniform(0, 0, grid), scenario).positions()) {
                QVERIFY(std::abs(each.point.lat) < 1e-5 || std::abs(each.point.lon - 0.5) < 1e-5);
                upright += each.point.lat > 1e-5 ? 1.0 / 20'000 : 0;
            }
            COMPARE_WITHIN(upright, 0.25, 0.01);
        }
    }

    void seedsOnLandAreAllNamed() {
        const auto source = flowOn(
            smallGrid(), {0}, [](FlowPoint at) { return at.lon > 0.5 ? land : velocity(0, 0); });
        Scenario scenario = tracks(
            {{0, 0}, {1, 0}, Shape(Shape::Kind::Polygon, {{{1, 0}, {1.5, 0}, {1, 1}}}, "Inland")},
            hour);
        scenario.seeds[1].name = "line 3";
        VERIFY_REFUSED(Drift(m_backend, source, scenario), "The seed 1,0 (line 3) is on land");
        VERIFY_REFUSED(Drift(m_backend, source, scenario), "1 more: polygon (Inland)");
    }
};

QTEST_GUILESS_MAIN(ForcingTest)
#include "ForcingTest.moc"
