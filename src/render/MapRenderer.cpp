#include "render/MapRenderer.h"

#include "render/Key.h"
#include "render/Margins.h"
#include "render/layers/LineLayer.h"
#include "render/layers/MarkLayer.h"
#include "render/layers/ParticleLayer.h"
#include "render/layers/SeaLayer.h"
#include "render/layers/ValueLayer.h"

#include <QScopeGuard>

namespace driftmap {
namespace {

void clearTo(QColor colour) {
    glClearColor(colour.redF(), colour.greenF(), colour.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace

struct MapRenderer::Parts {
    Parts() { glGenVertexArrays(1, &vertexArray); }
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts() { glDeleteVertexArrays(1, &vertexArray); }

    void drawMargin(const QImage& image, QRect place, QSize viewport) {
        margin.define(rgbaBytes, {image.width(), image.height()}, image.constBits());
        imageProgram.use();
        imageProgram.set("image", margin);
        imageProgram.set("viewport", glm::vec2(viewport.width(), viewport.height()));
        imageProgram.set("rectangle",
                         glm::vec4(place.x(), place.y(), place.width(), place.height()));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    GLuint vertexArray = 0; ///< empty: the shaders make their own vertices
    GridGeometry geometry;
    SeaLayer sea{geometry};
    ValueLayer values{geometry};
    ParticleLayer particles{geometry};
    LineLayer lines;
    MarkLayer marks;
    std::array<Layer*, 5> bottomUp{&sea, &values, &particles, &lines, &marks};
    Program imageProgram{{"rectangle.vert"}, "image.frag"};
    Texture margin;
};

MapRenderer::MapRenderer() {
    loadOpenGl();
    m_parts = std::make_unique<Parts>();
}

MapRenderer::~MapRenderer() = default;

TransferPath MapRenderer::transferPath() const {
    return m_parts->values.path();
}

void MapRenderer::draw(const Scene& scene) {
    const FigureLayout& layout = scene.layout;
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DEPTH_TEST);
    clearTo(paperColour);
    if (!scene.frame)
        return;
    glBindVertexArray(m_parts->vertexArray);

    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (const Scene& panel : scene.panels()) {
        const QRect& map = panel.layout.map;
        const int mapBottom = layout.size.height() - map.y() - map.height();
        glViewport(map.x(), mapBottom, map.width(), map.height());
        glScissor(map.x(), mapBottom, map.width(), map.height());
        clearTo(outsideColour);
        for (Layer* layer : m_parts->bottomUp)
            layer->draw(panel);
    }
    glDisable(GL_SCISSOR_TEST);

    glViewport(0, 0, layout.size.width(), layout.size.height());
    for (const Sticker& sticker : stickersOf(scene))
        m_parts->drawMargin(sticker.image, sticker.place, layout.size);
    glDisable(GL_BLEND);
    m_parts->drawMargin(paintHeader(scene), layout.header, layout.size);
    m_parts->drawMargin(paintLeftMargin(scene), layout.left, layout.size);
    m_parts->drawMargin(paintFooter(scene), layout.footer, layout.size);
}

QImage MapRenderer::drawImage(const Scene& scene) {
    const QSize size = scene.layout.size;
    const Texture target;
    target.define(rgbaBytes, {size.width(), size.height()}, nullptr);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    const auto release = qScopeGuard([&] { glDeleteFramebuffers(1, &framebuffer); });
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target.name(), 0);
    draw(scene);
    QImage image(size, QImage::Format_RGBX8888);
    glReadPixels(0, 0, size.width(), size.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    if (glGetError() != GL_NO_ERROR)
        throw std::runtime_error("OpenGL could not draw the figure. Try a smaller --figure-size.");
    return std::move(image).mirrored();
}

} // namespace driftmap
