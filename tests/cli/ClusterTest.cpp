// The commands under mpirun, on one machine.
#include "support/Commands.h"

#include <QStandardPaths>

#include <csignal>

using namespace driftmap;

class ClusterTest : public QObject, Commands {
    Q_OBJECT

    void useRanks(int count) {
        m_launcher =
            QProcess::splitCommand("mpirun --allow-run-as-root --oversubscribe --bind-to none -n " +
                                   QString::number(count));
    }

    /// Takes away the files that a command wrote, and gives them with its summary.
    QMap<QString, QByteArray> outputsOf(const QString& line, int ranks) {
        const QStringList before = filesPresent();
        const Outcome outcome = call(line + " --json");
        QJsonObject summary = outcome.json();
        const bool isSound = outcome.status == 0 && summary.take("ranks").toInt() == ranks;
        for (const char* varying : {"seconds", "bytes_read"})
            summary.remove(varying);
        QMap<QString, QByteArray> files{{"summary", isSound
                                                        ? QJsonDocument(summary).toJson()
                                                        : (outcome.out + outcome.error).toUtf8()}};
        for (const QString& name : filesPresent()) {
            if (before.contains(name))
                continue;
            files[name] = contentsOf(name.toStdString());
            std::filesystem::remove(*m_folder / name.toStdString());
        }
        return files;
    }

    /// Rank 1 works in a folder whose sea.nc is this file.
    Outcome callWithOther(const Fixture& other, const QString& line) {
        other.write(*m_folder / "other/sea.nc");
        useRanks(1);
        m_launcher << program() << QProcess::splitCommand(line + " : -n 1 -wdir other");
        return call(line);
    }

private slots:
    void initTestCase() {
        if (DRIFTMAP_MPI == 0 || QStandardPaths::findExecutable("mpirun").isEmpty())
            QSKIP("Open MPI is not installed, or was not at the build");
        m_backendName = "cpu";
    }

    void init() {
        m_folder.emplace();
        m_launcher.clear();
        QCOMPARE(call("demo -o demo.nc --size 120x90 --members 4 --steps 13").status, 0);
    }

    void outputsAreThoseOfOneProcess_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<int>("files");
        QTest::addColumn<int>("mostRanks");
        const QString run = "run demo.nc --seed -48,29 --seed -52.5,29.5 ";
        QTest::newRow("every output")
            << run +
                   "--radius 250km --particles 500 --coast beach --diffusivity 800 --release-over "
                   "1d --smooth 20km -o maps.nc --tracks tracks.nc --positions ends.csv --contours "
                   "c.geojson --centres t.geojson --stranding s.csv --probe -48,30 --probe-csv "
                   "p.csv --ring -50,30,30km --layers trails --figure map.png --figure-size 500x400"
            << 10 << 3;
        QTest::newRow("mixed") << run + "--mix 1d --particles 301 -o maps.nc --positions ends.csv"
                               << 2 << 3;
        QTest::newRow("lagged")
            << run + "--members 2 --lagged 2,1d --backward --particles 99 -o maps.nc" << 1 << 3;
        QTest::newRow("too few particles")
            << run + "--members mean --particles 2 --tracks tracks.nc" << 1 << 2;
        QTest::newRow("transfer")
            << run + "--method transfer --particles 2 --duration 100h -o maps.nc" << 1 << 3;
        QTest::newRow("3D")
            << "run wake.nc --seed 1.6,1 --level 1 --radius 0.3m --3d --vertical-diffusivity 0.01 "
               "--particles 99 -o maps.nc --positions ends.csv"
            << 2 << 3;
        QTest::newRow("ftle") << "ftle demo.nc --members 0,3 -o ftle.nc" << 1 << 3;
        QTest::newRow("connectivity")
            << "connectivity demo.nc --regions regions.geojson --particles 400 -o links.csv" << 2
            << 3;
    }

    void outputsAreThoseOfOneProcess() {
        QFETCH(QString, line);
        QFETCH(int, files);
        QFETCH(int, mostRanks);
        QVERIFY(QFile::copy(QFINDTESTDATA("../../docs/examples/regions.geojson"),
                            asQString(*m_folder / "regions.geojson")));
        if (line.contains("wake.nc"))
            QCOMPARE(
                call("simulate obstacle -o wake.nc --size 32x16x16 --members 2 --steps 12").status,
                0);
        const auto alone = outputsOf(line, 1);
        QVERIFY2(alone.size() == files + 1, alone["summary"]);
        for (const int ranks : {1, 2, 3}) {
            useRanks(ranks);
            const auto shared = outputsOf(line, std::min(ranks, mostRanks));
            QCOMPARE(shared["summary"], alone["summary"]);
            QCOMPARE(shared.keys(), alone.keys());
            for (const QString& name : alone.keys())
                QVERIFY2(shared[name] == alone[name], qPrintable(name));
        }
    }

    void badInputIsReportedOnce() {
        useRanks(3);
        for (const char* fault : {"--seed 0,0", "--seed -48,29 --dt soon"}) {
            const Outcome run = call(QString("run demo.nc -o maps.nc ") + fault);
            QCOMPARE(run.status, 2);
            QCOMPARE(run.error.count("driftmap: "), 1);
            QCOMPARE(filesPresent(), QStringList{"demo.nc"});
        }
    }

    void aFailedRankEndsTheJob() {
        Fixture sea = Fixture::plain();
        sea.write(*m_folder / "sea.nc");
        sea["u"].value = [](const Fixture::Indices& at) { return at.at("time") == 2 ? NAN : 0.5; };
        const Outcome run = callWithOther(
            sea, "run sea.nc --seed 12,42 -o maps.nc --positions ends.csv --backend cpu");
        QCOMPARE(run.status, 2);
        VERIFY_MENTIONS(run.error, "driftmap: rank 1: Member 0 of sea.nc has only missing values");
        QCOMPARE(run.error.count("driftmap: "), 1);
        QCOMPARE(filesPresent(), (QStringList{"demo.nc", "other", "sea.nc"}));
    }

    void ranksMustSeeTheSameData() {
        Fixture sea = Fixture::plain();
        sea.write(*m_folder / "sea.nc");
        sea.coordinate("time", {0, 1, 3});
        const Outcome run =
            callWithOther(sea, "run sea.nc --seed 12,42 --duration 1d --backend cpu");
        QCOMPARE(run.status, 2);
        VERIFY_MENTIONS(run.error, "do not all find the same files");
    }

    void aKilledRankLeavesNoFile() {
        useRanks(2);
        m_launcher << "sh"
                   << "-c"
                   << R"([ $OMPI_COMM_WORLD_RANK = 0 ] || echo $$ >&2; exec "$0" "$@")";
        QProcess job;
        start(job, "run demo.nc --seed -48,29 --particles 200000 --dt 5s -o maps.nc");
        QTRY_COMPARE_WITH_TIMEOUT(filesPresent().size(), 2, 30'000);
        const int other = job.readAllStandardError().split('\n').front().toInt();
        QVERIFY(other > 1 && kill(other, SIGKILL) == 0);
        QVERIFY(job.waitForFinished() && job.exitCode() != 0);
        QCOMPARE(filesPresent(), QStringList{"demo.nc"});
    }

    void ranksWithOtherArgumentsWorkAlone() {
        const QString run = "run demo.nc --seed -48,29 --particles 50 --backend cpu ";
        QCOMPARE(call(run + "--members 1 --positions alone.csv").status, 0);
        useRanks(1);
        m_launcher << program()
                   << QProcess::splitCommand(run + "--members 0 --positions 0.csv : -n 1");
        QCOMPARE(call(run + "--members 1 --positions 1.csv").status, 0);
        QCOMPARE(contentsOf("1.csv"), contentsOf("alone.csv"));
        QCOMPARE(contentsOf("0.csv").count('\n'), 51);
    }
};

QTEST_GUILESS_MAIN(ClusterTest)
#include "ClusterTest.moc"
