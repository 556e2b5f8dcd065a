// The maps that are gathered from every step, and the other answers of a sweep.
#include "io/DemoSea.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <random>

using namespace driftmap;
using enum MapKind;

class FootprintTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

    static constexpr double cellMetres = 0.1 * metresPerDegree;

    static std::shared_ptr<const FieldSource> eastward(double speed, Grid grid = smallGrid()) {
        return flowOn(std::move(grid), {0}, [=](FlowPoint) { return velocity(speed, 0); });
    }

private slots:
    void initTestCase_data() { addBackendRows(); }
    void init() { m_backend = backendOfRow(); }

    void arrivalIsDistanceOverSpeed() {
        for (const auto step : {std::optional<Seconds>(), std::optional(6 * hour)}) {
            Scenario scenario = tracks({{-1.5, 0}}, 4 * day);
            scenario.longestStep = step; // which crosses up to a cell and a half
            const Swept swept(m_backend, eastward(0.8), scenario);
            const ShareMap arrival = swept.map(ArrivalTime);
            QCOMPARE(arrival.box, (Box{5, 20, 26, 1}));
            QCOMPARE(arrival.at({5, 20}), 0.0F);
            for (int cells = 1; cells < 26; ++cells)
                COMPARE_WITHIN(arrival.at({5 + cells, 20}), (cells - 0.5) * cellMetres / 0.8 / 3600,
                               1e-3);
            COMPARE_WITHIN(swept.map(Exposure).at({12, 20}), cellMetres / 0.8 / 3600, 1e-3);
            QCOMPARE(sumOf(swept.map(Passage)), 26.0);
        }
    }

    void aSlantingTrackLeavesNoGaps() {
        std::mt19937 random(11);
        std::uniform_real_distribution<double> bearing(0, 2 * std::numbers::pi);
        for (int round = 0; round < 12; ++round) {
            const double angle = bearing(random);
            const auto source =
                flowOn(round % 2 == 0 ? smallGrid() : staggeredGrid(), {0}, [=](FlowPoint) {
                    return velocity(2 * std::cos(angle), 2 * std::sin(angle));
                });
            Scenario scenario = tracks({{0.013, 0.027}}, day);
            scenario.longestStep = day;
            const Swept swept(m_backend, source, scenario);
            const ShareMap passage = swept.map(Passage);
            QCOMPARE(sumOf(passage), passage.box.columns + passage.box.rows - 1.0);
            COMPARE_WITHIN(sumOf(swept.map(Exposure)), 24, 1e-4);
        }
    }

    void exposureSumsToTheTimeAfloat() {
        const auto wall = flowOn(
            smallGrid(), {0}, [](FlowPoint at) { return at.lon > 0.99 ? land : velocity(1, 0); });
        Scenario scenario = tracks({{0, 0}}, 4 * day);
        scenario.coast = Coast::Beach;
        // Over the last half cell the flow falls linearly to half, which takes ln 2 and not 1/2.
        COMPARE_WITHIN(sumOf(Swept(m_backend, wall, scenario).map(Exposure)),
                       (9 + std::numbers::ln2) * cellMetres / 3600, 0.03);
        COMPARE_WITHIN(sumOf(Swept(m_backend, eastward(1), scenario).map(Exposure)),
                       20 * cellMetres / 3600, 0.01);

        scenario = tracks({{0, 0}}, 4 * day + 1000 * Seconds(1));
        scenario.particles = 2000;
        scenario.diffusivity = 500;
        scenario.releaseOver = 2 * day;
        const ShareMap exposure = Swept(m_backend, wall, scenario).map(Exposure);
        COMPARE_WITHIN(sumOf(exposure), 72 + 1000 / 3600.0, 0.05);
        QVERIFY(exposure.box.i + exposure.box.columns <= 30); // none on land
    }

    void passageIsOneAlongAnOrbitRunThreeTimes() {
        // Large enough for each particle's table of tiles to outgrow its first size.
        const Grid grid{Axis(steps(-2, 0.02, 201)), Axis(steps(-2, 0.02, 201))};
        const double turning = 2 * std::numbers::pi / (2 * day).count() * metresPerDegree;
        const auto source = flowOn(grid, {0}, [=](FlowPoint at) {
            return velocity(-turning * at.lat * std::cos(at.lat * radiansPerDegree),
                            turning * at.lon);
        });
        Scenario scenario = tracks({{1.5, 0}}, 6 * day);
        scenario.particles = 40;
        const Swept swept(m_backend, source, scenario);
        const ShareMap passage = swept.map(Passage);
        QVERIFY(std::ranges::all_of(passage.shares,
                                    [](float share) { return share == 0 || share == 1; }));
        COMPARE_WITHIN(sumOf(passage), 8 * 75, 4);
        COMPARE_WITHIN(swept.map(Exposure).at({25, 100}), 3 * 48 / (2 * std::numbers::pi * 75),
                       0.003);
        COMPARE_WITHIN(swept.map(ArrivalTime).at({25, 100}), 24, 0.1);
    }

    void agreementCountsMembersAndHidesStrays() {
        const auto source = flowOn(
            smallGrid(), {0},
            [](FlowPoint at) { return velocity(at.member < 30 ? 1 : -1, at.member == 39 ? 1 : 0); },
            40);
        const Swept swept(m_backend, source, tracks({{0, 0}}, day));
        QCOMPARE(swept.map(Agreement).at({20, 20}), 1.0F);
        QCOMPARE(swept.map(Agreement).at({25, 20}), 0.75F);
        QCOMPARE(swept.map(Agreement).at({15, 20}), 9.0F / 40);
        QCOMPARE(swept.map(Agreement).at({15, 25}), 1.0F / 40);
        QCOMPARE(swept.map(Agreement, 0.05).at({15, 25}), 0.0F);
        QVERIFY(std::isnan(swept.map(ArrivalTime, 0.05).at({15, 25})));
        QVERIFY(std::isnan(swept.map(ArrivalTime).at({25, 25})));
    }

    void theTrackGoesOnAcrossTheDateLine() {
        const Swept swept(
            m_backend, eastward(20, {Axis(steps(-180, 1, 360), true), Axis(steps(-5, 1, 11))}),
            tracks({{177, 0}}, 10 * hour), {.footprint = true, .passage = true, .centres = true});
        for (const int i : {357, 359, 0, 3})
            QCOMPARE(swept.map(Passage).at({i, 5}), 1.0F);
        QCOMPARE(sumOf(swept.map(Passage)), 7.0);
        COMPARE_WITHIN(swept.map(ArrivalTime).at({1, 5}), 3.5 * metresPerDegree / 20 / 3600, 1e-3);
        COMPARE_WITHIN(swept.findings.centres.front().points.back().lon,
                       177 + 720e3 / metresPerDegree - 360, 1e-3);
    }

    void stopsCloudsAndMemoryChangeNothing() {
        const auto sea = std::make_shared<const DemoSea>(DemoSize{160, 120, 5, 13});
        Scenario scenario;
        scenario.seeds = {{-48, 29}};
        scenario.radiusMetres = 200e3;
        scenario.particles = 700;
        scenario.diffusivity = 400;
        scenario.coast = Coast::Beach;
        scenario.releaseOver = day;
        scenario.mix = 17 * hour;
        scenario.duration = 5.3 * day;
        const Swept plain(m_backend, sea, scenario);
        const Swept broken(m_backend, sea, scenario, {.footprint = true, .passage = true},
                           {100, 600}, outputTimes(plain.plan, sea->catalog().time, 5 * hour),
                           {.memoryBytes = 1 << 20});
        QVERIFY(sumOf(plain.map(Beached)) > 0);
        for (const MapKind kind : {Passage, Exposure, ArrivalTime, Agreement, Beached})
            QVERIFY2(identical(plain.map(kind), broken.map(kind)), traitsOf(kind).name.data());
        QVERIFY(identical(positionsOf(plain.sweep.cloud()),
                          Drift(m_backend, sea, scenario).positions()));
    }

    void passageUsesAFixedSubset() {
        Scenario scenario = tracks({{0, 0}}, 6 * hour);
        scenario.diffusivity = 3000;
        scenario.particles = 20'000;
        const Swept subset(m_backend, eastward(0.2), scenario);
        scenario.particles = 30'000;
        const Swept more(m_backend, eastward(0.2), scenario);
        const ShareMap passage = subset.map(Passage);
        passage.box.forEach([&, other = more.map(Passage)](Node node) {
            QCOMPARE(other.at(node), passage.at(node));
        });
        QVERIFY(!identical(subset.map(Exposure), more.map(Exposure)));
    }

    void aProbeGivesPresenceArrivalAndSpread() {
        const auto source = flowOn(
            smallGrid(), {0}, [](FlowPoint at) { return velocity(at.member == 0 ? 1 : 0.5, 0); },
            2);
        const Shape region(Shape::Kind::Polygon, {{{0.45, -1}, {0.95, -1}, {0.95, 1}, {0.45, 1}}});
        const Swept swept(m_backend, source, tracks({{0, 0}}, 2 * day), {.probe = region});
        const ProbeCurves& curves = *swept.findings.probe;
        QCOMPARE(curves.times.size(), 97);
        for (std::size_t index = 0; index < curves.times.size(); ++index) {
            const double cells = curves.times[index].count() / cellMetres;
            const auto isIn = [](double at) { return at > 4.5 && at < 9.5 ? 0.5 : 0; };
            QCOMPARE(curves.present[index].all, isIn(cells) + isIn(cells / 2));
            QCOMPARE(curves.arrived[index].all, (cells > 4.5 ? 0.5 : 0) + (cells > 9 ? 0.5 : 0));
            QCOMPARE(curves.arrived[index].spread, cells > 4.5 && cells < 9 ? 0.5 : 0);
        }
    }

    void theSamplingErrorIsThatOfRepeats() {
        Scenario scenario = tracks({{0, 0}}, 6 * hour);
        scenario.diffusivity = 2000;
        scenario.particles = 400;
        std::vector<std::uint64_t> counts;
        double stated = 0;
        for (scenario.randomSeed = 0; scenario.randomSeed < 40; ++scenario.randomSeed) {
            const Share share = Swept(m_backend, eastward(0), scenario, {.probe = Shape(0.1, 0)})
                                    .findings.probe->arrived.back();
            counts.push_back(std::llround(share.all * 400));
            stated += share.error / 40;
        }
        COMPARE_WITHIN(Share::of(counts, 400).spread / stated, 1, 0.3);
    }

    void centresFollowEachMemberAndTheMean() {
        const auto source = flowOn(
            smallGrid(), {0},
            [](FlowPoint at) { return at.member == 0 ? velocity(1, 0) : velocity(0, 1); }, 2);
        Scenario scenario = tracks({{0, 0}}, day);
        scenario.radiusMetres = 10'000;
        scenario.particles = 4000;
        const auto centres = Swept(m_backend, source, scenario, {.centres = true}).findings.centres;
        const double far = day.count() / metresPerDegree;
        QCOMPARE(centres.size(), 3);
        QCOMPARE(centres[2].member, meanMember);
        QVERIFY(greatCircleMetres(centres[0].points.back(), {far, 0}) < 300);
        QVERIFY(greatCircleMetres(centres[1].points.back(), {0, far}) < 300);
        QVERIFY(greatCircleMetres(centres[2].points.back(), {far / 2, far / 2}) < 2);
    }

    void strandingIsCountedByStretchAndByShore() {
        // A channel one cell wide, whose two shores are different stretches.
        const auto source = flowOn(
            smallGrid(), {0}, [](FlowPoint) { return velocity(0, 0); }, 1);
        const auto channel = flowOn(
            smallGrid(), {0},
            [](FlowPoint at) {
                return std::abs(at.lon) > 0.01 ? land : velocity(at.member == 0 ? 1 : -1, 0);
            },
            2);
        Scenario scenario = tracks({Shape(Shape::Kind::Line, {{{0, -1.05}, {0, 0.95}}})}, day);
        scenario.coast = Coast::Beach;
        scenario.particles = 4000;
        QVERIFY(Swept(m_backend, source, scenario, {.stranding = true}).findings.stranding.empty());
        const auto stretches = Swept(m_backend, channel, scenario,
                                     {.stranding = true, .stretchMetres = 2 * metresPerDegree})
                                   .findings.stranding;
        QCOMPARE(stretches.size(), 4);
        double east = 0;
        for (const Stretch& stretch : stretches) {
            COMPARE_WITHIN(stretch.lengthKm, 2 * metresPerDegree / 1000, 6);
            COMPARE_WITHIN(stretch.stranded.all, 0.25, 0.04);
            QCOMPARE(stretch.stranded.least, 0.0);
            east += stretch.coast.front().lon > 0 ? stretch.stranded.all : 0;
        }
        COMPARE_WITHIN(east, 0.5, 1e-12);
    }

    void contoursHoldTheirShareOfAGaussian() {
        const Grid grid{Axis(steps(-1, 0.02, 101)), Axis(steps(59.5, 0.01, 101))};
        Scenario scenario = tracks({{0, 60}}, day);
        scenario.diffusivity = 500;
        scenario.longestStep = day;
        scenario.particles = 400'000;
        const auto contours =
            contoursOf(Drift(m_backend, eastward(0, grid), scenario).census.map(), grid);
        QCOMPARE(contours.size(), 3);
        for (const Contour& contour : contours) {
            const double variance = 2 * 500 * day.count() / 1e6;
            COMPARE_WITHIN(contour.areaKm2 /
                               (-2 * std::numbers::pi * variance * std::log(1 - contour.share)),
                           1, 0.03);
            QVERIFY(SlicedShape({Shape::Kind::Polygon, contour.rings}, false)
                        .contains({0.001, 60.001}));
        }
    }
};

QTEST_GUILESS_MAIN(FootprintTest)
#include "FootprintTest.moc"
