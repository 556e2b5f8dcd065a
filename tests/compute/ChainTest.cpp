// Material lines and booms against closed forms, on every back end.
#include "compute/Engine.h"
#include "compute/chains/ChainRun.h"
#include "model/Paths.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <random>

using namespace driftmap;

class ChainTest : public QObject {
    Q_OBJECT

    using Source = std::shared_ptr<const FieldSource>;

    std::shared_ptr<Backend> m_backend;

    static Shape line(Path corners) { return {Shape::Kind::Line, {std::move(corners)}}; }

    static Shape ring(LonLat centre, double metres) {
        Path circle = circleAround(centre, metres, {});
        circle.pop_back();
        return {Shape::Kind::Polygon, {circle}};
    }

    static Source uniform(double u, double v, Grid grid = smallGrid()) {
        return flowOn(std::move(grid), {0}, [=](FlowPoint) { return velocity(u, v); });
    }

    /// One swirl in each square degree, which drifts west.
    static Source eddies(int members = 1) {
        constexpr double k = std::numbers::pi;
        const auto stream = [](double lon, double lat, FlowPoint at) {
            return 0.2 * std::sin(k * lon + at.member + at.days / 4) * std::sin(k * lat);
        };
        // Differences between corners make a C grid's flow free of divergence.
        return flowOn(
            staggeredGrid(), steps(0, 2, 11),
            [=](FlowPoint at) {
                const double here = stream(at.lon, at.lat, at);
                return velocity((here - stream(at.lon, at.lat + 0.1, at)) / 0.3,
                                (stream(at.lon + 0.1, at.lat, at) - here) / 0.3 /
                                    std::cos(at.lat * radiansPerDegree));
            },
            members);
    }

    ChainRun run(const Source& source, const ChainQuestions& asked, Seconds duration = day,
                 bool backward = false) const {
        Scenario scenario = tracks({}, duration);
        scenario.backward = backward;
        const Engine engine{source, m_backend};
        return {scenario, asked, source->catalog(), std::bind_front(&Engine::cacheFor, &engine)};
    }

    /// 400 m from south to north.
    static Shape pins() { return line({{0, -200 / metresPerDegree}, {0, 200 / metresPerDegree}}); }

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() { m_backend = backendOfRow(); }

    void aLineInPureStrainGrowsExponentially() {
        constexpr double rate = 0.5 / 86400;
        const Source strain = flowOn(smallGrid(), {0}, [](FlowPoint at) {
            return velocity(rate * at.lon * metresPerDegree, -rate * at.lat * metresPerDegree);
        });
        ChainRun chains = run(strain, {.lines = {line({{-0.02, 0}, {0.03, 0}})}}, 8 * day);
        while (!chains.isDone())
            chains.step();
        for (const ChainMoment& moment : *chains.history())
            COMPARE_WITHIN(moment.chains[0].lengthMetres /
                               (0.05 * metresPerDegree * std::exp(rate * moment.elapsed.count())),
                           1, 2e-4);
        COMPARE_WITHIN(chains.at(2.71 * day).chains[0].lengthMetres / (0.05 * metresPerDegree),
                       std::exp(2.71 / 2), 1e-3);
    }

    void aRingKeepsItsAreaAsItGainsPoints() {
        ChainRun chains = run(eddies(2), {.lines = {ring({0.1, 0.45}, 25e3)}}, 20 * day);
        const Chain start = chains.at({}).chains[0];
        COMPARE_WITHIN(start.areaMetres2 / (std::numbers::pi * 25e3 * 25e3), 1, 2e-3);
        for (const Chain& end : chains.at(20 * day).chains) {
            QVERIFY(end.lengthMetres > 2.5 * start.lengthMetres &&
                    end.points.size() > 2 * start.points.size() && end.isResolved && end.isWhole);
            COMPARE_WITHIN(end.areaMetres2 / start.areaMetres2, 1, 3e-3);
            for (std::size_t index = 1; index < end.points.size(); ++index)
                QVERIFY(greatCircleMetres(end.points[index - 1], end.points[index]) <
                        0.051 * metresPerDegree);
        }
    }

    void theLimitHoldsAndIsReported() {
        const ChainQuestions asked{.lines = {ring({0.1, 0.45}, 25e3)}, .mostPoints = 160};
        ChainRun chains = run(eddies(), asked, 20 * day);
        chains.step();
        const ChainMoment end = chains.at(20 * day);
        QCOMPARE(end.chains[0].points.size(), 161);
        VERIFY_MENTIONS(describeChains(end, *chains.history(), asked).front(),
                        "at its limit of 160 points");
    }

    void aLineDependsOnTheTimeAlone() {
        const ChainQuestions asked{.lines = {line({{-0.3, 0.2}, {0.2, 0.4}, {0.3, 0.1}})}};
        ChainRun scrubbed = run(eddies(), asked, 12 * day);
        for (const double days : {11.0, 2.3, 9.9, 0.1})
            scrubbed.at(days * day);
        QVERIFY(scrubbed.at(7.7 * day).chains[0].points ==
                run(eddies(), asked, 12 * day).at(7.7 * day).chains[0].points);
    }

    void aRingCrossesTheSeamAndLeavesByAnEdge() {
        const Grid globe{Axis(steps(-180, 2, 180), true), Axis(steps(-20, 2, 21))};
        const Chain crossed = run(uniform(2, 0, globe), {.lines = {ring({178, 0}, 100e3)}}, 3 * day)
                                  .at(1.3 * day)
                                  .chains[0];
        COMPARE_WITHIN(crossed.areaMetres2 / (std::numbers::pi * 1e10), 1, 3e-3);
        COMPARE_WITHIN(crossed.lengthMetres / (2e5 * std::numbers::pi), 1, 1e-3);
        QVERIFY(!run(uniform(1, 0), {.lines = {ring({1.5, 0}, 10e3)}}).at(day).chains[0].isWhole);
    }

    void aLineWrapsAroundAnIsland() {
        const Source sea = flowOn(smallGrid(), {0}, [](FlowPoint at) {
            return std::hypot(at.lon, at.lat) < 0.25 ? land : velocity(0.4, 0);
        });
        const Chain end =
            run(sea, {.lines = {line({{-0.6, -0.5}, {-0.6, 0.5}})}}, 6 * day).at(6 * day).chains[0];
        COMPARE_WITHIN(end.points.front().lon, -0.6 + 0.4 * 6 * 86400 / metresPerDegree, 1e-3);
        QVERIFY(end.lengthMetres > 3 * metresPerDegree);
        VERIFY_REFUSED(run(sea, {.lines = {line({{-0.6, 0}, {0.6, 0}})}}), "meets land");
        VERIFY_REFUSED(run(sea, {.lines = {line({{1, 1}, {3, 1}})}}), "outside");
    }

    void aBoomInUniformFlowIsACatenary() {
        for (const Grid& grid : {smallGrid(), staggeredGrid()}) {
            const BoomShape boom =
                run(uniform(0.5, 0, grid), {.booms = {pins()}, .boomMetres = {500}})
                    .at({})
                    .booms[0];
            QVERIFY(boom.isSettled);
            COMPARE_WITHIN(metresAlong(boom.points, {}), 500, 0.01);
            QVERIFY(greatCircleMetres(boom.points.back(), pins().parts[0][1]) < 0.01);
            for (std::size_t index = 0; index < boom.points.size(); ++index) {
                const LonLat mirrored = boom.points[boom.points.size() - 1 - index];
                QVERIFY(greatCircleMetres(boom.points[index], {mirrored.lon, -mirrored.lat}) <
                        0.05);
            }
            // Drag across a line alone gives one tension T and the catenary of a = T / q, where
            // a sinh(200 / a) = 250. Friction along it adds a little.
            constexpr double a = 169.1008;
            constexpr double q = 0.5 * 1025 * 1.5 * 0.5 * 0.25;
            COMPARE_WITHIN(boom.points[24].lon * metresPerDegree, a * (std::cosh(200 / a) - 1),
                           0.5);
            COMPARE_WITHIN(boom.loadNewtons / (a * q), 1.005, 0.012);
            COMPARE_WITHIN(boom.pullNewtons.lon / (2 * a * q * std::tanh(200 / a)), 1.005, 0.012);
            COMPARE_WITHIN(boom.pullNewtons.lat, 0, 1);
            COMPARE_WITHIN(boom.pullNewtons.lon / boom.dragNewtons, 1, 2e-4);
            COMPARE_WITHIN(boom.fastestAcross, 0.5, 1e-3);
        }
    }

    void aBoomSettlesInAnyFlow() {
        std::mt19937 random(11);
        std::uniform_real_distribution share;
        constexpr int members = 60;
        for (const double length : {401.0, 420.0, 480.0, 800.0, 2000.0}) {
            std::vector<Velocity> flows{{0, 0}, {0, 0.5F}, {0, -0.2F}};
            while (flows.size() < members) {
                const double angle = 2 * std::numbers::pi * share(random);
                const double speed = 1.5 * share(random);
                flows.push_back(velocity(speed * std::cos(angle), speed * std::sin(angle)));
            }
            const Source sea = flowOn(
                smallGrid(), {0},
                [=](FlowPoint at) {
                    return velocity(flows[at.member].u, flows[at.member].v * (1 + 20 * at.lon));
                },
                members);
            for (const BoomShape& boom :
                 run(sea, {.booms = {pins()}, .boomMetres = {length}}).at({}).booms) {
                // Folded double along the current, it has no one shape.
                const bool isFolded = length == 2000 && std::abs(flows[boom.member].u) <
                                                            0.03 * std::abs(flows[boom.member].v);
                QVERIFY2(boom.isSettled || isFolded,
                         qPrintable(QString("%1 m, member %2").arg(length).arg(boom.member)));
                if (!boom.isSettled)
                    continue;
                QVERIFY(greatCircleMetres(boom.points.back(), pins().parts[0][1]) < 0.05);
                COMPARE_WITHIN(metresAlong(boom.points, {}), length,
                               length / 47); // a fold may leave one link slack
                COMPARE_WITHIN(std::hypot(boom.pullNewtons.lon, boom.pullNewtons.lat),
                               boom.dragNewtons, 1e-3 * boom.dragNewtons + 1e-2);
            }
        }
    }

    void leaksAreCountedByMemberAndPlace() {
        const Source sea = flowOn(
            smallGrid(), {0, 1},
            [](FlowPoint at) { return velocity(0.1 * (at.member + 1) * (1 + at.days), 0); }, 5);
        const ChainQuestions asked{.booms = {line({{0, 0}, {0, 0.004}, {0, 0.008}})},
                                   .boomMetres = {1400}};
        for (const bool backward : {false, true}) {
            ChainRun chains = run(sea, asked, day, backward);
            const ChainMoment first = chains.at(backward ? day : Seconds(0));
            QCOMPARE(first.leakingShare(0, 0.35), 0.4);
            QVERIFY(first.booms[0].points[24].lon > 0 &&
                    greatCircleMetres(first.booms[0].points[48], {0, 0.004}) < 0.01);
            const BoomLeaks leaks = leaksOf(first.boom(0), 0.35, {});
            QCOMPARE(leaks.shares[24], 0.4);
            QCOMPARE(leaks.shares[0], 0.0);
            while (!chains.isDone())
                chains.step();
            QCOMPARE(everLeakingShare(*chains.history(), 0, 0.35), 0.8);
        }
        VERIFY_REFUSED(run(sea, {.booms = {pins()}, .boomMetres = {399}}), "longer than the gap");
    }
};

QTEST_APPLESS_MAIN(ChainTest)
#include "ChainTest.moc"
