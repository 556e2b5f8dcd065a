// Depth, lines, booms and the laboratory on the command line.
#include "model/Experiment.h"
#include "support/Backends.h"
#include "support/Basin.h"
#include "support/Commands.h"
#include "support/Pixels.h"

#include <QJsonArray>

#include <numeric>

using namespace driftmap;

class DepthCommandTest : public QObject, Commands {
    Q_OBJECT

    void writeBasin() const {
        Basin basin;
        basin.floor = [](double x, double) { return 112.5 - x / 1000; };
        basin.flow = [](WaterPoint) { return std::array{0.1, 0.0, -2e-4}; };
        basin.as(Basin::Kind::Roms).write(*m_folder / "sea.nc");
    }

private slots:
    void initTestCase_data() { addBackendRows(false); }

    void init() {
        m_folder.emplace();
        if (const auto backend = backendOfRow())
            m_backendName = QString::fromUtf8(backend->name().data());
    }

    void aRunInThreeDimensions() {
        writeBasin();
        QCOMPARE(call("info sea.nc --json").json()["w"], "w");
        const QString run = "run sea.nc --seed 5000,9000 --3d --level 10 --rise-speed -8.64m/d "
                            "--particles 3 --radius 0 --diffusivity 0 ";
        QCOMPARE(call(run + "--positions end.csv --tracks tracks.nc --depths 30,70 -o maps.nc "
                            "--save deep.driftmap --view 3d --orbit -30,40 "
                            "--section 0,9000/40000,9000 --section-csv bins.csv --section-plot "
                            "section.png --figure space.png --figure-size 900x600")
                     .status,
                 0);
        const QList<QByteArray> rows = contentsOf("end.csv").split('\n');
        QCOMPARE(rows[0], "seed,member,x,y,status,depth");
        COMPARE_WITHIN(rows[1].split(',')[5].toDouble(), 61.84, 1e-3);
        COMPARE_WITHIN(variable("tracks.nc", "depth")[1], 35.92, 1e-3);
        const std::vector<double> exposure = variable("maps.nc", "exposure");
        COMPARE_WITHIN(std::accumulate(exposure.begin(), exposure.end(), 0.0),
                       48 - 20 / 3e-4 / 3600, 0.01);
        QVERIFY(contentsOf("bins.csv").contains(",1,0.1\n"));
        const QImage figure(asQString(*m_folder / "space.png"));
        keepPicture(figure, "cli-space");

        QCOMPARE(
            call("run deep.driftmap --positions again.csv --figure again.png --figure-size 900x600")
                .status,
            0);
        QCOMPARE(contentsOf("again.csv"), contentsOf("end.csv"));
        QCOMPARE(QImage(asQString(*m_folder / "again.png")), figure);
        QCOMPARE(call("run deep.driftmap --figure space.pdf").status, 0);
    }

    void linesFromOptionsAndFiles() {
        writeBasin();
        m_folder->write("pins.csv", "x,y\n20000,9000\n20000,9400\n");
        const Outcome outcome = call("run sea.nc --ring 5000,9000,2km --line 2000,2000/2000,6000 "
                                     "--boom pins.csv --boom-length 500m --leak-speed 5cm/s "
                                     "--lines-geojson lines.geojson --output-every 1d --lines-csv "
                                     "lines.csv --lines-plot lines.png --figure map.png --json");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.error));
        const QJsonArray lines = outcome.json()["material_lines"].toArray();
        COMPARE_WITHIN(lines[0]["length_km"].toDouble(), 4, 1e-3);
        COMPARE_WITHIN(lines[1]["area_km2"].toDouble(), 4 * std::numbers::pi, 0.03);
        QCOMPARE(outcome.json()["booms"][0]["leaking"], 1);
        QCOMPARE(QJsonDocument::fromJson(contentsOf("lines.geojson"))["features"].toArray().size(),
                 3 * 4);
        QCOMPARE(contentsOf("lines.csv").count('\n'), 1 + 97 * 3);
        QVERIFY(contentsOf("lines.csv-metadata.json").contains("leak_speed"));
        keepPicture(QImage(asQString(*m_folder / "lines.png")), "cli-lines");
    }

    void aSimulatedEnsembleOpensEverywhere() {
        const QString simulate =
            "simulate jet --size 32x16x16 --hbar 0.1 --steps 60 --backend " + m_backendName;
        QCOMPARE(call(simulate + " --members 3 -o jet.nc --json").json()["members"], 3);
        QCOMPARE(call(simulate + " -o one.nc --figure jet.png --figure-size 500x300").status, 0);
        const std::vector<double> all = variable("jet.nc", "u");
        const std::vector<double> one = variable("one.nc", "u");
        QCOMPARE(one.size(), 61 * 32 * 16 * 16);
        QVERIFY(std::equal(one.begin(), one.end(), all.begin()) &&
                !std::equal(one.begin(), one.end(), all.end() - std::ssize(one)));
        const QJsonObject info = call("info jet.nc --json").json();
        QVERIFY(info["members"] == 3 && info["times"] == 61 && info["levels"] == 16 &&
                info["grid"].toString().contains("staggered"));

        // In the nozzle's middle, a particle goes at the speed on the edge that it is on.
        QCOMPARE(call("run jet.nc --seed 0.5625,1 --level 1 --3d --radius 0 --particles 1 "
                      "--members 0 --duration 0.01s --positions end.csv")
                     .status,
                 0);
        COMPARE_WITHIN((contentsOf("end.csv").split('\n')[1].split(',')[2].toDouble() - 0.5625) /
                           0.01,
                       one[(8 * 16 + 8) * 32 + 4], 0.02);
        m_folder->write(
            "regions.geojson",
            R"({"type":"Polygon","coordinates":[[[0.5,0.8],[1,0.8],[1,1.2],[0.5,1.2],[0.5,0.8]]]})");
        m_folder->write("drifter.csv",
                        "id,time,x,y\na,1970-01-01T00:00:00,0.5,1\na,1970-01-01T00:00:01,1.3,1\n");
        for (const char* line :
             {"ftle jet.nc --level 1 -o ftle.nc",
              "connectivity jet.nc --level 1 --3d --regions regions.geojson --particles 50 -o "
              "links.csv",
              "skill jet.nc --level 1 --drifters drifter.csv",
              "run jet.nc --level 1 --seed 0.5,1 --method transfer -o transfer.nc"}) {
            const Outcome outcome = call(line);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.error));
        }
    }

    void savedStepsAreEven() {
        QCOMPARE(savedSteps(100, {}).size(), 51);
        QCOMPARE(savedSteps(0, {}), std::vector{0});
        QCOMPARE(savedSteps(101, {}).size(), 102);
        QCOMPARE(savedSteps(6, 3), (std::vector{0, 3, 6}));
    }

    void badInputLeavesNothing() {
        writeBasin();
        for (const auto& [line, cause] :
             {std::pair("run sea.nc --seed 35000,9000 --3d --level 100 -o a.nc",
                        "below the sea floor"),
              {"run sea.nc --seed 5000,9000 --rise-speed 1mm/s -o a.nc", "--3d"},
              {"run sea.nc --seed 5000,9000 --3d --method transfer -o a.nc", "one level"},
              {"run sea.nc --seed 5000,9000 --3d --depths 5 -o a.nc", "range of depths"},
              {"run sea.nc --boom 5000,5000/5000,6000 --boom-length 900m --lines-csv a.csv",
               "longer than the gap"},
              {"run sea.nc --line 5000,5000/5000,5000 --lines-csv a.csv", "no length"},
              {"run sea.nc --line 1,2,3,4 --lines-csv a.csv", "neither a file nor a line"},
              {"run sea.nc --section 0,0/90000,0 --section-plot a.png", "outside"},
              {"run sea.nc --seed 5000,9000 --lines-csv a.csv", "no lines"},
              {"simulate rings -o a.nc --size 1024x1024x1024 --memory 8G", "GB of memory"},
              {"simulate rings -o a.nc --size 4000x64x64", "1024"},
              {"simulate jet -o a.nc --size 16x8x8", "can carry"},
              {"simulate rings -o a.nc --jet-speed 2", "not a setting"},
              {"simulate smoke -o a.nc", "rings, jet or obstacle"}}) {
            const Outcome outcome = call(line);
            QCOMPARE(outcome.status, 2);
            VERIFY_MENTIONS(outcome.error, cause);
            QCOMPARE(filesPresent(), QStringList{"sea.nc"});
        }
    }
};

QTEST_GUILESS_MAIN(DepthCommandTest)
#include "DepthCommandTest.moc"
