// What `cmake --install` copies, tried in another place than it was installed to.
#include "support/Checks.h"
#include "support/Fixture.h"

#include <QImage>
#include <QProcess>
#include <QRegularExpression>

using namespace driftmap;

class InstallTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

    QString shell(const QString& script) const {
        QProcess bash;
        bash.setWorkingDirectory(asQString(m_folder.path()));
        bash.setProcessChannelMode(QProcess::MergedChannels);
        bash.start("bash", {"-ec", "PATH=$PWD/moved/bin:$PATH; " + script});
        bash.waitForFinished(120'000);
        return (bash.exitCode() == 0 ? "" : "FAILED: ") + bash.readAll();
    }

    QString completionOf(const QString& typed) const {
        return shell(QString(R"(. moved/share/bash-completion/completions/driftmap
            COMP_WORDS=(driftmap %1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _driftmap driftmap "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")")
                         .arg(typed));
    }

private slots:
    void initTestCase() {
        const QString build = QCoreApplication::applicationDirPath() + "/..";
        QCOMPARE(shell("cmake --install '" + build + "' --prefix first >log; mv first moved"), "");
    }

    void theProgramWorksWhereverItIsPut() {
        QCOMPARE(shell("driftmap demo -o demo.nc --size 60x40 --members 2 --steps 3 >log\n"
                       "driftmap run demo.nc --seed -48,29 --particles 99 --figure map.png >log"),
                 "");
        QCOMPARE(QImage(asQString(m_folder / "map.png")).size(), QSize(1600, 1200));
    }

    void itStartsWithoutCudaOrMpi() {
        const QString libraries = shell("ldd moved/bin/driftmap");
        VERIFY_MENTIONS(libraries, "libnetcdf");
        QVERIFY2(!libraries.contains(QRegularExpression("libcu(da|fft|sparse)|libmpi")),
                 qPrintable(libraries));
    }

    void theVersionNamesTheBackEnds() {
        const QString version = shell("CUDA_VISIBLE_DEVICES= driftmap --version");
        QVERIFY2(version.contains(
                     QRegularExpression("^Driftmap .*\ncpu: CPU, .*\ncuda: not available: .+\n")),
                 qPrintable(version));
        VERIFY_MENTIONS(version, DRIFTMAP_MPI != 0 ? "mpi: available" : "mpi: not available");
    }

    void theManPageHasEveryCommandsOptions() {
        const QString page = shell("zcat moved/share/man/man1/driftmap.1.gz");
        VERIFY_MENTIONS(page, ".SS connectivity");
        VERIFY_MENTIONS(page, "\\fB\\-\\-seed LON,LAT\\fR\n\\&A release point");
        VERIFY_MENTIONS(page, "\\fB\\-\\-stranding FILE.geojson|csv\\fR\n\\&Write the share");
    }

    void bashCompletesCommandsOptionsAndChoices() {
        QCOMPARE(completionOf("s"), "skill simulate");
        QCOMPARE(completionOf("run sea.nc --see"), "--seed --seeds");
        QCOMPARE(completionOf("run --out"), "--output --output-every");
        QCOMPARE(completionOf("ftle --backend c"), "cuda cpu");
        QCOMPARE(completionOf("simulate j"), "jet");
        QCOMPARE(completionOf("run se"), ""); // which leaves it to the names of files
    }
};

QTEST_GUILESS_MAIN(InstallTest)
#include "InstallTest.moc"
