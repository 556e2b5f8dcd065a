// Depth, lines, booms and the laboratory in the window.
#include "io/CommandLine.h"
#include "io/Dataset.h"
#include "io/Project.h"
#include "render/SeaSpace.h"
#include "support/Basin.h"
#include "support/Commands.h"
#include "ui/Driver.h"
#include "ui/LabWindow.h"

#include <QCheckBox>
#include <QComboBox>
#include <QJsonArray>
#include <fmt/format.h>

using namespace driftmap;

class SpaceTest : public QObject, public Driver, Commands {
    Q_OBJECT

    void openBasin() {
        Basin basin;
        basin.members = 2;
        basin.floor = [](double x, double y) { return y > 18e3 ? 0 : 112.5 - y / 250 - x / 1500; };
        basin.flow = [](WaterPoint at) { return std::array{0.1 + 0.002 * at.member, 0.0, -2e-4}; };
        m_document->open({basin.as(Basin::Kind::Roms).write(*m_folder / "basin.nc")});
        QTRY_VERIFY(frame().catalog().title == "basin.nc" && m_document->isFinished());
    }

    /// The middle of the pixels whose colours are on a ramp.
    static QPointF middleOf(const ColourRamp& ramp, const QImage& image, QRect part) {
        QPointF sum;
        double count = 0;
        Box{part.x(), part.y(), part.width(), part.height()}.forEach([&](Node pixel) {
            const QColor colour = image.pixelColor(pixel.i, pixel.j);
            if (colour.saturation() > 100 && placeOnRamp(ramp, colour)) {
                sum += QPoint(pixel.i, pixel.j);
                ++count;
            }
        });
        return sum / std::max(count, 1e-9);
    }

    void keepWindow(const QString& name) const {
        onScreen();
        keepPicture(m_window->screen()->grabWindow(0).toImage().copy(m_window->geometry()), name);
    }

private slots:
    void initTestCase_data() { addBackendRows(false); }

    void init() {
        m_folder.emplace();
        openWindow();
        m_backendName = m_backend ? QString::fromUtf8(m_backend->name().data()) : "";
    }

    void cleanup() { closeWindow(); }

    void aCloudSinksInTheOrbitingView() {
        openBasin();
        type("particles", "400");
        QLineEdit& level = *child<QComboBox>("level").lineEdit();
        level.selectAll();
        QTest::keyClicks(&level, "12");
        QTest::keyClick(&level, Qt::Key_Return);
        QTest::keyClick(&child<QComboBox>("motion"), Qt::Key_Down);
        QVERIFY(settles() && releaseAndFinish({8e3, 6e3}) && press("inSpace"));
        QCOMPARE(level.text(), "12 m");
        COMPARE_WITHIN(frame().particleDepths.most, 12 + 34.56, 0.01);

        const auto missOfCloud = [&] {
            const Scene scene = m_map->scene();
            const SeaSpace sea(scene);
            const QPointF place = scene.place({8e3 + 0.101 * 2 * 86400, 6e3});
            const Ray point{(place.x() - sea.ground().left()) / sea.ground().width(),
                            (sea.ground().bottom() - place.y()) / sea.ground().height(),
                            sea.heightOf(46.56)};
            return QLineF(middleOf(depthRamp(), onScreen(), scene.layout.map),
                          sea.space().project(point))
                .length();
        };
        QVERIFY(missOfCloud() < 8);
        const QPoint middle = m_map->scene().layout.map.center();
        drag(middle, middle + QPoint(160, 80));
        QCOMPARE(m_document->work().style.orbit, (Orbit{68, 52}));
        type("exaggeration", "150");
        QCOMPARE(SeaSpace(m_map->scene()).exaggeration(), 150.0);
        QVERIFY(missOfCloud() < 8);
        QCOMPARE(m_document->scenario().seeds.size(), 1);
        keepWindow("space");

        QVERIFY(press("inSpace"));
        type("depths", "0,20");
        QVERIFY(settles());
        QVERIFY(std::isnan(drawnCloud().lon));
        level.selectAll();
        QTest::keyClicks(&level, "100");
        QTest::keyClick(&level, Qt::Key_Return);
        QTRY_VERIFY(message().contains("below the sea floor"));
        QCOMPARE(level.text(), "12 m");
    }

    void aSectionShowsTheCloudAtItsDepth() {
        openBasin();
        type("particles", "400");
        type("riseSpeed", "-0.1mm/s");
        QVERIFY(settles() && releaseAndFinish({8e3, 6e3}) &&
                draw("sectionTool", {{2e3, 6e3}, {38e3, 6e3}}));
        QVERIFY(child<QWidget>("sectionDock").isVisible());
        const Section& section = *frame().section;
        const auto peak =
            static_cast<int>(std::ranges::max_element(section.shares) - section.shares.begin());
        const int row = peak / Section::columns;
        COMPARE_WITHIN(std::accumulate(section.shares.begin(), section.shares.end(), 0.0), 1, 1e-5);
        COMPARE_WITHIN(section.places[peak % Section::columns].lon, 8e3 + 0.101 * 2 * 86400, 900);
        COMPARE_WITHIN((row + 0.5) / Section::rows * section.depths.most,
                       frame().plan.startDepth + 51.84, 1);
        COMPARE_WITHIN(section.speeds[peak], 0.1, 1e-5);
        QVERIFY(std::isnan(section.speeds.back()) &&
                !std::isnan(section.speeds[std::size_t{Section::columns} * (Section::rows - 1)]));
        const QImage plot = child<QWidget>("sectionSheet").grab().toImage();
        QVERIFY(middleOf(probabilityRamp(), plot, {0, 0, plot.width(), plot.height() - 180}).x() >
                0.55 * plot.width());
        QVERIFY(pixelsOf(landColour, plot) > 1000);
        keepWindow("section");
    }

    void oneLevelHasNoThirdDimension() {
        press("inSpace");
        QTRY_VERIFY(message().contains("one level"));
        QVERIFY(!child<QAction>("inSpace").isChecked());
        QTest::keyClick(&child<QComboBox>("motion"), Qt::Key_Down);
        QTRY_VERIFY(message().contains("no vertical velocity"));
        QCOMPARE(child<QComboBox>("motion").currentIndex(), 0);
    }

    void linesAndBoomsAreDrawnSavedAndExported() {
        openBasin();
        QVERIFY(draw("materialRingTool", {{4e3, 4e3}, {9e3, 4e3}, {9e3, 8e3}, {4e3, 8e3}}));
        QVERIFY(child<QWidget>("chainsDock").isVisible());
        COMPARE_WITHIN(frame().chains->chains[1].areaMetres2, 20e6, 0.5e6);
        const LonLat top = frame().chains->chains[0].points[0];
        COMPARE_WITHIN(top.lon, 4e3 + 17280, 100);
        const QColor ink = colourAt(onScreen(), m_map->scene(), {top.lon + 2500, top.lat});
        QVERIFY2(ink.red() > 150 && ink.blue() < 130, qPrintable(ink.name()));

        QVERIFY(draw("boomTool", {{30e3, 9e3}, {30e3, 14e3}}));
        type("boomLength", "4km");
        QTRY_VERIFY(message().contains("longer than the gap"));
        type("boomLength", "8km");
        type("leakSpeed", "0.101");
        QVERIFY(settles());
        QCOMPARE(frame().chains->leakingShare(0, 0.101), 0.5);
        QVERIFY(pixelsOf(leakPen(0.5).ink, onScreen()) > 40 &&
                pixelsOf(leakPen(0).ink, onScreen()) > 200);
        keepWindow("chains");

        answerFileDialog(*m_folder / "window.geojson");
        QVERIFY(press("exportLines"));
        const Project project = Project::of(frame().catalog(), m_document->work());
        const std::string saved =
            m_folder->write("lines.driftmap", toJson(project, m_folder->path()));
        QVERIFY(readProject(saved).work.questions == m_document->questions());
        QCOMPARE(call("run lines.driftmap --lines-geojson project.geojson").status, 0);
        const auto featuresOf = [&](const char* name) {
            return QJsonDocument::fromJson(contentsOf(name))["features"].toArray();
        };
        QCOMPARE(featuresOf("window.geojson").size(), 10);
        QCOMPARE(featuresOf("project.geojson"), featuresOf("window.geojson"));
        QCOMPARE(
            QProcess::execute(
                "sh",
                {"-c", asQString(fmt::format(
                           "cd {} && {}/{} --backend {} --lines-geojson command.geojson >/dev/null",
                           m_folder->path(), QCoreApplication::applicationDirPath().toStdString(),
                           commandFor(project, 1), m_backend->name()))}),
            0);
        QCOMPARE(featuresOf("command.geojson"), featuresOf("window.geojson"));
    }

    void theLaboratoryRunsLive() {
        child<QAction>("openLaboratory").trigger();
        auto& window = child<LabWindow>("laboratory");
        LabFeed& feed = window.feed();
        LabView& view = window.view();
        QTRY_VERIFY_WITH_TIMEOUT(feed.frame() && feed.frame()->steps > 3, 20'000);
        child<QAction>("labPlay").trigger();
        child<QAction>("labRestart").trigger();
        QTRY_VERIFY(!feed.isWorking() && feed.frame()->steps == 0);
        QCOMPARE(view.transferPath(),
                 m_backend->usesDeviceMemory() ? TransferPath::Interop : TransferPath::Upload);

        // Without tracers, the outer ring glows where it is, and its middle is dark.
        click(child<QWidget>("lab-showTracers"));
        const auto redAt = [&](Ray point) {
            return onScreen(view).pixelColor(view.scene().space().project(point).toPoint()).red();
        };
        QVERIFY(redAt({0.5, 0.5, 0.8}) > 150 && redAt({0.5, 0.5, 0.2}) > 150 &&
                redAt({0.1, 0.5, 0.5}) < 40);
        click(child<QWidget>("lab-showTracers"));
        const Ray aim{0.15, 0.5, 0.5};
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.scene().space().project(aim).toPoint());
        QTRY_COMPARE(feed.frame()->vertexCount, 11'000);
        const QColor released =
            onScreen(view).pixelColor(view.scene().space().project(aim).toPoint());
        QVERIFY2(released.green() > 120 && released.green() > released.red() + 60,
                 qPrintable(released.name()));

        QTest::keyClick(&child<QComboBox>("lab-scene"), Qt::Key_Down);
        QTRY_COMPARE(feed.frame()->experiment.kind, Experiment::Kind::Jet);
        type("lab-jet-speed", "9");
        QTRY_VERIFY(window.findChild<QLabel*>("message")->text().contains("can carry"));
        QCOMPARE(child<QLineEdit>("lab-jet-speed").text(), "1");
        type("lab-hbar", "0.04");
        QTRY_COMPARE(feed.frame()->experiment.hbar, 0.04);
        child<QAction>("labPlay").trigger();
        QTRY_VERIFY_WITH_TIMEOUT(feed.frame()->steps > 90, 30'000);
        child<QAction>("labPlay").trigger();
        onScreen(view);
        keepPicture(window.screen()->grabWindow(0).toImage().copy(window.geometry()), "laboratory");

        for (const auto& [action, name] :
             {std::pair("labFigure", "jet.png"), {"labEnsemble", "jet.nc"}}) {
            answerFileDialog(*m_folder / name);
            child<QAction>(action).trigger();
            QTRY_VERIFY_WITH_TIMEOUT(
                filesPresent().contains(name) &&
                    filesPresent().filter(QRegularExpression("^\\.")).isEmpty(),
                30'000);
            QTest::qWait(100);
        }
        VERIFY_MENTIONS(QImage(asQString(*m_folder / "jet.png")).text("scenario"), "--hbar 0.04");
        QCOMPARE(openDataset({*m_folder / "jet.nc"})->catalog().time.size(), 49);
    }
};

QTEST_MAIN(SpaceTest)
#include "SpaceTest.moc"
