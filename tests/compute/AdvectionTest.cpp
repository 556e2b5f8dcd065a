// The integrator against closed-form answers, on every back end.
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <random>

using namespace driftmap;

class AdvectionTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

    static Flow uniform(double u, double v) {
        return [=](FlowPoint) { return velocity(u, v); };
    }

    /// Where constant u and v lead on the sphere: along a rhumb line.
    static LonLat rhumbEnd(LonLat from, double u, double v, Seconds time) {
        const double lat = from.lat + v * time.count() / metresPerDegree;
        const auto mercator = [](double degrees) {
            return std::atanh(std::sin(degrees * radiansPerDegree));
        };
        return {from.lon + u / v * (mercator(lat) - mercator(from.lat)) / radiansPerDegree, lat};
    }

    /// One turn a day about 0,0, on a grid so small that the sphere is flat.
    static std::shared_ptr<const FieldSource> rotation(int nodes) {
        const Axis axis(steps(-0.01, 0.02 / (nodes - 1), nodes));
        const double rate = 2 * std::numbers::pi / day.count() * metresPerDegree;
        return flowOn({axis, axis}, {0},
                      [=](FlowPoint at) { return velocity(-rate * at.lat, rate * at.lon); });
    }

    static Grid globe() { return {Axis(steps(-180, 1, 360), true), Axis(steps(-90, 1, 181))}; }

private slots:
    void initTestCase_data() { addBackendRows(); }
    void init() { m_backend = backendOfRow(); }

    void uniformFlowFollowsARhumbLine() {
        const Grid grid{Axis(steps(0, 0.5, 81)), Axis(steps(50, 0.5, 51))};
        const Drift drift(m_backend, flowOn(grid, {0, 20}, uniform(0.9, 0.6)),
                          tracks({{2, 55}}, 20 * day));
        COMPARE_WITHIN(greatCircleMetres(drift.end(), rhumbEnd({2, 55}, 0.9, 0.6, 20 * day)), 0, 2);
    }

    void unevenSpacingChangesNothing() {
        std::mt19937 random(3);
        std::uniform_real_distribution<double> width(0.1, 0.9);
        for (int trial = 0; trial < 5; ++trial) {
            const auto axis = [&](double first) {
                std::vector<double> nodes{first};
                while (nodes.back() < first + 30)
                    nodes.push_back(nodes.back() + width(random));
                return Axis(nodes);
            };
            const double u = trial % 2 == 0 ? 0.5 : -0.5;
            const Drift drift(m_backend, flowOn({axis(0), axis(30)}, {0, 20}, uniform(u, -u)),
                              tracks({{15, 45}}, 20 * day));
            COMPARE_WITHIN(greatCircleMetres(drift.end(), rhumbEnd({15, 45}, u, -u, 20 * day)), 0,
                           2);
        }
    }

    void solidRotationConvergesAtFourthOrder() {
        std::vector<double> errors;
        for (const int count : {12, 24, 48}) {
            Scenario scenario = tracks({{0.005, 0}}, day);
            scenario.longestStep = day / count;
            const Drift drift(m_backend, rotation(4), scenario);
            QCOMPARE(drift.census.tally().steps, count);
            errors.push_back(greatCircleMetres(drift.end(), {0.005, 0}));
        }
        COMPARE_WITHIN(std::log2(errors[0] / errors[1]), 4, 0.1);
        COMPARE_WITHIN(std::log2(errors[1] / errors[2]), 4, 0.1);
    }

    void theDefaultStepIsAccurateFromAnEddysHeartToItsRim() {
        for (const double radius : {0.00002, 0.0005, 0.008}) {
            const Drift drift(m_backend, rotation(41), tracks({{radius, 0}}, 5 * day));
            const double pathMetres = 5 * 2 * std::numbers::pi * radius * metresPerDegree;
            COMPARE_WITHIN(greatCircleMetres(drift.end(), {radius, 0}) / pathMetres, 0, 3e-4);
        }
    }

    void aSharpJetIsNotOvershot() {
        // u rises from 0.02 to 2 m/s across the cell from 0 to 0.1, and there x grows
        // exponentially.
        const auto source =
            flowOn({Axis(steps(-2, 0.1, 61)), smallGrid().y}, {0},
                   [](FlowPoint at) { return velocity(at.lon < 0.05 ? 0.02 : 2, 0); });
        const double cell = 0.1 * metresPerDegree;
        const double crossing = cell / 1.98 * std::log(100.0);
        const double expected = cell + 2 * (2 * day.count() - 0.15 * cell / 0.02 - crossing);
        const Drift drift(m_backend, source, tracks({{-0.015, 0}}, 2 * day));
        COMPARE_WITHIN(drift.end().lon * metresPerDegree / expected, 1, 0.005);
    }

    void flowLinearInTimeGivesAParabola() {
        const auto source = flowOn(smallGrid(), {0, 1, 2, 5},
                                   [](FlowPoint at) { return velocity(0.1 * at.days, 0); });
        Scenario scenario = tracks({{-1, 0}}, 4.25 * day);
        scenario.start = 0.5 * day;
        const double metres = 0.05 * (4.75 * 4.75 - 0.25) * day.count();
        COMPARE_WITHIN((Drift(m_backend, source, scenario).end().lon + 1) * metresPerDegree, metres,
                       0.1);
    }

    void noStepStraddlesADataTime() {
        // A zigzag in time, which a step across a corner would get wrong.
        const auto source = flowOn(smallGrid(), steps(0, 0.25, 9), [](FlowPoint at) {
            return velocity(std::lround(at.days * 4) % 2 == 0 ? 0 : 0.2, 0);
        });
        Scenario scenario = tracks({{0, 0}}, 2 * day);
        scenario.longestStep = 5 * hour;
        const Drift drift(m_backend, source, scenario);
        COMPARE_WITHIN(drift.end().lon * metresPerDegree, 0.1 * 2 * day.count(), 0.05);
        QCOMPARE(drift.census.tally().steps, 16);
    }

    void distanceDoesNotDependOnTheStep() {
        const Grid grid{Axis(steps(-46, 0.1, 21)), smallGrid().y};
        for (const Seconds step : {Seconds(60), hour, day}) {
            Scenario scenario = tracks({{-45, 0}}, day);
            scenario.longestStep = step;
            const Drift drift(m_backend, flowOn(grid, {0}, uniform(1000 / day.count(), 0)),
                              scenario);
            COMPARE_WITHIN(greatCircleMetres(drift.end(), {-45, 0}), 1000, 0.1);
        }
    }

    void backwardRetracesForward() {
        const auto source = flowOn(smallGrid(), {0, 1, 2, 3}, [](FlowPoint at) {
            return velocity(0.3 * std::sin(3 * at.lat + at.days),
                            0.3 * std::cos(2 * at.lon - at.days));
        });
        const LonLat there = Drift(m_backend, source, tracks({{0.2, -0.3}}, 2.5 * day)).end();
        QVERIFY(greatCircleMetres(there, {0.2, -0.3}) > 30'000);
        Scenario back = tracks({there}, 2.5 * day);
        back.start = 2.5 * day;
        back.backward = true;
        Drift drift(m_backend, source, back);
        COMPARE_WITHIN(greatCircleMetres(drift.end(), {0.2, -0.3}), 0, 10);
        drift.moveTo({});
        COMPARE_WITHIN(greatCircleMetres(drift.end(), there), 0, 0.01);
    }

    void diffusionSpreadsAsAGaussianOfVariance2Kt() {
        const Grid grid{Axis(steps(-4, 0.1, 81)), Axis(steps(58, 0.1, 41))};
        Scenario scenario = tracks({{0, 60}}, 1.7 * day);
        scenario.diffusivity = 200;
        scenario.particles = 100'000;
        for (const auto step : {std::optional<Seconds>(), std::optional(hour)}) {
            scenario.longestStep = step;
            double east = 0;
            double north = 0;
            double both = 0;
            double fourth = 0;
            double mean = 0;
            const double sigma = std::sqrt(2 * 200 * 1.7 * day.count());
            for (const Position& end :
                 Drift(m_backend, flowOn(grid, {0}, uniform(0, 0)), scenario).positions()) {
                const double x = end.point.lon * metresPerDegree * 0.5 / sigma;
                const double y = (end.point.lat - 60) * metresPerDegree / sigma;
                mean += (x + y) / 1e5;
                east += x * x / 1e5;
                north += y * y / 1e5;
                both += x * y / 1e5;
                fourth += y * y * y * y / 1e5;
            }
            // Each bound is about four standard errors.
            COMPARE_WITHIN(mean, 0, 0.018);
            COMPARE_WITHIN(east, 1, 0.018);
            COMPARE_WITHIN(north, 1, 0.018);
            COMPARE_WITHIN(both, 0, 0.013);
            COMPARE_WITHIN(fourth, 3, 0.13);
        }
    }

    void theDateLineIsCrossedBothWays() {
        for (const double u : {1.5, -1.5}) {
            const LonLat seed{u > 0 ? 178.5 : 181.5, 10};
            const Drift drift(m_backend, flowOn(globe(), {0}, uniform(u, 0.2)),
                              tracks({seed}, 4 * day));
            QCOMPARE(drift.census.tally().afloat.all, 1.0);
            COMPARE_WITHIN(greatCircleMetres(drift.end(), rhumbEnd(seed, u, 0.2, 4 * day)), 0, 1);
            QVERIFY(std::abs(drift.end().lon) <= 180);
        }
    }

    void theSeamIsInterpolatedAcross() {
        const auto source =
            flowOn(globe(), {0}, [](FlowPoint at) { return velocity(0, at.lon == -180 ? 1 : 0); });
        const Drift drift(m_backend, source, tracks({{179.25, 0}}, day));
        COMPARE_WITHIN(drift.end().lat * metresPerDegree, 0.25 * day.count(), 0.1);
    }

    void aTrackOverThePoleLeavesTheDomain() {
        const auto source = flowOn(globe(), {0}, [](FlowPoint at) {
            const double lon = at.lon * radiansPerDegree;
            return velocity(10 * std::sin(at.lat * radiansPerDegree) * std::sin(lon),
                            10 * std::cos(lon));
        });
        const Drift drift(m_backend, source, tracks({{0, 87}}, day));
        QCOMPARE(drift.census.tally().leftDomain.all, 1.0);
        COMPARE_WITHIN(drift.end().lat, 89, 1e-4);
    }

    void leavingTheDomainStopsAtItsEdge() {
        const Drift drift(m_backend, flowOn(smallGrid(), {0}, uniform(-1, 0.5)),
                          tracks({{-1, 0}}, 3 * day));
        QCOMPARE(drift.positions().front().status, Status::LeftDomain);
        COMPARE_WITHIN(drift.end().lon, -2, 1e-6);
        COMPARE_WITHIN(drift.end().lat, 0.5, 1e-4);
        QCOMPARE(drift.census.map().shares.size(), 0);
    }

    void eachMemberFollowsItsOwnFlow() {
        const auto source = flowOn(
            smallGrid(), {0}, [](FlowPoint at) { return velocity(0.1 * at.member, 0); }, 5);
        Scenario scenario = tracks({{0, 0}, {-1, 0}}, day);
        scenario.members = {1, 4};
        const auto ends = Drift(m_backend, source, scenario).positions();
        QCOMPARE(ends.size(), 4);
        for (const Position& end : ends)
            COMPARE_WITHIN((end.point.lon + end.seed) * metresPerDegree,
                           0.1 * end.member * day.count(), 0.05);
        scenario.members = {meanMember};
        COMPARE_WITHIN(Drift(m_backend, source, scenario).end().lon * metresPerDegree,
                       0.2 * day.count(), 0.05);
    }
};

QTEST_APPLESS_MAIN(AdvectionTest)
#include "AdvectionTest.moc"
