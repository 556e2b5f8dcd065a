#include "render/LabRenderer.h"

#include "model/Text.h"
#include "render/GridGeometry.h"
#include "render/NotePainter.h"
#include "render/SharedTexture.h"
#include "render/Strokes.h"
#include "render/Tiles.h"

#include <fmt/format.h>

namespace driftmap {
namespace {

constexpr QColor stageColour(14, 17, 26);
constexpr double titleHeight = 38;
constexpr double footerHeight = 84;

Ray asRay(Triple values) {
    return {values[0], values[1], values[2]};
}

double fogScale(const LabFrame& frame) {
    return roundUp(0.3 * frame.strongestVorticity());
}

std::vector<QPolygonF> nozzleOf(const Experiment& experiment, const Space& space) {
    const Solid solid = solidOf(experiment);
    const auto at = [&](double end, int degrees) {
        const Ray out{end * solid.length, solid.radius * std::cos(degrees * radiansPerDegree),
                      solid.radius * std::sin(degrees * radiansPerDegree)};
        return space.project(scaled(asRay(experiment.centreInForce()) + out,
                                    {1 / space.sides.x, 1 / space.sides.y, 1 / space.sides.z}));
    };
    std::vector<QPolygonF> lines(2);
    for (int degrees = 0; degrees <= 360; degrees += 10) {
        lines[0] << at(-0.5, degrees);
        lines[1] << at(0.5, degrees);
        if (degrees % 60 == 0)
            lines.push_back({at(-0.5, degrees), at(0.5, degrees)});
    }
    return lines;
}

Note titleOf(const LabScene& scene) {
    const QRectF box(0, 0, scene.stage().width(), titleHeight);
    return {box, darkPaperColour,
            [box, &frame = *scene.frame](Canvas& canvas) {
                canvas.write(box.adjusted(14, 0, -14, 0), Qt::AlignVCenter,
                             fmt::format("Flow laboratory: {}", frame.experiment.name()),
                             titleStyle);
                canvas.write(box.adjusted(14, 0, -14, 0), Qt::AlignVCenter | Qt::AlignRight,
                             fmt::format("step {}, t = {:.2f} s", frame.steps,
                                         frame.steps * frame.experiment.dt),
                             headingStyle);
            },
            true};
}

Note captionOf(const LabScene& scene) {
    const QRectF box(0, scene.stage().bottom(), scene.stage().width(), footerHeight);
    return {box, darkPaperColour,
            [box, &frame = *scene.frame](Canvas& canvas) {
                canvas.paintBar(box.adjusted(14, 4, -14, 0), "Vorticity (1/s)", probabilityRamp(),
                                {"0", fmt::format("{:g}", fogScale(frame) / 2),
                                 fmt::format("≥{:g}", fogScale(frame))});
                canvas.write(box.adjusted(14, 56, -14, -4), Qt::AlignVCenter,
                             frame.experiment.describe(), plainStyle);
            },
            true};
}

} // namespace

QRectF LabScene::stage() const {
    return {0, titleHeight, size.width() / ratio,
            std::max(size.height() / ratio - titleHeight - footerHeight, 1.0)};
}

Space LabScene::space() const {
    return {stage(), asRay(frame->experiment.box), orbit, 1.1 * zoom};
}

LabScene LabScene::forFigure(QSize pixels) const {
    return {frame,        pixels, std::min(pixels.width() / 1000.0, pixels.height() / 600.0),
            orbit,        zoom,   showsVorticity,
            showsTracers, false};
}

class LabRenderer::Parts {
public:
    Parts() {
        glGenVertexArrays(1, &m_vertexArray);
        defineRamp(m_ramp, probabilityRamp());
    }
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts() { glDeleteVertexArrays(1, &m_vertexArray); }

    TransferPath path() const { return m_vertices.path(); }

    void draw(const LabScene& scene, QRect tile) {
        const Viewport target{tile, scene.ratio};
        const LabFrame& frame = *scene.frame;
        const Space space = scene.space();
        if (m_shown.changeTo(scene.frame))
            load(frame);
        glBindVertexArray(m_vertexArray);
        glDisable(GL_BLEND);
        drawVolume(target, scene, space);
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        m_strokes.draw(target, {{QColor(120, 132, 150, 150), 1}, "", space.edges(true)}, 1);
        if (frame.experiment.kind == Experiment::Kind::Jet)
            m_strokes.draw(
                target, {{QColor(200, 208, 220, 200), 1.2}, "", nozzleOf(frame.experiment, space)},
                1);
        if (scene.showsTracers)
            drawTracers(target, scene, space);
        glDisable(GL_BLEND);
        m_title.draw(target, titleOf(scene));
        std::exchange(m_captioned, frame.experiment) == frame.experiment
            ? m_caption.drawAgain(target, captionOf(scene))
            : m_caption.draw(target, captionOf(scene));
    }

private:
    void load(const LabFrame& frame) {
        const int width = frame.slicesAcross * frame.experiment.size[0];
        m_slices.write(frame.vorticity,
                       {{width, static_cast<int>(frame.vorticity.size() / width), 0}});
        m_slices.texture().setSampling(GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
        m_vertices.write(frame.vertices,
                         {{LabFrame::verticesPerRow,
                           static_cast<int>(frame.vertices.size() / LabFrame::verticesPerRow), 0}});
    }

    static void describeBox(Program& program, const Experiment& experiment, const Space& space) {
        const glm::vec3 sides = Viewport::toVector(space.sides);
        program.set("sides", sides);
        program.set("sight", Viewport::toVector(space.away));
        program.set("ball", glm::vec4(Viewport::toVector(asRay(experiment.centreInForce())) / sides,
                                      experiment.kind == Experiment::Kind::Obstacle
                                          ? experiment.radii.front()
                                          : 0));
    }

    /// Into a texture of the box's part of the tile, which is then stretched over that.
    void drawVolume(const Viewport& target, const LabScene& scene, const Space& space) {
        const LabFrame& frame = *scene.frame;
        QRectF bounds;
        for (const QPolygonF& edge : space.edges(true))
            bounds |= edge.boundingRect();
        const QRect part =
            QRectF(bounds.topLeft() * scene.ratio, bounds.size() * scene.ratio).toAlignedRect() &
            target.tile;
        if (part.isEmpty())
            return;
        const bool isCoarse = scene.isLive && isSoftware();
        const double share =
            isCoarse ? std::min(1.0, std::sqrt(30'000.0 / part.width() / part.height())) : 1;
        const QRect small(0, 0, static_cast<int>(std::ceil(share * part.width())),
                          static_cast<int>(std::ceil(share * part.height())));
        if (std::exchange(m_fogSize, small.size()) != small.size())
            m_fog.define(rgbaBytes, {small.width(), small.height()}, nullptr);
        GLint shown = 0;
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &shown);
        const Framebuffer into(m_fog);
        glViewport(0, 0, small.width(), small.height());
        Viewport{small, 1}.use(m_fogProgram);
        describeBox(m_fogProgram, frame.experiment, space);
        const Ray corner = space.under(QPointF(part.topLeft()) / scene.ratio);
        const double metresPerPixel = 1 / (scene.ratio * space.pixelsPerUnit);
        const auto& nodes = frame.experiment.size;
        m_fogProgram.set("rectangle", Viewport::toVector(small));
        m_fogProgram.set("corner", Viewport::toVector(corner));
        m_fogProgram.set("rightward",
                         Viewport::toVector(part.width() * metresPerPixel * space.right));
        m_fogProgram.set("downward",
                         Viewport::toVector(-part.height() * metresPerPixel * space.up));
        m_fogProgram.set("slices", m_slices.texture());
        m_fogProgram.set("ramp", m_ramp);
        m_fogProgram.set("slicesAcross", frame.slicesAcross);
        m_fogProgram.set("nodes", glm::vec3(nodes[0], nodes[1], nodes[2]));
        m_fogProgram.set("strongest",
                         scene.showsVorticity ? static_cast<float>(fogScale(frame)) : 0.0F);
        m_fogProgram.set("stride", scene.isLive ? 1.0F : 0.6F);
        m_fogProgram.set("ground", toRgb(stageColour));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

        glViewport(0, 0, target.tile.width(), target.tile.height());
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shown);
        const QPoint first(part.left() - target.tile.left(), target.tile.bottom() - part.bottom());
        glBlitFramebuffer(0, 0, small.width(), small.height(), first.x(), first.y(),
                          first.x() + part.width(), first.y() + part.height(), GL_COLOR_BUFFER_BIT,
                          GL_LINEAR);
    }

    void drawTracers(const Viewport& target, const LabScene& scene, const Space& space) {
        const LabFrame& frame = *scene.frame;
        const Experiment& experiment = frame.experiment;
        target.use(m_tracerProgram, space);
        describeBox(m_tracerProgram, experiment, space);
        m_tracerProgram.set("vertices", m_vertices.texture());
        m_tracerProgram.set("perUnit", glm::vec3(1.0 / experiment.size[0], 1.0 / experiment.size[1],
                                                 1 / experiment.box[2]));
        m_tracerProgram.set("ownCount", experiment.tracers);
        // However many there are, together they hide about as much.
        const float opacity = std::clamp(
            std::sqrt(4000.0F / static_cast<float>(experiment.tracers + 1)), 0.06F, 0.8F);
        m_tracerProgram.set("ownInk", glm::vec4(0.72F, 0.86F, 1, opacity));
        m_tracerProgram.set("addedInk", glm::vec4(toRgb(seedColour), std::min(2 * opacity, 1.0F)));
        m_tracerProgram.set("pointSize", static_cast<float>(2.2 * scene.ratio));
        glEnable(GL_PROGRAM_POINT_SIZE);
        glDrawArrays(GL_POINTS, 0, frame.vertexCount);
    }

    GLuint m_vertexArray = 0;
    Shown<LabFrame> m_shown;
    std::optional<Experiment> m_captioned;
    SharedTexture m_slices{oneFloat};
    SharedTexture m_vertices{fourFloats};
    Texture m_ramp;
    Texture m_fog;
    QSize m_fogSize;
    Strokes m_strokes;
    NotePainter m_title;
    NotePainter m_caption;
    Program m_fogProgram{{"rectangle.vert"}, {"vorticity.frag"}};
    Program m_tracerProgram{{"space.glsl", "tracer.vert"}, {"particle.frag"}};
};

LabRenderer::LabRenderer() {
    loadOpenGl();
    m_parts = std::make_unique<Parts>();
}

LabRenderer::~LabRenderer() = default;

void LabRenderer::draw(const LabScene& scene, QRect tile) {
    glViewport(0, 0, tile.width(), tile.height());
    clearTo(stageColour);
    if (scene.frame)
        m_parts->draw(scene, tile);
}

QImage LabRenderer::drawImage(const LabScene& scene) {
    return drawInTiles({{}, scene.size}, scene.ratio, 2048, {},
                       [&](QRect tile) { draw(scene, tile); });
}

TransferPath LabRenderer::transferPath() const {
    return m_parts->path();
}

} // namespace driftmap
