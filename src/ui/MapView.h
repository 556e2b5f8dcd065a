// The map on the screen, and what the mouse and the keys do to it.
#pragma once

#include "render/MapRenderer.h"
#include "ui/MapTools.h"

#include <QElapsedTimer>
#include <QOpenGLWindow>
#include <QTimer>

namespace driftmap {

/// What a window that is drawn with OpenGL asks of the display.
QSurfaceFormat drawingFormat();

/// A click goes to the tools, a drag moves a seed or else the map, and the wheel zooms.
/// It is a window and not a widget, because composing widgets with software OpenGL takes three
/// times as long as drawing the map.
class MapView : public QOpenGLWindow {
    Q_OBJECT

public:
    explicit MapView(Document& document);
    ~MapView() override;

    /// Whether the display has a new enough OpenGL.
    bool canDraw() const;

    MapTools& tools() { return m_tools; }
    std::vector<Scene> scenes() const;
    Scene scene() const { return scenes().front(); }
    Camera camera() const { return m_view.camera(mapSize()); }
    TransferPath transferPath() const;

    QImage imageOf(const std::vector<Scene>& scenes);
    QImage screenshot() { return imageOf(scenes()); }

    void showAll();
    void showCloud();
    void zoom(double factor, Pixel about = {});

signals:
    /// `side` is 1 over the right of two views.
    void hovered(std::optional<driftmap::LonLat> point, int side);
    void drawn();
    void failed(const QString& message);

protected:
    void initializeGL() override;
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    enum class Gesture { None, Press, Pan, MoveSeed, Orbit };

    Pixel mapSize() const;
    int sideAt(QPointF position) const;
    Pixel pixelAt(QPointF position) const;
    bool isInSpace() const { return m_document.work().style.isInSpace; }
    std::optional<LonLat> pointAt(Pixel pixel) const;
    std::optional<LonLat> pointOnMap(QPointF position) const;
    std::optional<std::size_t> seedAt(QPointF position) const;
    void anchor(LonLat point, Pixel pixel);
    void fitToData(std::optional<Camera> camera);
    void followProjection();

    Document& m_document;
    MapTools m_tools;
    std::unique_ptr<MapRenderer> m_renderer;
    View m_view;
    Pixel
        m_fittedTo; ///< the size of map that the view shows all the data in; zero once it is moved
    Gesture m_gesture = Gesture::None;
    int m_dragNumber = 0;
    QPointF m_pressedAt;
    LonLat m_grabbed;
    std::size_t m_movedSeed = 0;
    QElapsedTimer m_clock;
    QTimer m_animation;
};

} // namespace driftmap
