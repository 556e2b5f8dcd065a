// What must not change a result, and the maps that are made from one.
#include "io/DemoSea.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <numeric>
#include <random>

using namespace driftmap;

class RepeatabilityTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;
    std::shared_ptr<const FieldSource> m_sea = std::make_shared<DemoSea>(DemoSize{120, 90, 3, 13});

    /// Wide enough to meet the islands.
    static Scenario spill() {
        Scenario scenario;
        scenario.seeds = {{-45, 28}};
        scenario.radiusMetres = 300'000;
        scenario.particles = 5000;
        scenario.diffusivity = 200;
        return scenario;
    }

private slots:
    void initTestCase_data() { addBackendRows(); }
    void init() { m_backend = backendOfRow(); }

    void threadsChangeNothing() {
        const Drift one(backendOfRow(1), m_sea, spill());
        const Drift many(backendOfRow(7), m_sea, spill());
        QVERIFY(one.census.tally().touchedCoast.all > 0);
        QVERIFY(identical(one.positions(), many.positions()));
        QCOMPARE(one.census.map().shares, many.census.map().shares);
    }

    void theMemoryBudgetChangesNothing() {
        const Grid globe{Axis(steps(0, 0.4, 900), true), Axis(steps(-80, 0.4, 401))};
        const auto jets = flowOn(
            globe, {0, 1, 2},
            [](FlowPoint at) {
                const bool island = std::sin(at.lon) * std::sin(at.lat) > 0.9;
                return island ? land
                              : velocity(20 * std::sin(at.lat / 3 + at.member),
                                         8 * std::cos(at.lon * std::numbers::pi / 10 + at.days));
            },
            2);
        const std::shared_ptr<const FieldSource> sea =
            std::make_shared<DemoSea>(DemoSize{700, 400, 3, 4});
        for (const auto& source : {jets, sea}) {
            for (const double radius : {30e3, 5000e3}) {
                Scenario scenario = spill();
                scenario.seeds = source == sea ? std::vector<Shape>{{-45, 28}}
                                               : std::vector<Shape>{{359, 3}, {100, -50}};
                scenario.radiusMetres = radius;
                scenario.particles = 700;
                scenario.duration = 1.3 * day;
                const auto roomy = Drift(m_backend, source, scenario).positions();
                for (const std::size_t megabytes : {1, 24})
                    QVERIFY(identical(
                        Drift(m_backend, source, scenario, {megabytes << 20}).positions(), roomy));
            }
        }
    }

    void pausingAndRewindingChangeNothing() {
        std::mt19937 random(4);
        std::uniform_real_distribution<double> days(0, 6);
        Drift scrubbed(m_backend, m_sea, spill());
        for (int trial = 0; trial < 30; ++trial) {
            const Seconds elapsed =
                trial % 4 == 0 ? std::ceil(days(random)) * day : days(random) * day;
            scrubbed.moveTo(elapsed);
            if (trial % 5 != 0)
                continue;
            Scenario shorter = spill();
            shorter.duration = elapsed;
            QVERIFY(identical(scrubbed.positions(), Drift(m_backend, m_sea, shorter).positions()));
        }
    }

    void moreParticlesOrMembersExtendARun() {
        const auto all = Drift(m_backend, m_sea, spill()).positions();
        Scenario fewer = spill();
        fewer.particles = 77;
        fewer.members = {2};
        Drift drift(m_backend, m_sea, fewer);
        QVERIFY(identical(drift.positions(), {all.begin() + 10'000, all.begin() + 10'077}));
        Cloud later(drift.forecast, 77, 23);
        later.moveTo(drift.plan.duration);
        QVERIFY(identical(positionsOf(later), {all.begin() + 10'077, all.begin() + 10'100}));
        fewer.randomSeed = 1;
        QVERIFY(!identical(drift.positions(), Drift(m_backend, m_sea, fewer).positions()));
    }

    void sortingAWideCloudChangesNothing() {
        const auto sea = std::make_shared<DemoSea>(DemoSize{200, 150, 2, 24});
        Scenario scenario = spill();
        scenario.radiusMetres = 1500e3;
        scenario.particles = 9000;
        Drift many(m_backend, sea, scenario);
        QVERIFY(many.cloud.batch().numbers != nullptr);
        scenario.particles = 600;
        Drift few(m_backend, sea, scenario);
        QVERIFY(few.cloud.batch().numbers == nullptr);
        for (const double days : {11.5, 10.2, 3.0}) {
            many.moveTo(days * day);
            few.moveTo(days * day);
            const auto all = many.positions();
            const auto some = few.positions();
            QVERIFY(identical({some.begin() + 600, some.end()},
                              {all.begin() + 9000, all.begin() + 9600}));
            QVERIFY(std::ranges::equal(many.frame()->vertices.download(0, 1200),
                                       few.frame()->vertices.download(0, 1200), {}, &Vertex::i,
                                       &Vertex::i));
        }
    }

    void agreesWithTheBestCpuTarget() {
        for (const double diffusivity : {0.0, 200.0}) {
            Scenario scenario = spill();
            scenario.diffusivity = diffusivity;
            const auto own = Drift(backendOfRow(), m_sea, scenario).positions();
            const auto other = Drift(bestCpuBackend(), m_sea, scenario).positions();
            std::vector<double> apart(own.size());
            std::ranges::transform(own, other, apart.begin(),
                                   [](const Position& a, const Position& b) {
                                       return greatCircleMetres(a.point, b.point);
                                   });
            std::ranges::sort(apart);
            COMPARE_WITHIN(apart[apart.size() / 2], 0, 0.5);
            COMPARE_WITHIN(apart[apart.size() * 99 / 100], 0, 20);
        }
    }

    void aDiscIsFilledEvenly() {
        const Grid grid{Axis(steps(-40, 1, 81)), Axis(steps(40, 1, 45))};
        Scenario scenario = tracks({{0, 65}}, day);
        scenario.radiusMetres = 900'000;
        scenario.particles = 40'000;
        double inner = 0;
        double east = 0;
        for (const Position& start :
             Drift(m_backend, flowOn(grid, {0}, [](FlowPoint) { return velocity(0, 0); }), scenario)
                 .positions()) {
            const double metres = greatCircleMetres(start.point, {0, 65});
            QVERIFY(metres < 900'001);
            inner += metres < 450'000 ? 1 / 4e4 : 0;
            east += start.point.lon > 0 ? 1 / 4e4 : 0;
        }
        COMPARE_WITHIN(inner, 0.25, 0.009);
        COMPARE_WITHIN(east, 0.5, 0.01);
    }

    void theMapIsAHistogramOfThePositions() {
        const Grid& grid = m_sea->catalog().grid;
        for (const double radius : {100.0, 2'000'000.0}) {
            Scenario scenario = spill();
            scenario.radiusMetres = radius;
            scenario.coast = Coast::Beach;
            const Drift drift(m_backend, m_sea, scenario);
            std::vector<int> counts(grid.nodeCount());
            std::array<std::uint64_t, 3> afloat{};
            for (const Position& end : drift.positions()) {
                counts[grid.offset(grid.owner(grid.locate(end.point).value()))] +=
                    end.status == Status::Afloat;
                afloat.at(end.member) += end.status == Status::Afloat;
            }
            const ShareMap map = drift.census.map();
            for (int j = 0; j < grid.y.size(); ++j) {
                for (int i = 0; i < grid.x.size(); ++i)
                    QCOMPARE(std::lround(map.at({i, j}) * 15'000), counts[grid.offset({i, j})]);
            }
            const Tally tally = drift.census.tally();
            COMPARE_WITHIN(std::accumulate(map.shares.begin(), map.shares.end(), 0.0),
                           tally.afloat.all, 1e-6);
            COMPARE_WITHIN(tally.afloat.all + tally.beached.all + tally.leftDomain.all, 1, 1e-12);
            QCOMPARE(tally.afloat.least, static_cast<double>(std::ranges::min(afloat)) / 5000);
            QCOMPARE(tally.afloat.most, static_cast<double>(std::ranges::max(afloat)) / 5000);

            const auto peak = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
            const Node node{peak % grid.x.size(), peak / grid.x.size()};
            COMPARE_WITHIN(probe(*drift.cache, {&drift.cloud, 1}, node).all, map.at(node), 1e-7);
            QCOMPARE(SharePyramid(drift.census.image()).texels.download().back(), map.at(node));
        }
    }
};

QTEST_APPLESS_MAIN(RepeatabilityTest)
#include "RepeatabilityTest.moc"
