// Releasing, moving, scrubbing and opening files in the window.
#include "io/DemoSea.h"
#include "ui/Driver.h"

using namespace driftmap;

class WindowTest : public QObject, public Driver {
    Q_OBJECT

private slots:
    void initTestCase_data() { addBackendRows(false); }

    void init() { openWindow(); }
    void cleanup() { closeWindow(); }

    void aClickGrowsAMapDownstream() {
        QVERIFY(std::isnan(drawnCloud().lon));
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        const LonLat cloud = drawnCloud();
        COMPARE_WITHIN(cloud.lon, -1.2 + 0.51 * 4 * day.count() / metresPerDegree, 0.08);
        COMPARE_WITHIN(cloud.lat, 0.3, 0.08);
        QCOMPARE(colourAt(onScreen(), m_map->scene(), {0.2, 1.7}), landColour);
        QCOMPARE(m_map->transferPath(),
                 m_backend->usesDeviceMemory() ? TransferPath::Interop : TransferPath::Upload);
        VERIFY_MENTIONS(child<QLabel>("backend").text(),
                        m_backend->usesDeviceMemory() ? "interop" : "CPU");
    }

    void theWindowGivesTheNumbersOfOneBatch() {
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        Scenario scenario = m_document->scenario();
        scenario.particles = frame().plan.particles;
        const Drift drift(m_backend, channel(), scenario);
        QCOMPARE(frame().map->pyramid.texels.download(),
                 SharePyramid(drift.census.image()).texels.download());
    }

    void theMapFollowsADraggedSeed() {
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        const LonLat before = drawnCloud();
        drag(pixelOf({-1.2, 0.3}), pixelOf({-1.5, -0.9}));
        QVERIFY(settles());
        QCOMPARE(frame().elapsed, 4 * day);
        COMPARE_WITHIN(drawnCloud().lon - before.lon, -0.3, 0.06);
        COMPARE_WITHIN(drawnCloud().lat - before.lat, -1.2, 0.06);
    }

    void theTimelineScrubsAndPlaysBothWays() {
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        click(child<QSlider>("time"));
        QVERIFY(settles());
        COMPARE_WITHIN(frame().elapsed / day, 2, 0.05);
        COMPARE_WITHIN(drawnCloud().lon, -1.2 + 0.51 * 2 * day.count() / metresPerDegree, 0.08);
        click(child<QWidget>("reverse"));
        QTRY_VERIFY(frame().elapsed < 1.8 * day);
        click(child<QWidget>("play")); // pauses
        QVERIFY(settles());
        const Seconds paused = frame().elapsed;
        QTest::qWait(150);
        QCOMPARE(frame().elapsed, paused);
        click(child<QWidget>("play"));
        QTRY_VERIFY(frame().elapsed > paused + 0.2 * day);
    }

    void zoomKeepsThePointUnderTheCursorAndPanMovesIt() {
        const LonLat point{1.1, -0.8};
        const QPoint at = pixelOf(point);
        const double before = m_map->scene().view.pixelsPerDegree;
        const QPointF local = at;
        QWheelEvent wheel(local, m_map->mapToGlobal(local), {}, {0, 360}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(m_map, &wheel);
        QVERIFY(m_map->scene().view.pixelsPerDegree > 1.9 * before);
        QVERIFY((pixelOf(point) - at).manhattanLength() <= 2);
        drag(at, at + QPoint(-120, -60));
        QVERIFY((pixelOf(point) - at - QPoint(-120, -60)).manhattanLength() <= 2);
        QVERIFY(m_document->scenario().seeds.empty());
    }

    void theValuesUnderTheCursorAreShown() {
        type("diffusivity", "0");
        type("radius", "0");
        type("seed", "-1.23,0.3");
        click(child<QWidget>("toEnd"));
        QVERIFY(settles());
        QTest::mouseMove(m_map, pixelOf({0.3, 0.3}));
        const QLabel& values = child<QLabel>("values");
        QTRY_VERIFY2(values.text().contains("0.51 m/s · 50.0% (0%–100%) of the release"),
                     qPrintable(values.text()));
        QTest::mouseMove(m_map, pixelOf({0.3, 1.7}));
        QTRY_VERIFY(values.text().contains("land"));
    }

    void eachSettingRecomputes() {
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        type("particles", "300");
        type("members", "1");
        type("start", "1970-01-03");
        type("duration", "36h");
        type("diffusivity", "75");
        QTest::keyClick(&child<QComboBox>("direction"), Qt::Key_Down);
        QTest::keyClick(&child<QComboBox>("coast"), Qt::Key_Down);
        QVERIFY(settles());
        QCOMPARE(frame().tally.particles, 300);
        QCOMPARE(frame().plan.instant(frame().elapsed), 0.5 * day);
        QCOMPARE(frame().plan.diffusivity, 75.0);
        QCOMPARE(frame().plan.coast, Coast::Beach);
        COMPARE_WITHIN(drawnCloud().lon, -1.2 - 0.52 * 1.5 * day.count() / metresPerDegree, 0.08);
        type("particles", "");
        QVERIFY(settles());
        QCOMPARE(frame().tally.particles, m_backend->usualParticles());
    }

    void badInputGivesAMessageAndTheWorkStays() {
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        const Scenario good = m_document->scenario();
        const LonLat cloud = drawnCloud();
        click(pixelOf({0, 1.6}));
        QTRY_VERIFY2(message().contains("is on land") && message().contains("nearest water"),
                     qPrintable(message()));
        type("duration", "40d");
        QTRY_VERIFY(message().contains("leaves the record"));
        type("duration", "soon");
        QTRY_VERIFY(message().contains("not a length of time"));
        QCOMPARE(child<QLineEdit>("duration").text(), "");
        m_document->open({"/no/such/<b>file</b>.nc"});
        QTRY_VERIFY(message().contains("<b>file</b>.nc does not exist"));
        QVERIFY(settles());
        QCOMPARE(m_document->scenario(), good);
        QCOMPARE(drawnCloud(), cloud);
    }

    void aWindowWithNoDataTakesAnyAction() {
        Document document({BackendChoice::Cpu});
        MainWindow window(document);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        document.open({"/no/such/file.nc"});
        QTest::mouseMove(&window.map(), {300, 300});
        QTest::mouseClick(&window.map(), Qt::LeftButton, {}, {310, 300});
        for (QAction* action : window.findChildren<QAction*>()) {
            if (action->text().contains('&') &&
                !action->text().contains(QRegularExpression("Open|Quit|About|Mouse")))
                action->trigger();
        }
        document.open({"/no/such/file.nc"}); // one of them was Cancel
        QTRY_VERIFY(window.findChild<QLabel*>("message")->text().contains("does not exist"));
        QVERIFY(!document.frame());
    }

    void manyParticlesArriveFewFirst() {
        std::vector<std::int64_t> counts;
        type("seed", "-1.2,0.3");
        click(child<QWidget>("toEnd"));
        QVERIFY(settles());
        connect(m_document.get(), &Document::frameChanged, this,
                [&] { counts.push_back(frame().tally.particles); });
        const std::int64_t each =
            m_backend->usualParticles() * (m_backend->usesDeviceMemory() ? 100 : 20);
        type("particles", QString::number(each));
        QVERIFY(settles());
        QVERIFY(counts.front() < counts.back());
        QVERIFY(std::ranges::is_sorted(counts));
        QCOMPARE(counts.back(), 2 * each);
    }

    void filesOpenByDialogAndByDrop() {
        const Scratch folder;
        Fixture file = Fixture::plain();
        answerFileDialog(file.write(folder / "chosen.nc"));
        child<QAction>("openFiles").trigger();
        QTRY_COMPARE(frame().catalog().title, "chosen.nc");
        QVERIFY(child<QDialog>("openDialog").isVisible());
        VERIFY_MENTIONS(child<QPlainTextEdit>("found").toPlainText(), "Velocity: u and v");
        keepPicture(child<QDialog>("openDialog").grab().toImage(), "open-dialog");
        type("units", "fathoms");
        QTRY_VERIFY(child<QPlainTextEdit>("found").toPlainText().contains("not a known speed"));
        type("units", "cm/s");
        QTRY_VERIFY(frame().speedAt({1, 1}) < 0.006);
        child<QDialog>("openDialog").close();

        file.coordinate("depth", {0, 50}, "m");
        file.eachComponent([](Fixture::Field& field) {
            field.dimensions.insert(field.dimensions.begin() + 1, "depth");
        });
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(asQString(file.write(folder / "dropped é.nc")))});
        const QPoint middle = m_window->rect().center();
        QDragEnterEvent enter(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(m_map, &enter);
        QApplication::sendEvent(m_map, &drop);
        QTRY_COMPARE(frame().catalog().title, "dropped é.nc");
        QTest::keyClick(&child<QComboBox>("level"), Qt::Key_Down);
        QTRY_COMPARE(frame().plan.level, 1);
    }

    void aClickLandsOnTheRightCellOfEveryKindOfGrid() {
        m_window->resize(1800, 1050); // so that the seed's ring hides little of its cell
        for (const Model model : {Model::Curvilinear, Model::Mnc, Model::Nemo, Model::Roms}) {
            const Scratch folder;
            ModelRun run;
            if (model != Model::Mnc)
                run.position = turnedGrid(
                    model == Model::Curvilinear ? LonLat{170, 89.6} : LonLat{179.7, -55}, 35);
            run.flow = [island = run.position(15, 12)](FlowPoint at) {
                return greatCircleMetres({at.lon, at.lat}, island) < 100 ? land : velocity(1e-4, 0);
            };
            writeAll(run.as(model), folder.path());
            m_document->open({folder.path()});
            QVERIFY(settles());
            type("radius", "0");
            type("diffusivity", "0");
            QVERIFY(settles());
            QVERIFY(releaseAndFinish(run.position(7.3, 4.7)));
            const QImage image = onScreen();
            const auto colourOf = [&](double i, double j) {
                return colourAt(image, m_map->scene(), run.position(i, j));
            };
            QVERIFY(QLineF(pixelOf(drawnCloud()), pixelOf(run.position(7, 5))).length() < 4);
            QCOMPARE(colourOf(14.8, 12.2), landColour); // the island's corners are cut off
            QVERIFY(colourOf(14.35, 12.3) != landColour && colourOf(15.3, 12.65) != landColour);
            // True shape: lengths on the screen are as those on the ground.
            const auto scale = [&](LonLat from, LonLat to) {
                return QLineF(pixelOf(from), pixelOf(to)).length() / greatCircleMetres(from, to);
            };
            COMPARE_WITHIN(scale(run.position(2, 10), run.position(21, 10)) /
                               scale(run.position(12, 2), run.position(12, 18)),
                           1, 0.01);
        }
    }

    void screenshotsGoToAFileAndTheClipboard() {
        child<QAction>("streaksLayer").trigger(); // which never stand still
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        const QImage shown = onScreen().convertToFormat(QImage::Format_RGB32);
        child<QAction>("copyScreenshot").trigger();
        const QImage copied =
            QApplication::clipboard()->image().convertToFormat(QImage::Format_RGB32);
        QCOMPARE(copied.size(), shown.size());
        // OpenGL may give a pixel that lies exactly on an edge to either side, by the framebuffer.
        int unlike = 0;
        for (int y = 0; y < shown.height(); ++y) {
            for (int x = 0; x < shown.width(); ++x)
                unlike += std::abs(qRed(copied.pixel(x, y)) - qRed(shown.pixel(x, y))) > 2 ? 1 : 0;
        }
        COMPARE_WITHIN(1.0 * unlike / (shown.width() * shown.height()), 0, 0.001);
        const Scratch folder;
        answerFileDialog(folder / "shot");
        child<QAction>("saveScreenshot").trigger();
        QTRY_VERIFY(std::filesystem::exists(folder / "shot.png"));
        QCOMPARE(QImage(asQString(folder / "shot.png")).convertToFormat(QImage::Format_RGB32),
                 copied);
    }

    void theDemoAndRealCurrentsForecast() {
        for (const bool real : {false, true}) {
            if (real) {
                REQUIRE_SAMPLES();
            }
            m_document->open(real ? std::vector{sample("data/med")} : std::vector<std::string>());
            QVERIFY(settles());
            QCOMPARE(frame().catalog().synthetic, !real);
            QVERIFY(releaseAndFinish(real ? LonLat{3.1, 37.1} : LonLat{-52.5, 29.5}));
            QVERIFY(probabilityPixels(onScreen(), m_map->scene().layout.map).size() > 300);
            keepPicture(m_window->screen()->grabWindow(m_window->winId()).toImage(),
                        QString(real ? "med-%1" : "demo-%1").arg(m_backend->name().data()));
        }
    }
};

QTEST_MAIN(WindowTest)
#include "WindowTest.moc"
