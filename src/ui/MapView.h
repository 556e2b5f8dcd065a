// The map on the screen, and what the mouse does to it.
#pragma once

#include "render/MapRenderer.h"
#include "ui/MapTools.h"

#include <QOpenGLWindow>

namespace driftmap {

/// A click goes to the tools, a drag moves a seed or else the map, and the wheel zooms.
/// It is a window and not a widget, because composing widgets with software OpenGL takes three
/// times as long as drawing the map.
class MapView : public QOpenGLWindow {
    Q_OBJECT

public:
    explicit MapView(Document& document);
    ~MapView() override;

    MapTools& tools() { return m_tools; }
    Scene scene() const;
    TransferPath transferPath() const;

    QImage screenshot();

    void showAll();
    void showCloud();
    void zoom(double factor, Pixel about = {});
    void setSpeedShown(bool shown);
    void setParticlesShown(bool shown);

signals:
    void hovered(std::optional<driftmap::LonLat> point);
    void drawn();
    void failed(const QString& message);

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    enum class Gesture { None, Press, Pan, MoveSeed };

    FigureLayout figureLayout() const;
    LonLat pointAt(QPointF position) const;
    bool isOnMap(QPointF position) const;
    std::optional<std::size_t> seedAt(QPointF position) const;
    void anchor(LonLat point, Pixel pixel);

    Document& m_document;
    MapTools m_tools;
    std::unique_ptr<MapRenderer> m_renderer;
    View m_view;
    bool m_showsAll = true;
    Gesture m_gesture = Gesture::None;
    QPointF m_pressedAt;
    LonLat m_grabbed;
    std::size_t m_movedSeed = 0;
};

} // namespace driftmap
