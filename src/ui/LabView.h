// The laboratory on the screen. A drag orbits, the wheel zooms, and a click releases tracers.
#pragma once

#include "render/LabRenderer.h"
#include "ui/LabFeed.h"

#include <QOpenGLWindow>

namespace driftmap {

class LabView : public QOpenGLWindow {
    Q_OBJECT

public:
    explicit LabView(LabFeed& feed);
    ~LabView() override;

    LabScene scene() const;
    void setShown(bool LabScene::*part, bool isShown);
    /// Null, after `failed`, if it cannot be drawn.
    QImage imageOf(const LabScene& scene);
    TransferPath transferPath() const {
        return m_renderer ? m_renderer->transferPath() : TransferPath::Upload;
    }

signals:
    void failed(const QString& message);

protected:
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    LabRenderer& renderer();
    void releaseAt(QPointF position);
    void zoom(double factor);

    LabFeed& m_feed;
    std::unique_ptr<LabRenderer> m_renderer;
    LabScene m_looks; ///< without its frame and size
    QPointF m_grabbed;
    bool m_isDragging = false;
};

} // namespace driftmap
