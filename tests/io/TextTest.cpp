// Seeds, regions and drifters as people save them, and shapes as GeoJSON.
#include "io/Drifters.h"
#include "io/Shapes.h"
#include "io/text/GeoJson.h"
#include "io/text/Table.h"
#include "model/Outline.h"
#include "support/Checks.h"
#include "support/Drift.h"
#include "support/Fixture.h"

#include <QStringConverter>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <random>

using namespace driftmap;

class TextTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

    std::vector<Shape> shapesIn(const QByteArray& text) const {
        return readShapes(m_folder.write("shapes", text.toStdString()));
    }
    DrifterFile driftersIn(const std::string& text) const {
        return readDrifters(m_folder.write("buoy.csv", text), Calendar());
    }

private slots:
    void seedsReadTheSame_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) {
            QTest::newRow(name) << text;
        };
        row("clean", "lon,lat\n-3.5,37.25\n4,-2\n");
        row("decimal commas", "lon;lat\r\n-3,5;37,25\r\n4;-2\r\n");
        row("quoted commas", "\"lon\",\"lat\"\n\"-3,5\",\"37,25\"\n4,-2");
        row("byte-order mark", "\xEF\xBB\xBFlon,lat\n-3.5,37.25\n4,-2\n");
        row("UTF-16", QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(
                          QStringView(u"lon\tlat\r\n-3.5\t37.25\r\n4\t-2\r\n")));
        row("latitude first",
            "Site,Latitude (°N),Longitude (°E)\n#1,37.25,-3.5\n\"B, \"\"2\"\"\",-2,4\n");
        row("title and units",
            "Lon, lat\n\nlon,lat,\ndegrees_east,degrees_north,\n\n-3.5,37.25,\n,,\n# "
            "checked\n4,-2,\n,,\n");
        row("no units", "lon,lat\n-,-\n-3.5,37.25\n4,-2\n");
        row("sep line", "sep=;\nLON;LAT\n-3.5;37.25\nLON;LAT\n4;-2\n");
        row("old Mac", "x,y\r-3.5,37.25\r4,-2\r");
        row("spaces", "# lon  lat\n  −3.5   37.25\n +4 -2\u00A0\n");
        row("minutes", "lat_deg,lon_deg\n37°15'N,3° 30′ W\n2 S,E4\n");
        row("GeoJSON", R"({"type":"MultiPoint","coordinates":[[-3.5,37.25,0],[4,-2]]})");
    }
    void seedsReadTheSame() {
        QFETCH(QByteArray, text);
        const std::vector<Shape> seeds = shapesIn(text);
        QCOMPARE(seeds.size(), 2);
        QCOMPARE(seeds[0].first(), (LonLat{-3.5, 37.25}));
        QCOMPARE(seeds[1].first(), (LonLat{4, -2}));
    }

    void degreesWestAreNegative() {
        QCOMPARE(shapesIn("Lon (°W),Lat (°S)\n88.5,25\n").front().first(), (LonLat{-88.5, -25}));
        QCOMPARE(shapesIn("lon,lat\ndegrees_west,degrees_north\n88.5,25\n").front().first(),
                 (LonLat{-88.5, 25}));
        VERIFY_REFUSED(shapesIn("Lon (°W),Lat\n-88.5,25\n"), "line 2");
    }

    void doubtfulSeedsAreRefusedByLine() {
        VERIFY_REFUSED(shapesIn("3.5,37\n"), "header such as lon,lat");
        VERIFY_REFUSED(shapesIn("lon,lat\n3,5,37,25\n"), "line 2: there are 4 values");
        VERIFY_REFUSED(shapesIn("lon,lat\n3,37\n\n4,\n"), "line 4: the position is missing");
        VERIFY_REFUSED(shapesIn("lon,lat\n3,37\n4,3x\n"), "line 3: the lat '3x'");
        VERIFY_REFUSED(shapesIn("lon,lat\n25,-120\n"), "swapped");
        for (const QByteArray failed : {"#DIV/0!", "#N/A", "#NAME?", "#WERT!", "#NV", "#####"}) {
            VERIFY_REFUSED(shapesIn("lon,lat\n3,37\n" + failed + ",38\n"), "line 3");
            VERIFY_REFUSED(shapesIn("lon,lat\n" + failed + ",38\n3,37\n"), "line 2");
        }
        VERIFY_REFUSED(shapesIn("lon,lat\n#REF!,#REF!\n3,37\n"), "line 2");
        QCOMPARE(shapesIn("lon,lat\n#4,38\n#####\n#TODO\n3,37\n").size(), 1);
        VERIFY_REFUSED(shapesIn("lon,lat\n3N,37E\n"), "line 2");
        VERIFY_REFUSED(shapesIn("lon,lat,Longitude\n1,2,3\n"), "could both be");
        VERIFY_REFUSED(shapesIn("x,y\n\"1,234\",5\n"), "thousands");
        VERIFY_REFUSED(shapesIn("lon,lat,name\n1,2,\"open\n3,4,b\n"), "line 2: a quotation mark");
        VERIFY_REFUSED(shapesIn("lon,lat\n"), "holds no points");
        VERIFY_REFUSED(shapesIn("{\"type\":\n}"), "line 2");
        VERIFY_REFUSED(
            shapesIn(
                R"({"type":"FeatureCollection","features":[{"type":"Feature","geometry":null}]})"),
            "feature 1 has no point");
        VERIFY_REFUSED(shapesIn("{\"a\":" + QByteArray(1'000'000, '[')), "nested too deeply");
    }

    void datesReadTheSame() {
        for (const auto& [first, second] : std::vector<std::pair<std::string, std::string>>{
                 {"2020-02-01T18:30:00Z", "2020-02-13T00:00:00Z"},
                 {"2020/02/01 18:30", "2020/2/13"},
                 {"01/02/2020 18:30", "13/02/2020 00:00"},
                 {"2/1/2020 6:30:00 PM", "2/13/2020 12:00:00 AM"},
                 {"01.02.2020 18:30", "13.02.2020"},
                 {"1-Feb-2020 18:30:00", "Thu, 13 February 2020"},
                 {"Feb 1, 2020 6:30 pm", "February 13, 2020"},
                 {"20200201T183000Z", "20200213"},
                 {"2020-02-01 20:30:00+02:00", "2020-02-13 00:00:00.000"}}) {
            const auto fixes =
                driftersIn(fmt::format("id;time;lon;lat\n7;{};1;2\n7;{};3;4\n", second, first))
                    .drifters.at(0)
                    .fixes;
            QCOMPARE(Calendar().format(fixes.at(0).time), "2020-02-01T18:30:00");
            QCOMPARE(Calendar().format(fixes.at(1).time), "2020-02-13T00:00:00");
            QCOMPARE(fixes[0].point, (LonLat{3, 4}));
        }
        QCOMPARE(
            Calendar().format(
                driftersIn("Date,Time,lon,lat\n2020-02-01,18:30,1,2\n").drifters[0].fixes[0].time),
            "2020-02-01T18:30:00");
        VERIFY_REFUSED(driftersIn("id,time,lon,lat\n7,01/02/2020,1,2\n7,02/02/2020,1,3\n"),
                       "line 2: '01/02/2020' could have the day or the month first");
        VERIFY_REFUSED(driftersIn("id,time,lon,lat\n7,01/02/20,1,2\n"), "line 2");
        VERIFY_REFUSED(driftersIn("id,time,lon,lat\n7,43862.77,1,2\n"), "is not a date");
    }

    void theGlobalDrifterProgramsCsvIsRead() {
        const DrifterFile file = driftersIn(
            "ID,time,latitude,longitude,ve\n,UTC,degrees_north,degrees_east,m/"
            "s\n007,2020-01-01T06:00:00Z,25.1,-88.2,NaN\n7,2020-01-01T06:00:00Z,20,-80,0\n007,2020-"
            "01-01T12:00:00Z,NaN,NaN,NaN\n007,2020-01-01T18:00:00Z,25.2,-88.3,0.1\n");
        QCOMPARE(file.drifters.size(), 2);
        QCOMPARE(file.drifters[0].id, "007");
        QCOMPARE(file.drifters[0].path(), (Path{{-88.2, 25.1}, {-88.3, 25.2}}));
        VERIFY_MENTIONS(file.notes.at(0), "1 row");
        VERIFY_REFUSED(driftersIn("time,lon,lat\n2020-01-01,1,2\n2020-01-01,1,3\n"),
                       "line 3: drifter 'buoy' is in two places");
        VERIFY_REFUSED(
            driftersIn("id,time,lon,lat\n3.00234E+14,2020-01-01,1,2\n3.00234E+14,2020-01-02,1,2\n"),
            "rounded by a spreadsheet");
    }

    void aRealLoggersFileIsOneDrifter() {
        REQUIRE_SAMPLES();
        const DrifterFile file =
            readDrifters(sample("data/hycom-drifter/ADRIFT_067_GPS.csv"), Calendar());
        QCOMPARE(file.drifters.size(), 1);
        QCOMPARE(file.drifters[0].id, "ADRIFT_067");
        QCOMPARE(file.drifters[0].fixes.front().point, (LonLat{-123.38532, 37.80183}));
    }

    void everyLayoutOfCfTrajectoriesIsRead() {
        using At = const Fixture::Indices&;
        for (const std::string layout : {"shared times", "own times", "contiguous", "indexed"}) {
            const bool isRagged = layout == "contiguous" || layout == "indexed";
            const auto place = [=](At at) {
                const int obs = at.at("obs");
                if (!isRagged)
                    return std::pair(at.contains("traj") ? at.at("traj") : 0, obs);
                return layout == "indexed" ? std::pair(obs % 2, obs / 2)
                                           : std::pair(obs / 3, obs % 3);
            };
            const std::vector<std::string> both = isRagged
                                                      ? std::vector<std::string>{"obs"}
                                                      : std::vector<std::string>{"traj", "obs"};
            Fixture file;
            file.dimensions = {{"traj", 2}, {"obs", isRagged ? 6 : 3}};
            file.fields = {{"id",
                            {"traj"},
                            {{"cf_role", "trajectory_id"}},
                            [](At at) { return 300234063545340 + at.at("traj"); }},
                           {"lon",
                            both,
                            {},
                            [=](At at) {
                                return place(at) == std::pair(1, 0)
                                           ? NAN
                                           : 10.0 * place(at).first + place(at).second;
                            }},
                           {"lat", both, {}, [](At) { return 5; }},
                           {"time",
                            layout == "shared times" ? std::vector<std::string>{"obs"} : both,
                            {{"units", "hours since 1970-01-01"}},
                            [=](At at) { return place(at).second; }}};
            if (layout == "contiguous")
                file.fields.push_back(
                    {"rowsize", {"traj"}, {{"sample_dimension", "obs"}}, [](At) { return 3; }});
            if (layout == "indexed")
                file.fields.push_back(
                    {"which", {"obs"}, {{"instance_dimension", "traj"}}, [=](At at) {
                         return place(at).first;
                     }});
            const auto drifters =
                readDrifters(file.write(m_folder / "tracks.nc"), Calendar()).drifters;
            QCOMPARE(drifters.size(), 2);
            QCOMPARE(drifters[1].id, "300234063545341");
            QCOMPARE(drifters[1].path(), (Path{{11, 5}, {12, 5}}));
            QCOMPARE(drifters[1].fixes.back().time, 2 * hour);
        }
    }

    void aNameStaysTextInASpreadsheet() {
        QCOMPARE(csvText("Baía"), "Baía");
        QCOMPARE(csvText("=SUM(A1)"), "\"'=SUM(A1)\"");
        QCOMPARE(csvText(" @a"), "\"' @a\"");
        QCOMPARE(csvText("a;=1,\"b\""), "\"a;=1,\"\"b\"\"\"");
    }

    void aCrossedOutlineIsFilledEvenOdd() {
        const SlicedShape bow({Shape::Kind::Polygon, {{{0, 0}, {4, 3}, {4, 0}, {0, 3}}}}, true);
        QVERIFY(bow.contains({0.5, 1.5}) && bow.contains({3.5, 1}) && bow.contains({0.5, 2.5}));
        QVERIFY(!bow.contains({2, 0.5}) && !bow.contains({2, 2.5}));
        const SlicedShape cap({Shape::Kind::Polygon, {{{0, 80}, {120, 80}, {-120, 80}}}}, false);
        QVERIFY(cap.contains({-50, 85}) && !cap.contains({-50, 75}));
    }

    void contoursAreSplitAtTheDateLineAndKeepTheirCells() {
        std::mt19937 random(8);
        for (const Grid& grid : {Grid{Axis(steps(170.25, 1, 20)), Axis(steps(-5, 1, 12))},
                                 Grid{Axis(steps(-180, 15, 24), true), Axis(steps(-50, 10, 11))},
                                 Grid{Axis(steps(7.5, 15, 24), true), Axis(steps(-50, 10, 11))}}) {
            for (int round = 0; round < 20; ++round) {
                ShareMap map{grid.whole(), std::vector<float>(grid.nodeCount())};
                std::ranges::generate(map.shares, [&] {
                    return random() % 4 < round % 4 + 1U ? 1 + random() % 99 : 0;
                });
                for (const Contour& contour : contoursOf(map, grid)) {
                    const Shape written = shapesOf(polygonGeometry(contour.rings, false)).at(0);
                    double area = 0;
                    for (const Path& ring : written.parts) {
                        for (std::size_t index = 0; index < ring.size(); ++index) {
                            QVERIFY(std::abs(ring[index].lon) <= 180);
                            area += (ring[(index + ring.size() - 1) % ring.size()].lon -
                                     ring[index].lon) *
                                    std::sin(ring[index].lat * radiansPerDegree);
                        }
                    }
                    // Which holds only if outer rings go anticlockwise, and holes clockwise.
                    COMPARE_WITHIN(area * metresPerDegree * earthRadiusMetres / 1e6 /
                                       contour.areaKm2,
                                   1, 1e-6);
                }
            }
        }
        QCOMPARE(toText(lineGeometry({{179, 0}, {183, 4}}, false)["coordinates"]),
                 "[[[179.0,0.0],[180.0,1.0]],[[-180.0,1.0],[-177.0,4.0]]]");
    }
};

QTEST_GUILESS_MAIN(TextTest)
#include "TextTest.moc"
