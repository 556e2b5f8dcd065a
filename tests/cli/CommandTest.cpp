// The program as scripts call it.
#include "io/netcdf/InputFile.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Commands.h"
#include "support/Drift.h"
#include "support/Models.h"
#include "support/Pixels.h"

#include <sys/resource.h>

#include <csignal>
#include <numeric>

using namespace driftmap;

class CommandTest : public QObject, Commands {
    Q_OBJECT

private slots:
    void initTestCase_data() { addBackendRows(false); }

    void init() {
        const auto backend = backendOfRow();
        m_backendName = backend ? backend->name().data() : "";
        m_folder.emplace();
        Fixture file = Fixture::plain();
        file["u"].value = [](const Fixture::Indices& at) { return at.at("lon") == 4 ? NAN : 0.5; };
        file.write(*m_folder / "sea.nc");
    }

    void demoInfoAndRunWorkTogether() {
        QCOMPARE(call("demo -o demo.nc --size 300x200 --members 4 --steps 9").status, 0);
        const QJsonObject info = call("info demo.nc --json").json();
        QCOMPARE(info["members"], 4);
        QCOMPARE(info["times"], 9);
        QCOMPARE(info["levels"], 1);
        QCOMPARE(info["u"], "u");
        VERIFY_MENTIONS(info["assumptions"][0].toString(), "synthetic");

        const Outcome run = call("run demo.nc --seed -45,28 --seed 310,30 --radius 150km "
                                 "--particles 500 --members 0-1,3 --coast beach --diffusivity 500 "
                                 "--output-every 36h --json -o maps.nc --positions ends.csv");
        QCOMPARE(run.error, "");
        const QJsonObject summary = run.json();
        QCOMPARE(summary["backend"], m_backendName);
        QCOMPARE(summary["members"], 3);
        QCOMPARE(summary["particles"], 3000);
        QCOMPARE(summary["diffusivity"], 500);
        QVERIFY(summary["beached"].toDouble() > 0 && summary["particle_steps"].toDouble() > 3000);
        QVERIFY(summary["bytes_read"].toDouble() > 0 && summary["seconds"]["total"].toDouble() > 0);
        QCOMPARE(variable("maps.nc", "time"), (std::vector<double>{0, 129600, 259200, 345600}));

        const auto probability = variable("maps.nc", "probability");
        const auto beached = variable("maps.nc", "beached");
        QCOMPARE(probability.size(), 4 * 300 * 200);
        COMPARE_WITHIN(std::accumulate(probability.begin(), probability.begin() + 60'000, 0.0), 1,
                       1e-6);
        COMPARE_WITHIN(std::accumulate(probability.end() - 60'000, probability.end(), 0.0),
                       summary["afloat"].toDouble(), 1e-6);
        COMPARE_WITHIN(std::accumulate(beached.begin(), beached.end(), 0.0),
                       summary["beached"].toDouble(), 1e-6);
        const std::string scenario =
            InputFile(*m_folder / "maps.nc").header().attributes.text("scenario");
        QCOMPARE(QJsonDocument::fromJson(scenario.c_str())["members"], "0-1,3");

        const QByteArrayList rows = contentsOf("ends.csv").trimmed().split('\n');
        QCOMPARE(rows.size(), 3001);
        QCOMPARE(rows.front(), "seed,member,lon,lat,status");
        QVERIFY(rows.back().startsWith("1,3,-"));
        QCOMPARE(contentsOf("ends.csv").count("beached"),
                 std::lround(3000 * summary["beached"].toDouble()));
    }

    void theOutputIntervalChangesNoTrack() {
        const QString run = "run sea.nc --seed 11,41 --particles 200 --duration 41h ";
        QCOMPARE(call(run + "--positions a.csv --threads 1").status, 0);
        QCOMPARE(call(run + "--positions b.csv -o maps.nc --maps probability --output-every 50min")
                     .status,
                 0);
        QCOMPARE(contentsOf("a.csv"), contentsOf("b.csv"));
        QVERIFY(variable("maps.nc", "beached").empty());
    }

    void aBackwardRunStartsAtTheSeed() {
        QCOMPARE(
            call(
                "run sea.nc --seed 12,42 --radius 0 --backward --start 2000-01-02T12:00 -o maps.nc")
                .status,
            0);
        QCOMPARE(variable("maps.nc", "time"), (std::vector<double>{0, -43200, -129600}));
        QCOMPARE(variable("maps.nc", "probability")[2 * 6 + 2], 1.0);
    }

    void aFigureNeedsNoDisplay() {
        const Outcome run = call("run sea.nc --seed 11,41 --figure map.png --figure-size 900x700");
        QCOMPARE(run.error, "");
        VERIFY_MENTIONS(run.out, "currents only; no wind");
        const QImage image(asQString(*m_folder / "map.png"));
        QCOMPARE(image.size(), QSize(900, 700));
        QVERIFY(probabilityPixels(image,
                                  FigureLayout(image.size(), Picture().ratioFor(image.size())).map)
                    .size() > 1000);
    }

    void badInputLeavesOneMessageAndNoFile_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* line, const char* words) {
            QTest::newRow(line) << line << words;
        };
        row("absent.nc --seed 11,41", "absent.nc does not exist");
        row("sea.nc", "--seed");
        row("sea.nc --seed 14.2,42", "nearest water is 66.1 km away: move the seed to 15,42");
        row("sea.nc --seed 41,11", "is outside sea.nc");
        row("sea.nc --seed 11", "--seed: '11'");
        row("sea.nc --seed 11,41 --start 1999-12-31", "outside the record");
        row("sea.nc --seed 11,41 --start yesterday", "--start");
        row("sea.nc --seed 11,41 --duration 3d", "2d or less");
        row("sea.nc --seed 11,41 --duration 3", "--duration");
        row("sea.nc --seed 11,41 --start 2000-01-01 --backward", "nothing comes before");
        row("sea.nc --seed 11,41 --radius 5", "--radius");
        row("sea.nc --seed 11,41 --particles 0", "--particles");
        row("sea.nc --seed 11,41 --seed 12,41 --particles 1e9", "too many");
        row("sea.nc --seed 11,41 --dt 1s", "lost in rounding");
        row("sea.nc --seed 11,41 --output-every 0.1s", "limit");
        row("sea.nc --seed 11,41 --diffusivity -1", "diffusivity");
        row("sea.nc --seed 11,41 --coast bounce", "slide or beach");
        row("sea.nc --seed 11,41 --members 1", "no member 1");
        row("sea.nc --seed 11,41 --level 5", "no levels");
        row("sea.nc --seed 11,41 --maps all", "--maps");
        row("sea.nc --seed 11,41 --backend tpu", "--backend");
        row("sea.nc --seed 11,41 --figure a.png --figure-size 9x9", "--figure-size");
        row("sea.nc --seed 11,41 --fast", "--fast");
        row("sea.nc --seed 11,41 --positions ./sea.nc", "one of the inputs");
        row("sea.nc --seed 11,41 --positions out.nc", "two outputs");
        row("sea.nc --seed 11,41 --positions no/such.csv", "folder does not exist");
        row("sea.nc --seed 11,41 --positions .", "folder or a device");
    }
    void badInputLeavesOneMessageAndNoFile() {
        QFETCH(QString, line);
        QFETCH(QString, words);
        const Outcome run = call("run " + line + " --json -o out.nc");
        VERIFY_MENTIONS(run.error, words);
        QCOMPARE(run.error.count('\n'), 1);
        QCOMPARE(run.status, 2);
        QCOMPARE(run.out, "");
        QCOMPARE(filesPresent(), QStringList{"sea.nc"});
    }

    void ctrlCLeavesNoPartialFileAndKeepsTheOldOne() {
        QCOMPARE(call("run sea.nc --seed 11,41 --particles 10 -o maps.nc").status, 0);
        const QByteArray before = contentsOf("maps.nc");
        QProcess process;
        start(process, "run sea.nc --seed 11,41 --dt 10s --particles " +
                           QString(m_backendName == "cuda" ? "5e7" : "3e5") +
                           " -o maps.nc --positions ends.csv");
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead());
        VERIFY_MENTIONS(QString(process.readAll()), "Drifting: ");
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 1);
        QCOMPARE(filesPresent(), (QStringList{"maps.nc", "sea.nc"}));
        QCOMPARE(contentsOf("maps.nc"), before);
    }

    void mapsAndPositionsAreOnTheDatasOwnGrid() {
        ModelRun run;
        run.position = turnedGrid({5, 60}, 30);
        run.flow = [](FlowPoint) { return velocity(1e-4, 0); };
        writeAll(run.as(Model::Roms), *m_folder / "roms");
        const LonLat seed = run.position(7, 5);
        QCOMPARE(call(QString("run roms --seed %1,%2 --radius 1km --diffusivity 0 -o maps.nc")
                          .arg(seed.lon)
                          .arg(seed.lat))
                     .status,
                 0);
        const auto probability = variable("maps.nc", "probability");
        const auto cell =
            static_cast<std::size_t>(std::ranges::find(probability, 1.0) - probability.begin());
        COMPARE_WITHIN(
            greatCircleMetres(
                {variable("maps.nc", "lon").at(cell), variable("maps.nc", "lat").at(cell)}, seed),
            0, 1);

        Fixture plane = Fixture::plain();
        plane.coordinate("lon", steps(0, 100, 6), "km");
        plane.coordinate("lat", steps(0, 100, 5), "km");
        plane.write(*m_folder / "plane.nc");
        QCOMPARE(call("run plane.nc --seed 100000,100000 --radius 0 --particles 1 --diffusivity 0 "
                      "-o maps.nc --positions ends.csv")
                     .status,
                 0);
        QVERIFY(contentsOf("ends.csv").startsWith("seed,member,x,y,status\n0,0,186"));
        QCOMPARE(variable("maps.nc", "x"), steps(0, 1e5, 6));
    }

    void aFullDiskGivesAMessageAndNoFile() {
        for (const char* output : {"-o maps.nc", "--positions ends.csv", "--figure map.png"}) {
            const rlimit tight{6000, 6000};
            QProcess process;
            process.setChildProcessModifier([tight] { setrlimit(RLIMIT_FSIZE, &tight); });
            start(process, QString("run sea.nc --seed 11,41 --particles 1000 ") + output);
            QVERIFY(process.waitForFinished());
            VERIFY_MENTIONS(QString(process.readAllStandardError()), "could not be written");
            QCOMPARE(process.exitStatus(), QProcess::NormalExit);
            QCOMPARE(process.exitCode(), 1);
            QCOMPARE(filesPresent(), QStringList{"sea.nc"});
        }
    }

    void aMissingBackEndIsAnErrorButAutoWorks() {
        qputenv("CUDA_VISIBLE_DEVICES", "");
        const Outcome named = call("run sea.nc --seed 11,41 --backend cuda");
        const Outcome automatic = call("run sea.nc --seed 11,41 --backend auto --json");
        qunsetenv("CUDA_VISIBLE_DEVICES");
        QCOMPARE(named.status, 2);
        VERIFY_MENTIONS(named.error, "--backend cpu");
        QCOMPARE(automatic.json()["backend"], "cpu");
    }
};

QTEST_GUILESS_MAIN(CommandTest)
#include "CommandTest.moc"
