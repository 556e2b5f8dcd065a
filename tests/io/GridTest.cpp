// Every kind of grid, from file to track, on every back end.
#include "io/Dataset.h"
#include "model/Captions.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Models.h"

#include <random>

using namespace driftmap;
using Indices = Fixture::Indices;

class GridTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;
    std::optional<Scratch> m_folder;
    int m_written = 0;

    std::shared_ptr<const FieldSource> open(const std::map<std::string, Fixture>& files) {
        const std::string folder = *m_folder / std::to_string(++m_written);
        writeAll(files, folder);
        return openDataset({folder});
    }

    static Flow uniform(double u, double v) {
        return [=](FlowPoint) { return velocity(u, v); };
    }

    /// 41 x 41 nodes in these units, about a point of a projection, with no longitudes or
    /// latitudes.
    static Fixture projected(const std::string& name,
                             const std::map<std::string, std::vector<double>>& parameters,
                             LonLat middle, double step, const std::string& units) {
        Fixture file = Fixture::plain();
        file.remove("lon");
        file.remove("lat");
        const bool rotated = units == "degrees";
        file.coordinate("x", steps(middle.lon - 20 * step, step, 41), units)
            .texts["standard_name"] = rotated ? "grid_longitude" : "projection_x_coordinate";
        file.coordinate("y", steps(middle.lat + 20 * step, -step, 41), units)
            .texts["standard_name"] = rotated ? "grid_latitude" : "projection_y_coordinate";
        file.fields.push_back(
            {"crs", {}, {{"grid_mapping_name", name}}, [](const Indices&) { return 0; }, NC_INT});
        for (const auto& [key, values] : parameters)
            file["crs"].numbers[key] = {NC_DOUBLE, values};
        file.eachComponent([](Fixture::Field& field) {
            field.dimensions = {"time", "y", "x"};
            field.texts["grid_mapping"] = "crs";
        });
        return file;
    }

    static Fixture polar(LonLat middle) {
        return projected("polar_stereographic",
                         {{"latitude_of_projection_origin", {90}},
                          {"straight_vertical_longitude_from_pole", {58}},
                          {"standard_parallel", {60}}},
                         middle, 10, "km");
    }

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() {
        m_backend = backendOfRow();
        m_folder.emplace();
    }

    void oneGyreGivesOneTrackFromEveryModel() {
        ModelRun run;
        run.flow = [](FlowPoint at) {
            const double x = (at.lon - 9.975) / 1.2 * std::numbers::pi;
            const double y = (at.lat - 49.98) / 0.8 * std::numbers::pi;
            return velocity(-0.5 * std::sin(x) * std::cos(y), 0.52 * std::cos(x) * std::sin(y));
        };
        const Scenario scenario = tracks({{10.31, 50.33}}, 2 * day);
        const LonLat first = Drift(m_backend, open(run.as(Model::Mnc)), scenario).end();
        QVERIFY(greatCircleMetres(first, scenario.seeds[0].first()) > 30'000);
        for (const Model model :
             {Model::Mitgcm, Model::Nemo, Model::Roms, Model::Croco, Model::Wrf})
            COMPARE_WITHIN(
                greatCircleMetres(Drift(m_backend, open(run.as(model)), scenario).end(), first), 0,
                10);
        // Bilinear interpolation is another scheme, but within a third of the 1.8 km of half a
        // cell.
        COMPARE_WITHIN(
            greatCircleMetres(Drift(m_backend, open(run.as(Model::LonLat)), scenario).end(), first),
            0, 600);
    }

    /// A random model, place, turn, storage and split into files must all give the true track.
    void randomConventionsGiveTheTrueTrack() {
        for (unsigned trial = 0; trial < 72; ++trial) {
            std::mt19937 random(trial);
            const auto pick = [&](int count) { return static_cast<int>(random() % count); };
            const auto model = static_cast<Model>(trial % 9);
            const LonLat first{std::array{-30.0, 179.6, 300.0}.at(pick(3)),
                               std::array{-62.0, 1.0, 48.0}.at(pick(3))};
            ModelRun run;
            if (model == Model::LonLat || model == Model::Mitgcm || model == Model::Mnc) {
                const double north = pick(2) == 0 ? 0.04 : -0.04;
                run.position = [first, north, stretch = 0.0004 * pick(2)](double i, double j) {
                    return LonLat{first.lon + 0.06 * i + stretch * i * i, first.lat + north * j};
                };
            } else {
                run.position = turnedGrid(first, pick(360));
            }
            run.flow = [](FlowPoint at) { return velocity(0.05 * (at.member + 1) * at.days, 0); };
            const bool packed = pick(2) == 0;
            const bool chunked = pick(2) == 0;
            const bool transposed = pick(4) == 0;
            const bool splitsTimes = pick(2) == 0;
            std::map<std::string, Fixture> files;
            for (run.member = 0; run.member < 2; ++run.member) {
                for (const auto& days : splitsTimes ? std::vector<std::vector<double>>{{0}, {1, 2}}
                                                    : std::vector<std::vector<double>>{{0, 1, 2}}) {
                    run.days = days;
                    for (auto [name, file] : run.as(model)) {
                        file.mode = chunked ? NC_NETCDF4 : NC_64BIT_OFFSET;
                        for (Fixture::Field& field : file.fields) {
                            if (field.name != "u" && field.name != "v")
                                continue;
                            if (transposed)
                                std::swap(field.dimensions[0], field.dimensions[2]);
                            if (chunked)
                                field.storage = {transposed ? std::vector<std::size_t>{5, 7, 1}
                                                            : std::vector<std::size_t>{1, 7, 5},
                                                 true};
                            if (packed) {
                                field.type = NC_SHORT;
                                field.texts["units"] = "cm/s";
                                field.numbers["scale_factor"] = {NC_DOUBLE, {-0.001}};
                                field.value = [value = field.value](const Indices& at) {
                                    return std::round(-1e5 * value(at));
                                };
                            }
                        }
                        files[(run.member == 0 ? "s2/" : "s10/") + std::to_string(9 - days.size()) +
                              name] = file;
                    }
                }
            }
            const LonLat seed = run.position(11.3, 9.6);
            for (const Position& end :
                 Drift(m_backend, open(files), tracks({seed}, 2 * day)).positions()) {
                const double metres = 0.1 * (end.member + 1) * day.count();
                const LonLat truth{seed.lon + metres / metresPerDegree /
                                                  std::cos(seed.lat * radiansPerDegree),
                                   seed.lat};
                QVERIFY2(greatCircleMetres(end.point, truth) < 0.002 * metres,
                         qPrintable(QString("trial %1: %2 m")
                                        .arg(trial)
                                        .arg(greatCircleMetres(end.point, truth))));
            }
        }
    }

    void noFlowCrossesTheCoastOfACGrid() {
        ModelRun run;
        run.flow = [](FlowPoint at) {
            return std::abs(at.lon - 10.6) < 0.01 ? land : velocity(0.4, 0.1);
        };
        for (const Model model : {Model::Mitgcm, Model::Nemo, Model::Roms, Model::Croco}) {
            const auto source = open(run.as(model));
            Scenario scenario = tracks({{10.4, 50.2}}, 2 * day);
            scenario.coast = Coast::Beach;
            const Drift drift(m_backend, source, scenario);
            QCOMPARE(drift.census.tally().afloat.all, 1.0);
            COMPARE_WITHIN(drift.end().lon, 10.574, 0.001);
            COMPARE_WITHIN((drift.end().lat - 50.2) * metresPerDegree, 0.2 * day.count(), 10);

            scenario.coast = Coast::Slide;
            scenario.diffusivity = 300;
            scenario.particles = 3000;
            const Drift spread(m_backend, source, scenario);
            QVERIFY(spread.census.tally().touchedCoast.all > 0.5);
            for (const Position& end : spread.positions())
                QVERIFY(end.point.lon < 10.575);
            VERIFY_REFUSED(Drift(m_backend, source, tracks({{10.58, 50.2}}, day)),
                           "move the seed to 10.55,50.2");
        }
    }

    void anAbsentFaceIsAWallInAClosedBox() {
        ModelRun run;
        run.flow = [](FlowPoint at) {
            return at.lon < 9.99 || at.lat < 49.99 ? land : velocity(0.3, 0.3);
        };
        Scenario scenario = tracks({{11, 50.6}}, 2 * day);
        scenario.diffusivity = 100;
        scenario.particles = 500;
        const Drift drift(m_backend, open(run.as(Model::Mitgcm)), scenario);
        QCOMPARE(drift.census.tally().afloat.all, 1.0);
        QVERIFY(drift.census.tally().touchedCoast.all > 0.9);
    }

    void aSeaAtRestHasNoWalls() {
        ModelRun run;
        run.flow = [](FlowPoint at) { return velocity(at.days, 0); };
        for (const Model model : {Model::Mitgcm, Model::Nemo})
            QCOMPARE(Drift(m_backend, open(run.as(model)), tracks({{10.9, 50.4}}, 2 * day))
                         .census.tally()
                         .leftDomain.all,
                     1.0);
    }

    void theDatasOwnCoordinatesBeatAStrayGridFile() {
        ModelRun run;
        run.flow = uniform(0.1, 0);
        auto files = run.as(Model::Roms);
        run.position = turnedGrid({30, 10}, 20);
        files["other_grd.nc"] = run.as(Model::Croco)["croco_grd.nc"];
        QVERIFY(open(files)->catalog().grid.locate({10.5, 50.4}));
    }

    void aMovingNestIsRefused() {
        ModelRun run;
        run.flow = uniform(0.1, 0);
        auto files = run.as(Model::Wrf);
        Fixture::Field& lon = files["out.nc"]["XLONG"];
        lon.dimensions.insert(lon.dimensions.begin(), "time");
        QVERIFY(open(files)->catalog().grid.staggered);
        lon.value = [value = lon.value](const Indices& at) {
            return value(at) + 0.1 * at.at("time");
        };
        VERIFY_REFUSED(open(files), "moves with time");
    }

    void aNodeOnThePoleDoesNotStopEastwardComponents() {
        Fixture file = polar({0, 0});
        // Along the grid's y axis; whatever the pole's own node holds must not matter.
        const auto bearing = [](const Indices& at) {
            return std::atan2(at.at("x") - 20, at.at("y") - 20);
        };
        file["u"].value = [=](const Indices& at) {
            return at.at("x") == 20 && at.at("y") == 20 ? 3 : std::sin(bearing(at));
        };
        file["v"].value = [=](const Indices& at) { return std::cos(bearing(at)); };
        const LonLat end =
            Drift(m_backend, open({{"p.nc", file}}), tracks({{58, 89}}, 2 * day)).end();
        COMPARE_WITHIN(greatCircleMetres(end, {-122, 91 - 2 * day.count() / metresPerDegree}), 0,
                       2);
    }

    void eastwardComponentsBesideNativeOnesAreNotTurnedAgain() {
        ModelRun run;
        run.position = turnedGrid({5, 60}, 30);
        run.flow = uniform(0.2, 0.1);
        auto files = run.as(Model::Roms);
        const Scenario scenario = tracks({run.position(6, 9)}, 2 * day);
        const LonLat native = Drift(m_backend, open(files), scenario).end();
        for (const auto& [name, speed] :
             {std::pair("u_eastward", 0.2), std::pair("v_northward", 0.1)})
            files["out.nc"].fields.push_back({name,
                                              {"time", "eta_rho", "xi_rho"},
                                              {{"units", "m/s"}},
                                              [value = speed](const Indices&) { return value; }});
        const auto source = open(files);
        QCOMPARE(source->catalog().uName, "u_eastward");
        COMPARE_WITHIN(greatCircleMetres(Drift(m_backend, source, scenario).end(), native), 0, 10);
    }

    void cyclicGridsAreCrossedWithOrWithoutHalos() {
        for (const Model model : {Model::Curvilinear, Model::Nemo, Model::Mitgcm}) {
            for (const int halo : {0, 1, 2}) {
                ModelRun run;
                run.columns = 180 + halo;
                run.position = [](double i, double j) { return LonLat{73 + 2 * i, -10 + j}; };
                run.days = {0, 10};
                run.flow = [](FlowPoint at) { return velocity(at.lat > 0 ? 1 : -1, 0); };
                const auto source = open(run.as(model));
                QVERIFY(source->catalog().grid.x.wraps());
                for (const Position& end :
                     Drift(m_backend, source, tracks({{69, 3}, {77, -3}}, 10 * day)).positions()) {
                    const double degrees =
                        10 * day.count() / metresPerDegree / std::cos(3 * radiansPerDegree);
                    COMPARE_WITHIN(end.point.lon, end.seed == 0 ? 69 + degrees : 77 - degrees,
                                   0.005);
                }
            }
        }
    }

    void theTopRowOfAFoldedGridIsAnEdge() {
        ModelRun run;
        run.columns = 92;
        run.position = [](double i, double j) { return LonLat{4 * i, 60 + j}; };
        run.flow = uniform(0, 5);
        const Drift drift(m_backend, open(run.as(Model::Nemo)), tracks({{100, 76}}, 2 * day));
        QCOMPARE(drift.census.tally().leftDomain.all, 1.0);
        COMPARE_WITHIN(drift.end().lon, 100, 0.01);
    }

    void holesInTheCoordinatesAreLand() {
        ModelRun run;
        run.flow = uniform(0.4, 0);
        auto files = run.as(Model::Curvilinear);
        for (const char* name : {"longitude", "latitude"}) {
            Fixture::Field& field = files["out.nc"][name];
            field.value = [value = field.value](const Indices& at) {
                return at.at("x") >= 15 && at.at("y") < 12 ? NAN : value(at);
            };
        }
        const auto source = open(files);
        COMPARE_WITHIN(Drift(m_backend, source, tracks({{10.4, 50.2}}, 2 * day)).end().lon, 10.725,
                       0.001);
        VERIFY_MENTIONS(describeCatalog(source->catalog()), "--grid");
        VERIFY_REFUSED(Drift(m_backend, source, tracks({{40, 50.2}}, day)), "outside");
    }

    void aGridInItsOwnFileIsNamedOrAskedFor() {
        ModelRun run;
        run.flow = uniform(0.1, 0);
        writeAll(run.as(Model::Croco), m_folder->path());
        VERIFY_REFUSED(openDataset({*m_folder / "out.nc"}), "--grid");
        OpenOptions options;
        options.grid = *m_folder / "croco_grd.nc";
        QCOMPARE(openDataset({*m_folder / "out.nc"}, options)->catalog().files.size(), 2);

        auto nemo = run.as(Model::Nemo);
        const LonLat withMesh = Drift(m_backend, open(nemo), tracks({{10.4, 50.2}}, day)).end();
        nemo.erase("mesh_mask.nc");
        COMPARE_WITHIN(
            greatCircleMetres(Drift(m_backend, open(nemo), tracks({{10.4, 50.2}}, day)).end(),
                              withMesh),
            0, 2);
    }

    void gridMappingsPlaceTheirNodes() {
        const auto middleOf = [&](const Fixture& file) {
            return open({{"p.nc", file}})->catalog().grid.position({20, 20});
        };
        // On a sphere, the distance from the pole is R (1 + sin 60) tan(45 - lat / 2).
        const double km = 6371 * (1 + std::sqrt(0.75)) * std::tan(10 * radiansPerDegree);
        COMPARE_WITHIN(greatCircleMetres(middleOf(polar({0, -km})), {58, 70}), 0, 1);
        COMPARE_WITHIN(
            greatCircleMetres(middleOf(projected("lambert_conformal_conic",
                                                 {{"standard_parallel", {30, 60}},
                                                  {"longitude_of_central_meridian", {-98}},
                                                  {"latitude_of_projection_origin", {40}},
                                                  {"false_easting", {500}}},
                                                 {500, 0}, 3, "km")),
                              {-98, 40}),
            0, 1);
        COMPARE_WITHIN(greatCircleMetres(middleOf(projected("rotated_latitude_longitude",
                                                            {{"grid_north_pole_latitude", {40}},
                                                             {"grid_north_pole_longitude", {-170}}},
                                                            {0, 3}, 0.1, "degrees")),
                                         {10, 53}),
                       0, 1);
        COMPARE_WITHIN(
            greatCircleMetres(middleOf(projected("mercator",
                                                 {{"standard_parallel", {0}},
                                                  {"longitude_of_projection_origin", {20}}},
                                                 {0, 6371e3 * std::atanh(0.5)}, 1000, "m")),
                              {20, 30}),
            0, 1);
        Fixture south = polar({0, km}); // as pyproj writes it
        south["crs"].numbers.erase("latitude_of_projection_origin");
        south["crs"].numbers["standard_parallel"].second = {-60};
        COMPARE_WITHIN(greatCircleMetres(middleOf(south), {58, -70}), 0, 1);
        south["crs"].texts = {
            {"proj4", "+proj=stere +lat_0=-90 +lon_0=58 +lat_ts=-60 +R=6371000 +units=km"}};
        COMPARE_WITHIN(greatCircleMetres(middleOf(south), {58, -70}), 0, 1);
        VERIFY_REFUSED(middleOf(projected("armadillo", {}, {0, 0}, 1, "km")), "grid mapping crs");
    }

    void eastwardFlowOnAPolarGridKeepsItsLatitude() {
        Fixture file = polar({900, -1700});
        file["v"].value = [](const Indices&) { return 0; };
        const auto source = open({{"p.nc", file}});
        const LonLat seed = source->catalog().grid.position({15, 20});
        const LonLat end = Drift(m_backend, source, tracks({seed}, 2 * day)).end();
        COMPARE_WITHIN((end.lat - seed.lat) * metresPerDegree, 0, 2);
        COMPARE_WITHIN((end.lon - seed.lon) * metresPerDegree *
                           std::cos(seed.lat * radiansPerDegree),
                       day.count(), 2);
    }

    void thePoleIsCrossedOnAPolarGrid() {
        Fixture file = polar({3, 2});
        file["u"].texts["standard_name"] = "sea_water_x_velocity";
        file["v"].texts["standard_name"] = "sea_water_y_velocity";
        file["u"].value = [](const Indices&) { return 0; };
        file["v"].value = [](const Indices&) { return 1; };
        const LonLat end =
            Drift(m_backend, open({{"p.nc", file}}), tracks({{58, 89}}, 2 * day)).end();
        COMPARE_WITHIN(greatCircleMetres(end, {-122, 91 - 2 * day.count() / metresPerDegree}), 0,
                       2);
    }

    void plainMetresDriftAndDiffuse() {
        Fixture file = polar({1000, 0});
        file.remove("crs");
        Scenario scenario = tracks({{950e3, -20e3}}, 2 * day);
        scenario.particles = 40'000;
        scenario.diffusivity = 100;
        scenario.radiusMetres = 10e3;
        LonLat mean;
        double variance = 0;
        for (const Position& end : Drift(m_backend, open({{"p.nc", file}}), scenario).positions()) {
            const LonLat off{end.point.lon - 950e3 - day.count(),
                             end.point.lat + 20e3 - 0.5 * day.count()};
            mean = {mean.lon + off.lon / 4e4, mean.lat + off.lat / 4e4};
            variance += (off.lon * off.lon + off.lat * off.lat) / 8e4;
        }
        COMPARE_WITHIN(std::hypot(mean.lon, mean.lat), 0, 160);
        COMPARE_WITHIN(variance / (2 * 100 * 2 * day.count() + 1e8 / 4), 1, 0.02);
    }

    void theMemoryBudgetChangesNothingOnACGrid() {
        ModelRun run;
        run.columns = 260;
        run.rows = 200;
        run.days = {0, 2};
        run.position = turnedGrid({-20, 40}, 25);
        run.flow = [](FlowPoint at) {
            return std::sin(9 * at.lon) * std::sin(9 * at.lat) > 0.8
                       ? land
                       : velocity(std::sin(2 * at.lat), std::cos(2 * at.lon));
        };
        const auto source = open(run.as(Model::Nemo));
        Scenario scenario = tracks({{-18.15, 44.68}}, 2 * day);
        scenario.radiusMetres = 500e3;
        scenario.particles = 4000;
        scenario.diffusivity = 50;
        QVERIFY(identical(Drift(m_backend, source, scenario, {1 << 20}).positions(),
                          Drift(m_backend, source, scenario).positions()));
    }

    void unrelatedGridsAreRefused() {
        ModelRun run;
        run.flow = uniform(0.1, 0);
        auto files = run.as(Model::Nemo);
        run.position = turnedGrid({30, 10}, 0);
        files["grid_V.nc"] = run.as(Model::Nemo)["grid_V.nc"];
        VERIFY_REFUSED(open(files), "do not match");
    }
};

QTEST_APPLESS_MAIN(GridTest)
#include "GridTest.moc"
