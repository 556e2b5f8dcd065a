// The renderer, by its pixels.
#include "render/FigureRenderer.h"
#include "render/Graticule.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"
#include "support/Pixels.h"

using namespace driftmap;

class FigureTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

    static Scene sceneOf(const Drift& drift) {
        Scene scene{drift.frame(), View(), FigureLayout(QSize(1100, 800), 1), {}};
        scene.view.fit(scene.frame->catalog().grid, scene.layout.logicalMapSize());
        scene.style[LayerKind::Particles].isVisible = false;
        return scene;
    }

    static Velocity still(FlowPoint /*at*/) { return velocity(0, 0); }

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() { m_backend = backendOfRow(); }

    void everyCellHasTheColourOfItsShare() {
        std::vector<double> nodes{-2};
        for (int cell = 0; nodes.back() < 2; ++cell)
            nodes.push_back(nodes.back() + (cell % 3 == 0 ? 0.21 : 0.13));
        const Axis even(steps(-2.03, 0.19, 22));
        for (const Grid& grid : {Grid{even, even}, Grid{Axis(nodes), Axis(nodes)}}) {
            const auto isLand = [](double lon, double lat) { return lon > 0.4 && lat > 0.2; };
            Scenario scenario = tracks({{0, 0}}, day);
            scenario.particles = 100'000;
            scenario.diffusivity = 10'000;
            const Drift drift(
                m_backend,
                flowOn(grid, {0},
                       [&](FlowPoint at) { return isLand(at.lon, at.lat) ? land : still(at); }),
                scenario);
            const Scene scene = sceneOf(drift);
            FigureRenderer renderer;
            const QImage image = renderer.draw(scene);
            QCOMPARE(renderer.transferPath(),
                     m_backend->usesDeviceMemory() ? TransferPath::Interop : TransferPath::Upload);
            const ShareMap map = drift.census.map();
            for (int j = 1; j + 1 < grid.y.size(); ++j) {
                for (int i = 1; i + 1 < grid.x.size(); ++i) {
                    // Near the corner of what the node owns, but clear of the graticule.
                    const LonLat point = grid.position({i + 0.37, j - 0.37});
                    if (std::min(std::abs(std::remainder(point.lon, 0.5)),
                                 std::abs(std::remainder(point.lat, 0.5))) < 0.02)
                        continue;
                    const QColor colour = colourAt(image, scene, point);
                    if (isLand(grid.x.coordinate(i), grid.y.coordinate(j)))
                        QCOMPARE(colour, landColour);
                    else if (map.at({i, j}) == 0)
                        QCOMPARE(placeOnRamp(speedRamp(), colour), 0.0);
                    else
                        COMPARE_WITHIN(placeOnRamp(probabilityRamp(), colour).value_or(-1),
                                       std::min(1.0F, (std::log10(map.at({i, j})) + 5) / 4), 0.01);
                }
            }
        }
    }

    void speedIsDrawnForTheTimeShown() {
        const auto source = flowOn(
            smallGrid(), {0, 1}, [](FlowPoint at) { return velocity(0, at.days == 0 ? 0.1 : 0); });
        const Scene scene = sceneOf(Drift(m_backend, source, tracks({{0, 0}}, 0.25 * day)));
        const QColor colour = colourAt(FigureRenderer().draw(scene), scene, {1.25, 1.25});
        COMPARE_WITHIN(placeOnRamp(speedRamp(), colour).value_or(-1) *
                           scene.frame->backdrop->fullSpeed,
                       0.075, 0.002);
    }

    void oneCellStaysVisibleAtAnyZoom() {
        const Grid fine{Axis(steps(0, 0.01, 2000)), Axis(steps(55, 0.01, 600))};
        Scene scene =
            sceneOf(Drift(m_backend, flowOn(fine, {0}, still), tracks({{7.31, 57.72}}, day)));
        FigureRenderer renderer;
        for (int step = 0; step < 16; ++step) {
            const double zoom = 3 * std::pow(1.37, step);
            scene.view.pixelsPerDegree = zoom;
            scene.view.centre = {7.31 + 1.234 / zoom, 57.72 + 0.567 / zoom};
            const auto lit = probabilityPixels(renderer.draw(scene), scene.layout.map);
            QVERIFY2(!lit.empty(), qPrintable(QString::number(zoom)));
            for (const QPoint pixel : lit)
                QVERIFY(QLineF(pixel, scene.place({7.31, 57.72})).length() < 7);
        }
    }

    void aCloudOnTheSeamIsWhole() {
        const Grid globe{Axis(steps(0, 1, 360), true), Axis(steps(-60, 1, 121))};
        Scenario scenario = tracks({{0, 0}}, day);
        scenario.radiusMetres = 600'000;
        scenario.particles = 20'000;
        Scene scene = sceneOf(Drift(m_backend, flowOn(globe, {0}, still), scenario));
        scene.view = Picture{scene.frame, {}}.viewOfCloud(scene.layout.logicalMapSize());
        QVERIFY(scene.view.pixelsPerDegree > 10);
        const QImage image = FigureRenderer().draw(scene);
        for (const double lon : steps(-3.7, 0.5, 16))
            QVERIFY(placeOnRamp(probabilityRamp(), colourAt(image, scene, {lon, 1.2})));
    }

    void particlesAndSeedsAreDrawnWhereTheyAre() {
        const Drift drift(m_backend,
                          flowOn(smallGrid(), {0}, [](FlowPoint) { return velocity(1, 1); }),
                          tracks({{-0.7, -0.7}}, 1.3 * day));
        Scene scene = sceneOf(drift);
        FigureRenderer renderer;
        const QImage plain = renderer.draw(scene);
        scene.style[LayerKind::Particles].isVisible = true;
        scene.marks.seeds = drift.plan.seeds;
        const QImage marked = renderer.draw(scene);
        QVERIFY(colourAt(marked, scene, drift.end()).blue() >
                colourAt(plain, scene, drift.end()).blue() + 20);
        const QPoint onRing = (scene.place({-0.7, -0.7}) + QPointF(6.5, -0.5)).toPoint();
        QVERIFY(marked.pixelColor(onRing).green() > 200 && plain.pixelColor(onRing).green() < 160);
    }

    void parallelsCircleEitherPole() {
        for (const double up : {-1.0, 1.0}) {
            std::vector<Ray> points;
            for (const double y : steps(-0.02, 0.01, 5)) {
                for (const double x : steps(-0.02, 0.01, 5))
                    points.push_back({x, y * up, up * std::sqrt(1 - x * x - y * y)});
            }
            const Grid cap{
                Axis::counting(5, false), Axis::counting(5, false),
                std::make_shared<Mesh>(Surface(), points, 5, false, Mesh::Components::AlongAxes)};
            Scene scene{{}, View(), FigureLayout(QSize(1100, 800), 1), {}};
            scene.view.fit(cap, scene.layout.logicalMapSize());
            const QPointF pole = scene.layout.fromView(scene.view.toPixel({0, 90 * up}));
            int circles = 0;
            for (const GraticuleLine& parallel : graticuleOf(scene).parallels) {
                const double radius = QLineF(pole, parallel.points.front()).length();
                circles += static_cast<int>(radius > 10 && radius < 400);
            }
            QVERIFY(circles >= 2);
        }
    }

    void theRampsRiseInLightness() {
        for (const ColourRamp* ramp : {&probabilityRamp(), &speedRamp()}) {
            const auto luma = [&](int index) {
                const auto& colour = ramp->at(index);
                return 0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2];
            };
            for (int index = 8; index < 256; index += 8)
                QVERIFY(luma(index) > luma(index - 8));
        }
    }
};

QTEST_MAIN(FigureTest)
#include "FigureTest.moc"
