#include "render/MapRenderer.h"

#include "render/NotePainter.h"
#include "render/Notes.h"
#include "render/Tiles.h"
#include "render/layers/FlowLayers.h"
#include "render/layers/LineLayer.h"
#include "render/layers/ParticleLayer.h"
#include "render/layers/SeaLayers.h"
#include "render/layers/SpaceLayer.h"
#include "render/layers/ValueLayer.h"

namespace driftmap {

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
        if (scene.style.looks().backdrop.hasFlow && !scene.isInSpace())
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
                m_notes.draw(Target(scene, tile), note);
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
        if (!scene.layout.map.intersects(target.tile))
            return;
        target.confineTo(scene.layout.map);
        if (scene.isInSpace()) {
            if (!m_space)
                m_space.emplace(m_geometry, m_vertices);
            m_space->draw(target, 1);
            if (parts == Parts::All && scene.style.shows(LayerKind::Lines))
                layerOf(LayerKind::Lines)
                    .draw(target, static_cast<float>(scene.style[LayerKind::Lines].opacity));
            return;
        }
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

    GLuint m_vertexArray = 0; ///< empty: the shaders make their own vertices
    GridGeometry m_geometry;
    BackdropTexture m_backdrop;
    FlowImage m_flow{m_geometry};
    VertexTexture m_vertices{&Frame::vertices};
    Strokes m_strokes;
    ValueLayer m_values{m_geometry};
    std::map<LayerKind, std::unique_ptr<Layer>> m_layers;
    std::optional<SpaceLayer> m_space;
    NotePainter m_notes;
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
    return drawInTiles(whole, scenes.front().layout.ratio, tileSide, keepGoing,
                       [&](QRect tile) { draw(scenes, tile, parts); });
}

} // namespace driftmap
