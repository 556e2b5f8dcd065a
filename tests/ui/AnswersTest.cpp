// The maps, tools, plots and exports of the window.
#include "render/Plots.h"
#include "render/Scale.h"
#include "ui/Driver.h"

using namespace driftmap;

class AnswersTest : public QObject, public Driver {
    Q_OBJECT

    std::optional<Scratch> m_folder;

    /// The value that the colour on the screen stands for; NaN if it is none of the scale's.
    double valueAt(LonLat point) const {
        const Scale scale = scaleOf(m_map->scene());
        const double along =
            placeOnRamp(*scale.ramp, colourAt(onScreen(), m_map->scene(), point)).value_or(NAN);
        return scale.isLogarithmic ? scale.least * std::pow(scale.most / scale.least, along)
                                   : std::lerp(scale.least, scale.most, along);
    }

    void keep(const char* name) const {
        onScreen();
        const QRect all = m_window->geometry();
        keepPicture(m_window->screen()
                        ->grabWindow(0, all.x(), all.y(), all.width(), all.height())
                        .toImage(),
                    name);
    }

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() {
        m_folder.emplace();
        openWindow();
        if (m_window) { // or these may hide the colour that is read
            child<QAction>("particlesLayer").trigger();
            child<QAction>("trailsLayer").trigger();
        }
    }
    void cleanup() { closeWindow(); }

    void eachMapIsOneClickAndFollowsTheSeed() {
        type("diffusivity", "0");
        type("radius", "0");
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        QVERIFY(std::isnan(valueAt({-0.6, 0.3})));
        QVERIFY(press("passage"));
        COMPARE_WITHIN(valueAt({-0.6, 0.3}), 1, 0.03);
        QVERIFY(press("arrival_time"));
        COMPARE_WITHIN(valueAt({-0.6, 0.3}), 0.55 * metresPerDegree / 0.52 / 3600, 1);
        QTest::mouseMove(m_map, pixelOf({-0.6, 0.3}));
        QTRY_VERIFY(child<QLabel>("values").text().contains("arrival time: 1 d 8 h"));
        QVERIFY(press("exposure"));
        COMPARE_WITHIN(valueAt({-0.6, 0.3}), 0.1 * metresPerDegree / 0.51 / 3600, 0.3);
        QVERIFY(press("agreement"));
        drag(pixelOf({-1.2, 0.3}), pixelOf({-1.2, -0.5}));
        QVERIFY(settles());
        COMPARE_WITHIN(valueAt({-0.6, -0.5}), 1, 0.01);
        QVERIFY(std::isnan(valueAt({-0.6, 0.3})));
        QVERIFY(press("ftle_mean"));
        QVERIFY(!std::isnan(valueAt({-1.4, 0.7})) && std::isnan(valueAt({1.6, 0.7})));
    }

    void straysAreHiddenUntilTheThresholdIsLowered() {
        type("diffusivity", "300");
        QVERIFY(releaseAndFinish({-1.2, 0}) && press("agreement"));
        const std::size_t shown = probabilityPixels(onScreen(), m_map->scene().layout.map).size();
        const Swept swept(m_backend, channel(), m_document->scenario(),
                          {.footprint = true, .passage = true}, {frame().plan.particles});
        type("leastPassage", "0");
        QVERIFY(settles());
        QVERIFY(probabilityPixels(onScreen(), m_map->scene().layout.map).size() > shown * 3 / 2);
        QVERIFY(identical(frame().map->values, swept.map(MapKind::Agreement)));
    }

    void shapesAreDrawnAndSeedsAdded() {
        QVERIFY(draw("lineTool", {{-1.5, -1}, {-1.5, 0}}));
        QVERIFY(draw("polygonTool", {{-1, 0.8}, {-0.5, 0.8}, {-0.7, 1.8}}, Qt::ShiftModifier));
        press("pointTool");
        QTest::mouseClick(m_map, Qt::LeftButton, Qt::ShiftModifier, pixelOf({-0.5, -1.5}));
        QTRY_VERIFY(frame().plan.seeds.size() == 3 && frame().elapsed > Seconds(0));
        click(child<QWidget>("toEnd"));
        QVERIFY(settles());
        for (const LonLat downstream : {LonLat{0.1, -0.53}, {0.8, 0.93}, {1.1, -1.53}})
            QVERIFY(valueAt(downstream) > 1e-3);
        QVERIFY(pixelsOf(seedColour, onScreen()) > 300);
        QVERIFY(press("contours") && press("centres"));
        QCOMPARE(frame().contours.size(), 3);
        QVERIFY(pixelsOf(colourOn(arrivalRamp(), 0), onScreen()) > 100 &&
                pixelsOf({70, 190, 255}, onScreen()) > 300);
        keep("shapes");
        QVERIFY(press("byMember"));
        for (const Scene& panel : m_map->scene().panels())
            QVERIFY(probabilityPixels(onScreen(), panel.layout.map).size() > 1000);
        QCOMPARE(m_map->scene().panels().size(), 2);
    }

    void aProbeIsPlottedAndSaved() {
        QVERIFY(releaseAndFinish({-1.2, 0.3}));
        QVERIFY(draw("probeRegionTool", {{-0.5, -0.5}, {0, -0.5}, {0, 1}, {-0.5, 1}}));
        QTRY_VERIFY(child<QWidget>("probeSheet").isVisible());
        QVERIFY(pixelsOf(curveColour, child<QWidget>("probeSheet").grab().toImage()) > 200);
        keep("probe");
        answerFileDialog(*m_folder / "probe");
        click(child<QWidget>("probeCsv"));
        QVERIFY(settles());
        VERIFY_MENTIONS(readText(*m_folder / "probe.csv"), "1970-01-05T00:00:00,96,");
        QCOMPARE(frame().findings->probe->arrived.back().all, 1.0);
        press("probeTool");
        click(pixelOf({0, 1.7}));
        QTRY_VERIFY(message().contains("is on land"));
        QVERIFY(!m_document->questions().probe->isPoint());
    }

    void theTransferMapFollowsTheCursor() {
        QTest::keyClick(&child<QComboBox>("method"), Qt::Key_Down);
        QVERIFY(settles() && press("followCursor"));
        click(child<QWidget>("toEnd"));
        for (const double lat : {0.3, -0.9}) {
            QTest::mouseMove(m_map, pixelOf({-1.2, lat}));
            QTRY_VERIFY(m_document->isFinished() && !frame().plan.seeds.empty() &&
                        std::abs(frame().plan.seeds[0].first().lat - lat) < 0.02);
            COMPARE_WITHIN(drawnCloud().lon, 0.385, 0.08);
            COMPARE_WITHIN(drawnCloud().lat, lat, 0.08);
        }
        QVERIFY(!child<QAction>("passage").isEnabled());
        QTest::keyClick(&child<QComboBox>("direction"), Qt::Key_Down);
        QTest::mouseMove(m_map, pixelOf({1, 0}));
        QVERIFY(settles());
        QCOMPARE(frame().map->kind, MapKind::Reach);
        COMPARE_WITHIN(drawnCloud().lon, 1 - 1.585, 0.08);
    }

    void regionsAndDriftersGetTheirPanels() {
        QVERIFY(draw("regionTool", {{-1.5, -0.2}, {-1.3, -0.2}, {-1.3, 0.2}}));
        QVERIFY(draw("regionTool", {{-0.6, -1}, {1, -1}, {1, 1}, {-0.6, 1}}));
        COMPARE_WITHIN(m_document->analyses().connectivity().result->between(0, 1).all, 1, 1e-3);
        QVERIFY(pixelsOf(colourOn(probabilityRamp(), 1),
                         child<QWidget>("connectivitySheet").grab().toImage()) > 3000);
        keep("connectivity");
        answerFileDialog(m_folder->write(
            "buoy.csv", "id,time,lon,lat\nA,1970-01-01,-1,-1.3\nA,1970-01-03,-0.1917,-1.3\n"));
        QVERIFY(press("importDrifters"));
        QCOMPARE(m_document->analyses().skill().result->ranking().front(), 1);
        QVERIFY(pixelsOf({255, 150, 50}, onScreen()) > 100);
        QVERIFY(pixelsOf(curveColour, child<QWidget>("skillSheet").grab().toImage()) > 1000);
        type("members", "0");
        QVERIFY(settles());
        QCOMPARE(m_document->analyses().skill().result->members, std::vector{0});
    }

    void windStrandsASpillThatIsThenExported() {
        Fixture wind = Fixture::plain();
        wind.coordinate("lon", {-3, 3});
        wind.coordinate("lat", {-3, 3});
        wind.coordinate("time", {0, 9}, "days since 1970-01-01");
        wind["u"].texts["standard_name"] = "eastward_wind";
        wind["v"].texts["standard_name"] = "northward_wind";
        wind["v"].value = [](const Fixture::Indices&) { return 20; };
        answerFileDialog(m_folder->write("seeds.csv", "lon,lat\n-1.2,0.3\n-1.5,0.5\n"));
        QVERIFY(press("importSeeds"));
        answerFileDialog(wind.write(*m_folder / "wind.nc"));
        click(child<QWidget>("wind"));
        QVERIFY(settles() && press("stranding"));
        click(child<QWidget>("toEnd"));
        QVERIFY(settles());
        QCOMPARE(frame().tally.beached.all, 1.0);
        QVERIFY(pixelsOf({200, 16, 46}, onScreen()) > 300);
        keep("stranding");
        answerFileDialog(*m_folder / "maps.nc");
        QVERIFY(press("exportMaps"));
        const InputFile maps(*m_folder / "maps.nc");
        const auto beached = maps.readAll(*maps.header().find("beached"));
        COMPARE_WITHIN(std::accumulate(beached.begin(), beached.end(), 0.0), 1, 1e-6);
        VERIFY_MENTIONS(maps.header().attributes.text("scenario"), "wind.nc");
    }
};

QTEST_MAIN(AnswersTest)
#include "AnswersTest.moc"
