// Backgrounds, the layers that show the flow, projections and tiles.
#include "io/Dataset.h"
#include "io/Shorelines.h"
#include "render/FigureRenderer.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"
#include "support/Fixture.h"
#include "support/Pixels.h"

#include <numbers>
#include <random>

using namespace driftmap;

class LooksTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;
    static constexpr double perDegree = std::numbers::pi / 180;

    static Style only(std::initializer_list<LayerKind> kinds) {
        Style style;
        for (LayerStyle& layer : style.layers)
            layer.isVisible = std::ranges::count(kinds, layer.kind) > 0;
        return style;
    }

    Scene sceneOf(const std::shared_ptr<const FieldSource>& source, const Style& style,
                  LonLat seed = {}) const {
        const Drift drift(m_backend, source, tracks({seed}, day));
        Questions questions;
        questions.looks = style.looks();
        Scene scene{
            FrameMaker().make(drift.forecast, {&drift.cloud, 1}, drift.census, day, questions),
            View(),
            FigureLayout(QSize(900, 700), 1),
            {},
            style};
        scene.view.choice = style.projection;
        scene.view.fit(source->catalog().grid, scene.layout.logicalMapSize());
        return scene;
    }

    /// The mean change of lightness between pixels that are `step` apart, around the middle.
    static double roughness(const QImage& image, const Scene& scene, QPoint step) {
        double sum = 0;
        for (int y = -150; y < 150; ++y) {
            for (int x = -150; x < 150; ++x) {
                const QPoint at = scene.layout.map.center() + QPoint(x, y);
                sum += std::abs(qGray(image.pixel(at)) - qGray(image.pixel(at + step)));
            }
        }
        return sum / 90'000;
    }

    static Grid globe() { return {Axis(steps(0, 2, 180), true), Axis(steps(-90, 2, 91))}; }

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() { m_backend = backendOfRow(); }

    void vorticityOfASolidRotationIsTwiceItsRate() {
        Style style;
        style.background = "vorticity";
        // The Earth's own turning, slowed: the vorticity is 2 U sin(latitude) / R.
        const Scene scene = sceneOf(
            flowOn(globe(), {0},
                   [](FlowPoint at) { return velocity(20 * std::cos(at.lat * perDegree), 0); }),
            style);
        for (const Node node : {Node{0, 60}, {179, 20}, {50, 80}})
            COMPARE_WITHIN(scene.frame->backgroundAt(node),
                           86400 * 40 * std::sin((2 * node.j - 90) * perDegree) / earthRadiusMetres,
                           1e-3);
        QCOMPARE(scene.frame->backdrop->range.least, -scene.frame->backdrop->range.most);
    }

    void spreadAndOneMembersSpeed() {
        const auto source = flowOn(
            smallGrid(), {0},
            [](FlowPoint at) { return velocity(0.1 + 0.6 * at.member, 0.8 * at.member); }, 2);
        Style style;
        style.background = "spread";
        COMPARE_WITHIN(sceneOf(source, style).frame->backgroundAt({5, 5}), 0.5, 1e-3);
        style.background = "speed";
        style.backgroundMember = 0;
        COMPARE_WITHIN(sceneOf(source, style).frame->backgroundAt({5, 5}), 0.1, 1e-3);
    }

    void aScalarOfTheFilesIsDrawnInItsRange() {
        Fixture file = Fixture::plain();
        file.fields.push_back(
            {"thetao", {"time", "lat", "lon"}, {{"units", "degC"}}, [](const Fixture::Indices& at) {
                 return 10 + at.at("lon") + 2 * at.at("time");
             }});
        const Scratch folder;
        Style style = only({LayerKind::Background});
        style.background = "thetao";
        style[LayerKind::Background].colours = Colours::Ember;
        style[LayerKind::Background].range = Range{10, 20};
        const Scene scene =
            sceneOf(openDataset({file.write(folder / "sea.nc")}, {}), style, {11, 41});
        QCOMPARE(scene.frame->backdrop->meaning.units, "degC");
        COMPARE_WITHIN(placeOnRamp(*rampOf(Colours::Ember),
                                   colourAt(FigureRenderer().draw(scene), scene, {13, 42}))
                           .value_or(-1),
                       0.5, 0.01);
    }

    void theFlowLayersRunAlongTheFlow() {
        for (const LayerKind kind : {LayerKind::Texture, LayerKind::Streaks, LayerKind::Arrows}) {
            for (const int north : {1, -1}) {
                const Scene scene = sceneOf(
                    flowOn(smallGrid(), {0}, [&](FlowPoint) { return velocity(0.3, 0.3 * north); }),
                    only({LayerKind::Background, kind}));
                const QImage image = FigureRenderer().draw(scene);
                keepPicture(image, asQString(std::string(traitsOf(kind).name)));
                QVERIFY2(roughness(image, scene, {2, 2 * north}) >
                             1.2 * roughness(image, scene, {2, -2 * north}),
                         traitsOf(kind).name.data());
            }
        }
    }

    void projectionsAreUndoneExactly() {
        std::mt19937 random(5);
        std::uniform_real_distribution<double> share(-1, 1);
        for (const auto choice : {ProjectionChoice::Equirectangular, ProjectionChoice::Mercator,
                                  ProjectionChoice::Polar, ProjectionChoice::Globe}) {
            const Projection projection = Projection::of(choice, globe());
            int seen = 0;
            for (int trial = 0; trial < 500; ++trial) {
                const LonLat point{180 * share(random), 80 * share(random)};
                if (const LonLat map = projection.toMap(point); !std::isnan(map.lon)) {
                    ++seen;
                    COMPARE_WITHIN(std::remainder(projection.toPoint(map).lon - point.lon, 360), 0,
                                   1e-6);
                    COMPARE_WITHIN(projection.toPoint(map).lat, point.lat, 1e-6);
                }
            }
            QVERIFY(seen > 200);
        }
        COMPARE_WITHIN(Projection::of(ProjectionChoice::Mercator, globe()).toMap({0, 60}).lat *
                           perDegree,
                       std::log(2 + std::sqrt(3)), 1e-9);
    }

    void noProjectionTearsAtTheSeamOrAPole() {
        const auto speed = [](LonLat at) {
            return 0.5 + 0.4 * std::cos(at.lat * perDegree) * std::sin(at.lon * perDegree);
        };
        const auto source = flowOn(globe(), {0}, [&](FlowPoint at) {
            return velocity(speed({at.lon, at.lat}), 0);
        });
        FigureRenderer renderer;
        for (const auto& [choice, centre] :
             {std::pair(ProjectionChoice::Equirectangular, LonLat{180, 0}),
              {ProjectionChoice::Mercator, {0, 50}},
              {ProjectionChoice::Polar, {0, 90}},
              {ProjectionChoice::Polar, {0, -88}},
              {ProjectionChoice::Globe, {180, -85}}}) {
            Style style = only({LayerKind::Background, LayerKind::Land});
            style.projection = choice;
            style[LayerKind::Background].range = Range{0, 1};
            Scene scene = sceneOf(source, style);
            scene.view.restore(globe(), {centre, 9, scene.layout.logicalMapSize()},
                               scene.layout.logicalMapSize());
            const QImage image = renderer.draw(scene);
            keepPicture(image, "seam");
            COMPARE_WITHIN(scene.view.toLonLat({}).lat, centre.lat, 0.01);
            for (int y = -100; y <= 100; y += 4) {
                for (int x = -100; x <= 100; ++x) {
                    const QPoint at = scene.layout.map.center() + QPoint(x, y);
                    COMPARE_WITHIN(placeOnRamp(speedRamp(), image.pixelColor(at)).value_or(-1),
                                   speed(scene.view.toLonLat(scene.layout.toView(at))), 0.015);
                }
            }
        }
    }

    void tilesLeaveNoSeams() {
        Style style;
        for (LayerStyle& layer : style.layers)
            layer.isVisible = true;
        const Scene scene = sceneOf(flowOn(smallGrid(), {0},
                                           [](FlowPoint at) {
                                               return at.lon + at.lat > 2
                                                          ? land
                                                          : velocity(-at.lat / 2, at.lon / 2);
                                           }),
                                    style, {1, 0});
        FigureRenderer renderer;
        const QImage whole = renderer.draw(scene);
        const QImage tiled =
            renderer.maps().drawImage({&scene, 1}, MapRenderer::Parts::All, {}, 257);
        keepPicture(tiled, "tiled");
        int unlike = 0;
        for (int y = 0; y < whole.height(); ++y) {
            for (int x = 0; x < whole.width(); ++x)
                unlike += std::abs(qGray(whole.pixel(x, y)) - qGray(tiled.pixel(x, y))) > 16;
        }
        QVERIFY2(unlike < 100,
                 qPrintable(QString::number(unlike))); // rounding at the edges of lines
    }

    void shorelinesPassKnownCapes() {
        if (!hasShorelines())
            QSKIP("GSHHG is not installed.");
        const auto finest = readShorelines().back();
        for (const LonLat cape : {LonLat{20.0, -34.83}, {-8.997, 37.02}, {142.53, -10.69}}) {
            double nearest = 360;
            for (const Path& path : finest) {
                for (const LonLat point : path)
                    nearest =
                        std::min(nearest, std::hypot(std::remainder(point.lon - cape.lon, 360),
                                                     point.lat - cape.lat));
            }
            COMPARE_WITHIN(nearest, 0, 0.05);
        }
    }
};

QTEST_MAIN(LooksTest)
#include "LooksTest.moc"
