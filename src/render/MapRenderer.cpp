#include "render/MapRenderer.h"

#include "render/Notes.h"
#include "render/layers/FlowLayers.h"
#include "render/layers/LineLayer.h"
#include "render/layers/ParticleLayer.h"
#include "render/layers/SeaLayers.h"
#include "render/layers/ValueLayer.h"

#include <cstring>

namespace driftmap {
namespace {

void clearTo(QColor colour) {
    glClearColor(colour.redF(), colour.greenF(), colour.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace

bool isLinework(LayerKind kind) {
    return kind == LayerKind::Shorelines || kind == LayerKind::Overlay ||
           kind == LayerKind::Graticule || kind == LayerKind::Lines;
}

/// Draws one of the scenes of a picture, and keeps its textures.
class MapRenderer::Side {
public:
    Side() { glGenVertexArrays(1, &m_vertexArray); }
    Side(const Side&) = delete;
    Side& operator=(const Side&) = delete;
    ~Side() { glDeleteVertexArrays(1, &m_vertexArray); }

    TransferPath path() const { return m_values.path(); }

    void draw(const Scene& scene, QRect tile, Parts parts) {
        glBindVertexArray(m_vertexArray);
        if (scene.style.looks().backdrop.hasFlow)
            m_flow.prepare(scene);
        glViewport(0, 0, tile.width(), tile.height());
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glEnable(GL_SCISSOR_TEST);
        for (const Scene& panel : scene.panels())
            drawMap({panel, tile}, parts);
        glDisable(GL_SCISSOR_TEST);
        for (const auto notesOf : {labelsOf, marginsOf}) {
            for (const Note& note : parts == Parts::All ? notesOf(scene) : std::vector<Note>())
                drawNote({scene, tile}, note);
        }
        glDisable(GL_BLEND);
    }

private:
    /// Each is made when it is first drawn, which saves compiling its shaders at the start.
    Layer& layerOf(LayerKind kind) {
        std::unique_ptr<Layer>& layer = m_layers[kind];
        if (kind == LayerKind::Map)
            return m_values;
        if (layer)
            return *layer;
        switch (kind) {
        // clang-format off
        case LayerKind::Background: return *(layer = std::make_unique<BackgroundLayer>(m_geometry, m_backdrop));
        case LayerKind::Land: return *(layer = std::make_unique<LandLayer>(m_geometry, m_backdrop));
        case LayerKind::Texture: return *(layer = std::make_unique<TextureLayer>(m_flow));
        case LayerKind::Arrows: return *(layer = std::make_unique<ArrowLayer>(m_flow));
        case LayerKind::Streaks: return *(layer = std::make_unique<StreakLayer>(m_flow));
        case LayerKind::Trails: return *(layer = std::make_unique<TrailLayer>(m_geometry, m_vertices));
        case LayerKind::Particles: return *(layer = std::make_unique<ParticleLayer>(m_geometry, m_vertices));
        default: return *(layer = std::make_unique<LineLayer>(m_strokes, kind));
            // clang-format on
        }
    }

    void drawMap(const Target& target, Parts parts) {
        const Scene& scene = target.scene;
        const QRect part = (scene.layout.map & target.tile).translated(-target.tile.topLeft());
        if (part.isEmpty())
            return;
        glScissor(part.x(), target.tile.height() - part.y() - part.height(), part.width(),
                  part.height());
        clearTo(scene.isDark ? darkOutsideColour : outsideColour);
        if (!scene.showsBackground())
            layerOf(LayerKind::Background).draw(target, 0);
        for (const LayerStyle& layer : scene.style.layers) {
            const bool isShown =
                layer.kind == LayerKind::Background ? scene.showsBackground() : layer.isVisible;
            if (isShown && (parts == Parts::All || !isLinework(layer.kind)))
                layerOf(layer.kind).draw(target, static_cast<float>(layer.opacity));
        }
        if (parts == Parts::All)
            m_strokes.draw(target, borderOf(scene), 1);
    }

    void drawNote(const Target& target, const Note& note) {
        const double ratio = target.scene.layout.ratio;
        const QRect place =
            QRectF(note.box.topLeft() * ratio, note.box.size() * ratio).toRect() & target.tile;
        if (place.isEmpty())
            return;
        Canvas canvas(place, ratio, note.ground, note.isDark);
        note.paint(canvas);
        const QImage image = canvas.finish();
        m_note.define(rgbaBytes, {image.width(), image.height()}, image.constBits());
        target.use(m_noteProgram);
        m_noteProgram.set("image", m_note);
        m_noteProgram.set("rectangle", Target::toVector(place));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    GLuint m_vertexArray = 0; ///< empty: the shaders make their own vertices
    GridGeometry m_geometry;
    BackdropTexture m_backdrop;
    FlowImage m_flow{m_geometry};
    VertexTexture m_vertices{&Frame::vertices};
    Strokes m_strokes;
    ValueLayer m_values{m_geometry};
    std::map<LayerKind, std::unique_ptr<Layer>> m_layers;
    Program m_noteProgram{{"rectangle.vert"}, {"image.frag"}};
    Texture m_note;
};

MapRenderer::MapRenderer() {
    loadOpenGl();
    m_sides[0] = std::make_unique<Side>();
}

MapRenderer::~MapRenderer() = default;

TransferPath MapRenderer::transferPath() const {
    return m_sides[0]->path();
}

bool MapRenderer::isSoftware() const {
    return driftmap::isSoftware();
}

void MapRenderer::draw(std::span<const Scene> scenes, QRect tile, Parts parts) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DEPTH_TEST);
    clearTo(scenes.front().isDark ? darkPaperColour : paperColour);
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        std::unique_ptr<Side>& side = m_sides.at(index);
        if (!side)
            side = std::make_unique<Side>();
        if (scenes[index].frame)
            side->draw(scenes[index], tile, parts);
    }
}

QImage MapRenderer::drawImage(std::span<const Scene> scenes, Parts parts,
                              const std::function<void(double)>& keepGoing, int tileSide) {
    const QRect whole = scenes.front().layout.whole | scenes.back().layout.whole;
    QImage image(whole.size(), QImage::Format_RGB888);
    if (image.isNull())
        throw std::bad_alloc();
    // A dot whose centre is off a tile is not drawn at all, so tiles overlap.
    const auto overlap = static_cast<int>(2 * std::ceil(scenes.front().layout.ratio));
    const Texture texture;
    for (int top = 0; top < whole.height(); top += tileSide) {
        for (int left = 0; left < whole.width(); left += tileSide) {
            if (keepGoing)
                keepGoing(1.0 * top / whole.height());
            const QRect part = QRect(left, top, tileSide, tileSide) & whole;
            const QRect tile = part.adjusted(-overlap, -overlap, overlap, overlap);
            texture.define(rgbaBytes, {tile.width(), tile.height()}, nullptr);
            const Framebuffer into(texture);
            draw(scenes, tile, parts);
            QImage piece(part.size(), QImage::Format_RGBX8888);
            glReadPixels(overlap, overlap, part.width(), part.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                         piece.bits());
            piece.convertTo(image.format());
            for (int row = 0; row < part.height(); ++row)
                std::memcpy(image.scanLine(part.bottom() - row) + std::size_t{3} * left,
                            piece.constScanLine(row), std::size_t{3} * part.width());
        }
    }
    if (glGetError() != GL_NO_ERROR)
        throw std::runtime_error("OpenGL could not draw the figure. Try a smaller --figure-size.");
    return image;
}

} // namespace driftmap
