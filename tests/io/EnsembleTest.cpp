// Members and times across files, land that moves, and reading in pieces.
#include "io/Dataset.h"
#include "model/Captions.h"
#include "support/Checks.h"
#include "support/Models.h"

#include <fmt/format.h>

#include <fstream>

using namespace driftmap;
using Indices = Fixture::Indices;

class EnsembleTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_folder;
    std::shared_ptr<Backend> m_backend = makeBackend(BackendChoice::Cpu);

    std::shared_ptr<const FieldSource> open() const { return openDataset({m_folder->path()}); }

    static float uAt(const FieldSource& source, FieldIndex index, Node node = {2, 2}) {
        Velocity value{};
        source.read(index, {node.i, node.j, 1, 1}, {&value, 1});
        return value.u;
    }

    static Fixture withSpeed(double u, const std::vector<double>& days = {0, 1, 2}) {
        Fixture file = Fixture::plain();
        file.coordinate("time", days);
        file["u"].value = [u](const Indices&) { return u; };
        return file;
    }

    static Fixture::Field texts(const std::string& name, const std::string& rows,
                                const std::string& columns, const std::vector<std::string>& all) {
        return {name,
                {rows, columns},
                {},
                [=](const Indices& at) {
                    const std::string& text = all[at.at(rows)];
                    return at.at(columns) < std::ssize(text) ? text[at.at(columns)] : ' ';
                },
                NC_CHAR};
    }

    /// The Red Sea's MITgcm axes, rounded to float32, with land west of the sixth column. The files
    /// have their full shape, but only a corner of the top two levels is written.
    static Fixture redSea(const std::vector<std::string>& leading, double onLand,
                          const std::function<double(const Indices&)>& speed) {
        Fixture file;
        for (const auto& [name, first] :
             {std::pair("XG", 30.0071), {"XC", 30.0271}, {"YG", 10.0071}, {"YC", 10.0271}}) {
            std::vector<double> nodes = steps(first, 0.04, 500);
            std::ranges::transform(nodes, nodes.begin(),
                                   [](double node) { return static_cast<float>(node); });
            file.coordinate(name, nodes, name[0] == 'X' ? "degrees_east" : "degrees_north");
        }
        const auto add = [&](const char* name, const char* y, const char* x, int firstOpen,
                             double share) {
            std::vector dimensions = leading;
            dimensions.insert(dimensions.end(), {y, x});
            file.fields.push_back({name, dimensions, {{"units", "m/s"}}, [=](const Indices& at) {
                                       return at.at(x) < firstOpen ? onLand : share * speed(at);
                                   }});
            std::vector<std::size_t> chunks(leading.size(), 1);
            chunks.insert(chunks.end(), {100, 100});
            file.fields.back().storage = {chunks, true};
        };
        file.writtenUpTo = {{"XG", 24}, {"XC", 24},     {"YG", 24},
                            {"YC", 24}, {"Z_MIT40", 2}, {"ZC", 2}};
        add("U", "YC", "XG", 6, 1);
        add("V", "YG", "XC", 5, 0.5);
        add("T", "YC", "XC", 5, 100);
        return file;
    }

    void checkRedSea(const std::shared_ptr<const FieldSource>& source) {
        QCOMPARE(source->catalog().members, 3);
        QCOMPARE(source->catalog().time.size(), 60);
        QCOMPARE(source->catalog().levels.size(), 50);
        QCOMPARE(source->catalog().levels.surface, 0);
        QVERIFY(source->catalog().grid.staggered);
        const auto ends = Drift(m_backend, source, tracks({{30.35, 10.2}}, day)).positions();
        for (const Position& end : ends) {
            const double metres = 0.1 * (end.member + 1) * day.count();
            COMPARE_WITHIN((end.point.lat - 10.2) * metresPerDegree, metres / 2, 3);
            COMPARE_WITHIN((end.point.lon - 30.35) * metresPerDegree *
                               std::cos((10.2 + end.point.lat) / 2 * radiansPerDegree),
                           metres, 15);
        }
        VERIFY_REFUSED(Drift(m_backend, source, tracks({{30.2, 10.2}}, day)), "on land");
        QCOMPARE(Drift(m_backend, source, tracks({{30.21, 10.2}}, day)).census.tally().afloat.all,
                 1.0);
    }

private slots:
    void init() { m_folder.emplace(); }

    void redSeaWithAFolderForEachMember() {
        for (const double sign : {1.0, -1.0}) {
            for (int member = 0; member < 3; ++member) {
                Fixture file =
                    redSea({"T_AX", "Z_MIT40"}, sign > 0 ? 0 : -1e34, [=](const Indices& at) {
                        return 0.1 * (member + 1) / (1 + at.at("Z_MIT40"));
                    });
                file.coordinate("Z_MIT40", steps(2 * sign, 64.8 * sign, 50), "meters");
                file.coordinate("T_AX", steps(0, 12, 60), "hours since 1-JAN-2011 00:00:00");
                file.write(*m_folder / fmt::format("ensembles/{:04}/COMBINED_2011013100.nc",
                                                   member == 2 ? 10 : member + 1));
            }
            checkRedSea(open());
            QCOMPARE(open()->catalog().time.describeRange(),
                     "2011-01-01T00:00:00 to 2011-01-30T12:00:00");
            VERIFY_MENTIONS(describeCatalog(open()->catalog()),
                            "Member 2: 0010/COMBINED_2011013100.nc");
        }
    }

    void redSeaFromDartWithAFolderForEachTime() {
        const std::vector<std::string> copies{"ensemble mean",
                                              "ensemble spread",
                                              "ensemble member      1",
                                              "ensemble member      2",
                                              "ensemble member      3",
                                              "inflation mean",
                                              "inflation sd"};
        for (int step = 1; step <= 60; ++step) {
            for (const bool prior : {false, true}) {
                Fixture file =
                    redSea({"time", "copy", "ZC"}, NC_FILL_DOUBLE, [=](const Indices& at) {
                        return prior ? -0.7
                                     : std::array{0.25, 9.0, 0.1, 0.2, 0.3, 1.0, 0.6}.at(
                                           at.at("copy")) /
                                           (1 + at.at("ZC"));
                    });
                file.coordinate("time", {149750 + step / 2.0}, "days since 1601-01-01 00:00:00");
                file.coordinate("copy", steps(1, 1, 7));
                file.coordinate("ZC", steps(-2, -64.8, 50), "meters").texts["positive"] = "down";
                file.dimensions["metadatalength"] = 64;
                file.fields.push_back(texts("CopyMetaData", "copy", "metadatalength", copies));
                file.write(*m_folder /
                           fmt::format("s{}/{}_Diag.nc", step, prior ? "Prior" : "Posterior"));
            }
        }
        checkRedSea(open());
        VERIFY_MENTIONS(describeCatalog(open()->catalog()), "the posterior is used");
        Scenario mean = tracks({{30.35, 10.2}}, day);
        mean.members = {meanMember}; // the stored one, which is not the members' 0.2
        COMPARE_WITHIN((Drift(m_backend, open(), mean).end().lat - 10.2) * metresPerDegree,
                       0.125 * day.count(), 3);
    }

    void dartsFilesOfStatisticsAreNotMembers() {
        for (const auto& [name, u] : {std::pair("postassim_member_0001", 0.1),
                                      {"postassim_member_0002", 0.2},
                                      {"postassim_mean", 0.17},
                                      {"postassim_sd", 0.9},
                                      {"postassim_priorinf_mean", 1.0},
                                      {"preassim_member_0001", 0.6},
                                      {"preassim_member_0002", 0.7},
                                      {"preassim_mean", 0.8}})
            withSpeed(u).write(*m_folder / fmt::format("{}.nc", name));
        const auto source = open();
        QCOMPARE(source->catalog().members, 2);
        QCOMPARE(uAt(*source, {1, 0, 0}), 0.2F);
        QCOMPARE(uAt(*source, {meanMember, 0, 0}), 0.17F);
    }

    void meansAndSpreadsAreKnownByAnyPartOfTheirPath() {
        for (const auto& names : {std::array{"daily_mean/gep01.nc", "daily_mean/gep02.nc",
                                             "daily_mean/geavg.nc", "daily_mean/gespr.nc"},
                                  std::array{"m1/a.nc", "m2/a.nc", "mean/a.nc", "spread/a.nc"},
                                  std::array{"control.nc", "forecast_1.nc", "ensmean_20200101.nc",
                                             "ensspread_20200101.nc"}}) {
            m_folder.emplace();
            for (std::size_t index = 0; index < names.size(); ++index)
                withSpeed(static_cast<double>(index + 1)).write(*m_folder / names.at(index));
            QCOMPARE(open()->catalog().members, 2);
            QCOMPARE(uAt(*open(), {meanMember, 0, 0}), 3.0F);
        }
    }

    void scalarsTellFilesApart() {
        const auto write = [&](const char* name, double issued, double valid, double depth) {
            Fixture file = withSpeed(1 + issued);
            file.remove("time");
            file.dimensions.erase("time");
            file.eachComponent([](Fixture::Field& field) { field.dimensions = {"lat", "lon"}; });
            for (const auto& [scalar, number] :
                 {std::pair("reftime", issued), {"time", valid}, {"depth", depth}})
                file.fields.push_back(
                    {scalar,
                     {},
                     {{"units", scalar[0] == 'd' ? "m" : "days since 2000-01-01"}},
                     [value = number](const Indices&) { return value; }});
            file.write(*m_folder / name);
        };
        write("a.nc", 0, 0, 5);
        write("b.nc", 0, 1, 5);
        write("c.nc", 1, 1, 5);
        QCOMPARE(open()->catalog().members, 1);
        QCOMPARE(uAt(*open(), {0, 1, 0}), 2.0F);
        write("d.nc", 1, 1, 50);
        VERIFY_REFUSED(open(), "different levels");
    }

    void timesFromGribAndCdo() {
        Fixture file = Fixture::plain();
        file.remove("time");
        file.coordinate("step", {0, 6, 12}, "hours");
        file.fields.push_back(
            {"valid_time", {"step"}, {{"units", "hours since 2020-01-01"}}, [](const Indices& at) {
                 return 6 * at.at("step");
             }});
        file.eachComponent([](Fixture::Field& field) { field.dimensions[0] = "step"; });
        file.write(*m_folder / "a.nc");
        QCOMPARE(open()->catalog().time.describeRange(),
                 "2020-01-01T00:00:00 to 2020-01-01T12:00:00");
        file = Fixture::plain();
        file.coordinate("time", {20200131.5, 20200201, 20200201.25}, "day as %Y%m%d.%f");
        file.write(*m_folder / "a.nc");
        QCOMPARE(open()->catalog().time.describeRange(),
                 "2020-01-31T12:00:00 to 2020-02-01T06:00:00");
    }

    void anyNameForTheMemberDimension() {
        for (const std::string name :
             {"number", "realization", "ensemble_member", "member", "ens", "run"}) {
            Fixture file = Fixture::plain();
            if (name == "run")
                file.coordinate(name, {1, 2, 3}).texts["standard_name"] = "realization";
            file.dimensions[name] = 3;
            file.eachComponent([&](Fixture::Field& field) { field.dimensions.push_back(name); });
            file["v"].value = [&](const Indices& at) { return 0.1 * at.at(name); };
            file.write(*m_folder / "a.nc");
            QCOMPARE(open()->catalog().members, 3);
            Scenario mean = tracks({{11, 41}}, day);
            mean.members = {meanMember};
            COMPARE_WITHIN((Drift(m_backend, open(), mean).end().lat - 41) * metresPerDegree,
                           0.1 * day.count(), 0.1);
        }
    }

    void membersAreOrderedByTheirOwnNumbers() {
        for (const auto& [name, number] : {std::pair("a.nc", 2), {"b.nc", 0}, {"c.nc", 1}}) {
            Fixture file = withSpeed(1 + number);
            file.fields.push_back({"realization",
                                   {},
                                   {{"standard_name", "realization"}},
                                   [value = number](const Indices&) { return value; }});
            file.write(*m_folder / name);
        }
        for (int member = 0; member < 3; ++member)
            QCOMPARE(uAt(*open(), {member, 1, 0}), static_cast<float>(1 + member));
    }

    void theLaterForecastWins() {
        withSpeed(0.1, {0, 1, 2, 3, 4}).write(*m_folder / "z.nc");
        withSpeed(0.2, {2, 4, 6}).write(*m_folder / "a.nc");
        const auto source = open();
        QCOMPARE(source->catalog().time.size(), 5);
        QCOMPARE(uAt(*source, {0, 1, 0}), 0.1F);
        QCOMPARE(uAt(*source, {0, 2, 0}), 0.2F);
        VERIFY_MENTIONS(describeCatalog(source->catalog()), "starts later");
    }

    void theGapBetweenFilesIsInterpolated() {
        withSpeed(0.1, {0, 1}).write(*m_folder / "a.nc");
        withSpeed(0.3, {2, 3}).write(*m_folder / "b.nc");
        COMPARE_WITHIN(uAt(*open(), {0, 2, 0}), 0.3, 1e-7);
        const LonLat end = Drift(m_backend, open(), tracks({{11, 41}}, 3 * day)).end();
        COMPARE_WITHIN((end.lon - 11) * metresPerDegree * std::cos(41.35 * radiansPerDegree),
                       0.6 * day.count(), 30);
    }

    void aMemberWithMissingTimesIsRefused() {
        withSpeed(0.1).write(*m_folder / "m1/all.nc");
        withSpeed(0.1, {0, 2}).write(*m_folder / "m2/all.nc");
        VERIFY_REFUSED(open(), "m2/all.nc start together but have different times");
        withSpeed(0.1, {1, 2}).write(*m_folder / "m2/all.nc");
        VERIFY_REFUSED(open(), "start at different times");
        m_folder.emplace();
        for (const char* name : {"m1/t0.nc", "m2/t0.nc", "m1/t1.nc"})
            withSpeed(0.1, {name[4] - 48.0}).write(*m_folder / name);
        VERIFY_REFUSED(open(), "2000-01-02T00:00:00, such as");
    }

    void tilesAreNotMembers() {
        Fixture file = Fixture::plain();
        file.write(*m_folder / "state.t001.nc");
        file.coordinate("lon", steps(16, 1, 6));
        file.write(*m_folder / "state.t002.nc");
        VERIFY_REFUSED(open(), "different grids");
    }

    void aMemberThatWasNeverWrittenIsRefusedByName() {
        REQUIRE_SAMPLES();
        const auto source = openDataset({sample("data/ens-meps-lambert")});
        VERIFY_REFUSED(Drift(m_backend, source, tracks({{11.8, 61.86}}, 0.1 * hour)),
                       "Member 2 of");
    }

    void timesAsModelsWriteThem() {
        Fixture file = Fixture::plain();
        file["time"].texts = {{"units", "second"}};
        file["u"].type = NC_SHORT;
        file["u"].numbers["scale_factor"] = {NC_DOUBLE, {0.001}};
        file["u"].value = [](const Indices&) { return 500; };
        file.write(*m_folder / "a.nc");
        VERIFY_MENTIONS(describeCatalog(open()->catalog()), "counted from 1970-01-01");
        QCOMPARE(uAt(*open(), {}), 0.5F);

        for (const auto& [calendar, last] :
             {std::pair("noleap", "0000-03-02"), {"360_day", "0000-03-01"}}) {
            file.coordinate("time", {0, 30, 60}).texts = {{"units", "days since 0000-01-01"},
                                                          {"calendar", calendar}};
            file.write(*m_folder / "a.nc");
            VERIFY_MENTIONS(open()->catalog().time.describeRange(), last);
        }

        file.remove("time");
        file.dimensions["DateStrLen"] = 19;
        file.fields.push_back(
            texts("Times", "time", "DateStrLen",
                  {"2007-04-26_00:00:00", "2007-04-26_03:00:00", "2007-04-26_06:00:00"}));
        std::filesystem::remove(*m_folder / "a.nc");
        file.write(*m_folder / "wrfout_d01_2007-04-26_00:00:00");
        QCOMPARE(open()->catalog().time.describeRange(),
                 "2007-04-26T00:00:00 to 2007-04-26T06:00:00");
    }

    void era5WindsAreKnownByName() {
        Fixture file = Fixture::plain();
        file.eachComponent([](Fixture::Field& field) { field.texts = {{"units", "m s**-1"}}; });
        file["u"].name = "u10";
        file["v"].name = "v10";
        file.write(*m_folder / "a.nc");
        QCOMPARE(open()->catalog().medium, Medium::Air);
        VERIFY_MENTIONS(describeCatalog(open()->catalog()),
                        "u10 and v10 have no known standard name");
    }

    void masksChangeWithLevelAndTime() {
        for (const int first : {0, 3}) {
            Fixture file = withSpeed(0.5, steps(first, 1, 3));
            file.coordinate("depth", {0, 10}, "m");
            file.eachComponent([](Fixture::Field& field) {
                field.dimensions.insert(field.dimensions.begin() + 1, "depth");
            });
            file.fields.push_back(
                {"wet",
                 file["u"].dimensions,
                 {{"standard_name", "sea_binary_mask"}},
                 [=](const Indices& at) {
                     return at.at("lon") == first + at.at("time") && at.at("depth") == 1 ? 0 : 1;
                 }});
            file.write(*m_folder / fmt::format("{}.nc", first));
        }
        const auto source = open();
        for (int time = 0; time < 6; ++time) {
            for (int column = 0; column < 6; ++column) {
                QVERIFY(!std::isnan(uAt(*source, {0, time, 0}, {column, 1})));
                QCOMPARE(std::isnan(uAt(*source, {0, time, 1}, {column, 1})), column == time);
            }
        }
    }

    void onlyTheChunksInReachAreReadAndEachOnce() {
        Fixture file = Fixture::plain();
        file.coordinate("lon", steps(0, 0.04, 640));
        file.coordinate("lat", steps(0, 0.04, 640));
        file.coordinate("time", {0, 1});
        file.eachComponent([](Fixture::Field& field) { field.storage = {{2, 64, 64}, true}; });
        file.write(*m_folder / "a.nc");
        const auto source = open();
        const std::uint64_t opening = source->bytesRead();
        constexpr std::uint64_t chunk = std::uint64_t{2} * 64 * 64 * sizeof(float);
        Scenario scenario = tracks({{1.2, 1.2}}, day);
        QCOMPARE(Drift(m_backend, source, scenario).census.tally().afloat.all, 1.0);
        QCOMPARE(source->bytesRead() - opening, 2 * chunk);
        scenario.radiusMetres = 4000e3;
        QVERIFY(Drift(m_backend, source, scenario).census.tally().particles > 0);
        QCOMPARE(source->bytesRead(), 200 * chunk);
    }

    void aFileThatVanishesOrRotsIsNamed() {
        for (int time = 0; time < 3; ++time) {
            Fixture file = withSpeed(0.1, {1.0 * time});
            file.eachComponent([](Fixture::Field& field) { field.storage = {{1, 5, 6}, true}; });
            file.write(*m_folder / fmt::format("t{}.nc", time));
        }
        const auto source = open();
        const std::string last = *m_folder / "t2.nc";
        const std::string bytes(std::istreambuf_iterator<char>(std::ifstream(last).rdbuf()), {});
        const auto stream =
            static_cast<std::streamoff>(bytes.rfind("\x78\x01")); // how zlib's begin
        std::fstream(last).seekp(stream + 4).write("rot", 3);
        VERIFY_REFUSED(Drift(m_backend, open(), tracks({{11, 41}}, 2 * day)),
                       "t2.nc has damaged data");
        std::filesystem::remove(last);
        VERIFY_REFUSED(Drift(m_backend, source, tracks({{11, 41}}, 2 * day)),
                       "t2.nc does not exist");
    }
};

QTEST_APPLESS_MAIN(EnsembleTest)
#include "EnsembleTest.moc"
