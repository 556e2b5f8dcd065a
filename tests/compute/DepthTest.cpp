// Drift at a true depth and in three dimensions, from files, on every back end.
#include "io/Dataset.h"
#include "io/netcdf/InputFile.h"
#include "support/Backends.h"
#include "support/Basin.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <random>

using namespace driftmap;

class DepthTest : public QObject {
    Q_OBJECT

    using Kind = Basin::Kind;
    using Source = std::shared_ptr<const FieldSource>;

    std::shared_ptr<Backend> m_backend;
    Scratch m_folder;
    std::map<std::string, Source> m_sources;

    /// Each is written once, for all the back ends.
    Source open(const std::string& name, const std::function<Fixture()>& make) {
        const std::string key = QTest::currentTestFunction() + name + ".nc";
        if (!m_sources.contains(key))
            m_sources[key] = openDataset({make().write(m_folder / key)});
        return m_sources[key];
    }

    Source open(const Basin& basin, Kind kind, const std::string& name = "") {
        return open(name + std::to_string(static_cast<int>(kind)), [&] { return basin.as(kind); });
    }

    static Basin flowing(double u, double v, double w) {
        Basin basin;
        basin.flow = [=](WaterPoint) { return std::array{u, v, w}; };
        return basin;
    }

    static Scenario deep(Shape seed, double depth, Seconds duration) {
        Scenario scenario = tracks({std::move(seed)}, duration);
        scenario.isDeep = true;
        scenario.level = depth;
        return scenario;
    }

    Position endOf(const Source& source, const Scenario& scenario) const {
        return Drift(m_backend, source, scenario).positions().front();
    }

    static double shareWhere(const std::vector<Position>& positions,
                             const std::function<bool(const Position&)>& holds) {
        return static_cast<double>(std::ranges::count_if(positions, holds)) /
               static_cast<double>(positions.size());
    }

private slots:
    void initTestCase_data() { addBackendRows(); }
    void init() { m_backend = backendOfRow(); }

    void aHelixInClosedForm() {
        constexpr double turning = 2 * std::numbers::pi / 86400;
        Basin upright;
        upright.flow = [](WaterPoint at) {
            return std::array{-turning * (at.y - 10e3), turning * (at.x - 20e3), -4e-4};
        };
        const Position end =
            endOf(open(upright, Kind::Collocated, "upright"), deep({26e3, 10e3}, 12, 1.25 * day));
        COMPARE_WITHIN(end.point.lon, 20e3, 1);
        COMPARE_WITHIN(end.point.lat, 16e3, 1);
        COMPARE_WITHIN(end.depth, 12 + 4e-4 * 1.25 * 86400, 1e-3);

        Basin lying;
        lying.flow = [](WaterPoint at) {
            return std::array{0.2, 200 * turning * (at.depth - 45), turning * (at.y - 10e3) / 200};
        };
        const Position turned =
            endOf(open(lying, Kind::Collocated), deep({5e3, 10e3}, 70, 1.25 * day));
        COMPARE_WITHIN(turned.point.lon, 5e3 + 0.2 * 1.25 * 86400, 1);
        COMPARE_WITHIN(turned.point.lat, 15e3, 2);
        COMPARE_WITHIN(turned.depth, 45, 0.01);
    }

    void upwellingThroughShearInClosedForm() {
        constexpr double rate = 1.0 / 86400;
        Basin basin;
        basin.flow = [](WaterPoint at) {
            return std::array{0.05 + at.depth / 400, rate * (at.y - 10e3), rate * at.depth};
        };
        for (const Kind kind : everyBasinKind) {
            const Position end = endOf(open(basin, kind), deep({3e3, 11e3}, 70, 2 * day));
            COMPARE_WITHIN(end.depth, 70 * std::exp(-2), 1e-3);
            COMPARE_WITHIN(end.point.lon,
                           3e3 + 0.05 * 2 * 86400 + 70 * (1 - std::exp(-2)) / rate / 400, 1);
            COMPARE_WITHIN(end.point.lat, 10e3 + 1e3 * std::exp(2), 1);
        }
    }

    void upwardIsUpWhateverTheAxis() {
        for (const int variant : {0, 1, 2, 3}) {
            const Source source = open(std::to_string(variant), [&] {
                Basin basin = flowing(0, 0, variant == 2 ? 1e-2 : 1e-4);
                if (variant == 3)
                    std::ranges::reverse(basin.depths);
                Fixture file = basin.as(Kind::Collocated);
                std::vector<double> values = basin.depths;
                for (double& value : values)
                    value *= variant == 1 ? -1 : (variant == 2 ? 100 : 1);
                file.coordinate("depth", values, variant == 2 ? "centimeters" : "m");
                file["w"].texts["units"] = variant == 2 ? "centimeter/s" : "m/s";
                return file;
            });
            Scenario scenario =
                deep({9e3, 9e3}, variant == 1 ? -30 : (variant == 2 ? 3000 : 30), day);
            COMPARE_WITHIN(endOf(source, scenario).depth, 30 - 8.64, 1e-3);
            scenario.backward = true;
            scenario.riseSpeed = -3e-4;
            COMPARE_WITHIN(endOf(source, scenario).depth, 30 - 17.28, 1e-3);
        }
    }

    void wMayHaveFilesOfItsOwn() {
        const Fixture whole = flowing(0.1, 0, 1e-4).as(Kind::Staggered);
        for (const std::string kept : {"u", "v", "w"}) {
            Fixture part = whole;
            for (const std::string name : {"u", "v", "w"})
                name == kept ? void() : part.remove(name);
            part.write(m_folder / ("apart/grid_" + kept + ".nc"));
        }
        const Source source = openDataset({m_folder / "apart"});
        QCOMPARE(source->catalog().files.size(), 3);
        COMPARE_WITHIN(endOf(source, deep({9e3, 9e3}, 30, day)).depth, 30 - 8.64, 1e-3);
    }

    void levelFlowOverASlopeKeepsItsDepth() {
        for (const int transform : {1, 2}) {
            Basin basin;
            basin.transform = transform;
            basin.floor = [](double x, double y) { return 300 - x / 170 + y / 500; };
            basin.flow = [](WaterPoint at) { return std::array{0.1 + at.depth / 500, 0.0, 0.0}; };
            const Source source = open(basin, Kind::Roms, std::to_string(transform));
            Scenario scenario = deep({3e3, 9e3}, 40, 2 * day);
            QCOMPARE(endOf(source, scenario).depth, 40.0);
            COMPARE_WITHIN(endOf(source, scenario).point.lon, 3e3 + 0.18 * 2 * 86400, 2);
            scenario.isDeep = false;
            COMPARE_WITHIN(endOf(source, scenario).point.lon, 3e3 + 0.18 * 2 * 86400, 2);
        }
    }

    void waterThatRisesWithTheTideKeepsItsDepth() {
        Basin basin = flowing(0, 0, 2e-5);
        basin.tide = [](double seconds) { return 2e-5 * seconds; };
        COMPARE_WITHIN(endOf(open(basin, Kind::Roms), deep({9e3, 9e3}, 5, 2 * day)).depth, 5, 1e-3);
    }

    void aLevelBetweenLevelsIsInterpolated() {
        Basin basin;
        basin.floor = [](double x, double) { return x > 30.2e3 ? 20 : 112.5; };
        basin.flow = [](WaterPoint at) { return std::array{0.4 - at.depth / 300, 0.0, 0.0}; };
        for (const Kind kind : everyBasinKind) {
            Scenario scenario = tracks({{2e3, 9e3}}, day);
            scenario.level = 47;
            COMPARE_WITHIN(endOf(open(basin, kind), scenario).point.lon,
                           2e3 + (0.4 - 47.0 / 300) * 86400, 1);
            scenario.duration = 2 * day;
            const double stopped = endOf(open(basin, kind), scenario).point.lon;
            QVERIFY2(stopped > 30e3 && stopped <= 30.5e3, "the shelf is a wall at that depth");
        }
    }

    void theSurfaceAndTheFloorHoldThemIn() {
        Basin basin = flowing(0.1, 0, 0);
        basin.floor = [](double, double) { return 60; };
        for (const Kind kind : everyBasinKind) {
            Scenario scenario = deep({2e3, 9e3}, 30, 2 * day);
            scenario.coast = Coast::Beach;
            for (const double speed : {2e-3, -2e-3}) {
                scenario.riseSpeed = speed;
                const Position end = endOf(open(basin, kind), scenario);
                COMPARE_WITHIN(end.depth, speed > 0 ? 0 : (kind == Kind::Roms ? 60 : 65), 0.03);
                COMPARE_WITHIN(end.point.lon, 2e3 + 0.1 * 2 * 86400, 1);
                QCOMPARE(end.status, Status::Afloat);
            }
        }
    }

    void onlyTheCoastBeaches() {
        Basin basin = flowing(0.3, 0, 0);
        basin.floor = [](double x, double y) { return x < 20.2e3 ? 112.5 : (y < 10e3 ? 0 : 20); };
        Scenario scenario = deep({15e3, 4e3}, 50, 2 * day);
        scenario.seeds.emplace_back(15e3, 16e3);
        scenario.coast = Coast::Beach;
        const auto ends = Drift(m_backend, open(basin, Kind::Collocated), scenario).positions();
        QCOMPARE(ends[0].status, Status::Beached);
        QCOMPARE(ends[1].status, Status::Afloat);
        COMPARE_WITHIN(ends[1].point.lon, 20.5e3, 5);
    }

    void verticalVarianceGrowsByTwoKt() {
        Scenario scenario = deep({9e3, 9e3}, 50, 10 * hour);
        scenario.particles = 20'000;
        scenario.verticalDiffusivity = 1e-3;
        double squares = 0;
        for (const Position& end :
             Drift(m_backend, open(Basin(), Kind::Staggered), scenario).positions())
            squares += (end.depth - 50) * (end.depth - 50) / 20'000;
        COMPARE_WITHIN(squares, 72, 2.5);
    }

    void aWellMixedColumnStaysWellMixed() {
        for (const Kind kind : everyBasinKind) {
            Scenario scenario = deep({9e3, 9e3}, 3, 2 * day);
            scenario.particles = 20'000;
            scenario.verticalDiffusivity = 0.1;
            scenario.longestStep = hour / 2;
            Drift drift(m_backend, open(Basin(), kind), scenario);
            for (const Seconds elapsed : {1.2 * day, 2 * day}) {
                drift.moveTo(elapsed);
                const auto positions = drift.positions();
                for (const auto& [top, bottom] : {std::pair(0.0, 2.5),
                                                  {2.5, 20.0},
                                                  {20.0, 60.0},
                                                  {60.0, 105.0},
                                                  {105.0, 112.5}}) {
                    const double even = (bottom - top) / 112.5;
                    COMPARE_WITHIN(shareWhere(positions,
                                              [from = top, to = bottom](const Position& at) {
                                                  return at.depth >= from && at.depth <= to;
                                              }),
                                   even, 4 * std::sqrt(even / 20'000));
                }
            }
        }
    }

    void aMixedBasinFillsByVolume() {
        Basin basin;
        basin.columns = basin.rows = 9;
        basin.floor = [](double x, double y) {
            return std::max(std::abs(x - 4e3), std::abs(y - 4e3)) > 2.6e3 ? 0 : 50;
        };
        const Source source = open("", [&] {
            Fixture file = basin.as(Kind::Roms);
            file["h"].value = [](const Fixture::Indices& at) { return 10 + 15 * at.at("x"); };
            return file;
        });
        Scenario scenario = deep({4e3, 4e3}, 20, 2 * day);
        scenario.particles = 5000;
        scenario.diffusivity = 100;
        scenario.verticalDiffusivity = 0.05;
        const auto positions = Drift(m_backend, source, scenario).positions();
        // The floor falls from 32.5 to 107.5 m across the water.
        COMPARE_WITHIN(shareWhere(positions, [](const Position& at) { return at.point.lon < 4e3; }),
                       51.25 / 140, 0.025);
        QCOMPARE(
            shareWhere(positions,
                       [](const Position& at) { return at.depth > 10.001 + 0.015 * at.point.lon; }),
            0.0);
    }

    void buoyancyAndMixingGiveAnExponentialProfile() {
        Scenario scenario = deep({9e3, 9e3}, 5, day);
        scenario.particles = 4000;
        scenario.verticalDiffusivity = 0.01;
        scenario.riseSpeed = 1e-3;
        double mean = 0;
        for (const Position& end :
             Drift(m_backend, open(Basin(), Kind::Collocated), scenario).positions())
            mean += end.depth / 4000;
        COMPARE_WITHIN(mean, 10, 0.7);
    }

    void windIsFeltOnTheTopLevelAlone() {
        const Source wind = open("wind", [] { return flowing(10, 0, 0).as(Kind::Collocated); });
        for (const auto& [depth, share] :
             {std::pair(0.0, 1.0), {1.0, 1.0}, {2.5, 0.5}, {30.0, 0.0}}) {
            Scenario scenario = deep({2e3, 9e3}, depth, day);
            scenario.wind = wind;
            COMPARE_WITHIN(endOf(open(Basin(), Kind::Staggered), scenario).point.lon,
                           2e3 + share * 0.3 * 86400, 1);
        }
    }

    void mapsCanBeOfSomeDepthsOnly() {
        // It passes 20 m after 10 km, and 40 m after 30.
        Scenario scenario = deep({2e3, 9e3}, 10, 2 * day);
        scenario.depths = Range{20, 40};
        const Source source = open(flowing(0.2, 0, -2e-4), Kind::Collocated);
        const Swept swept(m_backend, source, scenario);
        COMPARE_WITHIN(sumOf(swept.map(MapKind::Exposure)), 1e5 / 3600, 0.01);
        const ShareMap passage = swept.map(MapKind::Passage);
        QCOMPARE(passage.box, (Box{12, 9, 21, 1}));
        QCOMPARE(sumOf(passage), 21.0);
        COMPARE_WITHIN(swept.map(MapKind::ArrivalTime).at({12, 9}), 5e4 / 3600, 0.01);

        Drift drift(m_backend, source, scenario);
        QCOMPARE(drift.census.tally().afloat.all, 1.0);
        QCOMPARE(sumOf(drift.census.map()), 0.0);
        drift.moveTo(day);
        QCOMPARE(sumOf(drift.census.map()), 1.0);
    }

    void onlyTheLevelsInReachAreRead() {
        Basin basin = flowing(0.1, 0, -1e-4);
        basin.depths = steps(5, 10, 60);
        basin.floor = [](double, double) { return 1000; };
        const Source source = open(basin, Kind::Collocated);
        const std::uint64_t before = source->bytesRead();
        COMPARE_WITHIN(endOf(source, deep({2e3, 9e3}, 300, 2 * day)).depth, 317.28, 1e-2);
        constexpr std::uint64_t ofOneLevel = sizeof(float) * 41 * 21 * 3 * 3;
        QVERIFY(source->bytesRead() - before <= 6 * ofOneLevel);
    }

    void resultsRepeatWhateverTheMemoryAndThePauses() {
        Basin basin;
        basin.members = 3;
        basin.floor = [](double x, double y) {
            return std::hypot(x - 25e3, y - 9e3) < 3e3
                       ? 0
                       : 70 + 40 * std::sin(x / 4e3) * std::cos(y / 3e3);
        };
        basin.flow = [](WaterPoint at) {
            return std::array{0.2 + 0.1 * std::sin(at.depth / 20 + at.member),
                              0.1 * std::cos(at.x / 5e3 + at.seconds / 4e4),
                              5e-4 * std::sin(at.y / 2e3)};
        };
        std::mt19937 random(6);
        for (const Kind kind : everyBasinKind) {
            Scenario scenario = deep({8e3, 9e3}, 12, 1.7 * day);
            scenario.particles = 300;
            scenario.radiusMetres = 3e3;
            scenario.diffusivity = 5;
            scenario.verticalDiffusivity = 3e-3;
            scenario.releaseOver = 5 * hour;
            scenario.mix = 9 * hour;
            scenario.depths = Range{10, 40};
            const Source source = open(basin, kind);
            const auto whole = Drift(m_backend, source, scenario).positions();
            Drift paused(m_backend, source, scenario, {.memoryBytes = 1 << 17});
            for (int pause = 0; pause < 6; ++pause)
                paused.moveTo(std::uniform_real_distribution(0.0, 1.7)(random) * day);
            paused.moveTo(1.7 * day);
            QVERIFY(identical(paused.positions(), whole));
            QCOMPARE(shareWhere(whole,
                                [](const Position& at) {
                                    return at.depth >= 0 && at.depth <= 112.5 &&
                                           std::hypot(at.point.lon - 25e3, at.point.lat - 9e3) >
                                               2e3;
                                }),
                     1.0);
            const Gathering all{.footprint = true, .passage = true};
            QVERIFY(identical(Swept(m_backend, source, scenario).map(MapKind::Exposure),
                              Swept(m_backend, source, scenario, all, {100, 200}, {7 * hour},
                                    {.memoryBytes = 1 << 17})
                                  .map(MapKind::Exposure)));
        }
    }

    void whatCannotBeIsRefused() {
        Basin basin;
        basin.floor = [](double x, double) { return x < 20e3 ? 30 : 112.5; };
        for (const Kind kind : everyBasinKind) {
            Scenario scenario = deep({9e3, 9e3}, 60, day);
            VERIFY_REFUSED(endOf(open(basin, kind), scenario), "below the sea floor");
            scenario.isDeep = false;
            VERIFY_REFUSED(endOf(open(basin, kind), scenario), "below the sea floor");
            scenario.level = 500;
            VERIFY_REFUSED(endOf(open(basin, kind), scenario), "below the sea floor");
        }
        const Source level = open("level", [] {
            Fixture file = Basin().as(Kind::Collocated);
            file.remove("w");
            return file;
        });
        Scenario scenario = deep({9e3, 9e3}, 20, day);
        VERIFY_REFUSED(endOf(level, scenario), "no vertical velocity");
        scenario.riseSpeed = 1e-4;
        COMPARE_WITHIN(endOf(level, scenario).depth, 20 - 8.64, 1e-3);
        scenario.isDeep = false;
        VERIFY_REFUSED(endOf(level, scenario), "--3d");
    }

    void realFilesInThreeDimensions() {
        REQUIRE_SAMPLES();
        // Over a short time, the depth changes by the stored w at the start.
        const Source mitgcm = openDataset({sample("data/mitgcm-rect")});
        const Grid& grid = mitgcm->catalog().grid;
        const InputFile file(mitgcm->catalog().files.front());
        const std::vector<double> w =
            file.read(*file.header().find("W"), {{0, 6, 5, 4}, {1, 2, 1, 1}});
        const double moved =
            endOf(mitgcm, deep(grid.position(grid.centreOf({4, 5})), -31, Seconds(60))).depth - 31;
        COMPARE_WITHIN(moved, -60 * (w[0] + w[1]) / 2, 0.03 * std::abs(moved));

        const Source croco = openDataset({sample("data/croco")});
        Scenario scenario = deep({120e3, 100e3}, 20, 5 * day);
        scenario.particles = 500;
        scenario.radiusMetres = 80e3;
        const auto ends = Drift(m_backend, croco, scenario).positions();
        QCOMPARE(shareWhere(ends,
                            [&](const Position& at) {
                                return at.depth >= 0 &&
                                       at.depth <= croco->catalog().levels.terrain->deepestMetres;
                            }),
                 1.0);
        QVERIFY(shareWhere(ends, [](const Position& at) { return std::abs(at.depth - 20) > 0.1; }) >
                0.2);

        const Source era5 = openDataset({sample("data/ens-era5-eda")});
        const Catalog& air = era5->catalog();
        const InputFile stored(air.files.front());
        const std::vector<double> levels = air.levels.values;
        const auto lats = stored.readAll(*stored.header().find("latitude"));
        const auto lons = stored.readAll(*stored.header().find("longitude"));
        const double omega =
            stored.read(*stored.header().find("w"), {{0, 0, 1, 3, 3}, {1, 1, 1, 1, 1}}).front();
        QVERIFY(levels.size() > 2);
        COMPARE_WITHIN(endOf(era5, deep({lons[3], lats[3]}, levels[1], Seconds(120))).depth -
                           levels[1],
                       1.2 * omega, 0.05 * std::abs(omega) + 1e-3);
    }
};

QTEST_APPLESS_MAIN(DepthTest)
#include "DepthTest.moc"
