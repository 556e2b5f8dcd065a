#include "ui/LabView.h"

#include "ui/MapView.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineF>

namespace driftmap {

LabView::LabView(LabFeed& feed) : m_feed(feed) {
    setObjectName("labView");
    setFormat(drawingFormat());
    m_looks.isLive = true;
    // Qt would wait 5 ms before an update.
    connect(&feed, &LabFeed::frameChanged, this, [this] {
        QCoreApplication::postEvent(this, new QEvent(QEvent::UpdateRequest), Qt::LowEventPriority);
    });
}

LabView::~LabView() {
    if (!m_renderer)
        return;
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

LabScene LabView::scene() const {
    LabScene now = m_looks;
    now.frame = m_feed.frame();
    now.ratio = devicePixelRatio();
    now.size = size() * now.ratio;
    return now;
}

void LabView::setShown(bool LabScene::*part, bool isShown) {
    m_looks.*part = isShown;
    update();
}

LabRenderer& LabView::renderer() {
    if (!m_renderer)
        m_renderer = std::make_unique<LabRenderer>();
    return *m_renderer;
}

QImage LabView::imageOf(const LabScene& scene) {
    try {
        makeCurrent();
        return renderer().drawImage(scene);
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
        return {};
    }
}

void LabView::paintGL() {
    try {
        const LabScene now = scene();
        m_feed.take();
        renderer().draw(now, {{}, now.size});
    } catch (const std::exception& error) {
        m_feed.setPlaying(false);
        emit failed(QString::fromUtf8(error.what()));
    }
}

/// Where the line of sight comes nearest the box's axis along x, which all the scenes lie around.
void LabView::releaseAt(QPointF position) {
    if (!m_feed.frame() || !scene().stage().contains(position))
        return;
    const Space space = scene().space();
    const Triple centre = m_feed.frame()->experiment.centreInForce();
    Ray point = space.under(position);
    const Ray across{0, space.away.y, space.away.z};
    point = point + dot(Ray{0, centre[1], centre[2]} - point, across) /
                        std::max(dot(across, across), 0.05) * space.away;
    const Ray inside{std::clamp(point.x, 0.0, space.sides.x),
                     std::clamp(point.y, 0.0, space.sides.y),
                     std::clamp(point.z, 0.0, space.sides.z)};
    m_feed.release({inside.x, inside.y, inside.z});
}

void LabView::zoom(double factor) {
    m_looks.zoom = std::clamp(m_looks.zoom * factor, 0.3, 20.0);
    update();
}

void LabView::mousePressEvent(QMouseEvent* event) {
    m_grabbed = event->position();
    m_isDragging = false;
}

void LabView::mouseMoveEvent(QMouseEvent* event) {
    m_isDragging = event->buttons() != Qt::NoButton &&
                   (m_isDragging || QLineF(m_grabbed, event->position()).length() > 4);
    if (!m_isDragging)
        return;
    const QPointF move = event->position() - std::exchange(m_grabbed, event->position());
    m_looks.orbit.turn(0.3 * move.x(), 0.3 * move.y());
    update();
}

void LabView::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_isDragging && event->button() == Qt::LeftButton)
        releaseAt(event->position());
}

void LabView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    m_looks.orbit.turn(key == Qt::Key_Right ? 10 : (key == Qt::Key_Left ? -10 : 0),
                       key == Qt::Key_Up ? 5 : (key == Qt::Key_Down ? -5 : 0));
    zoom(key == Qt::Key_Plus || key == Qt::Key_Equal ? 1.25 : (key == Qt::Key_Minus ? 0.8 : 1));
    if (key == Qt::Key_Insert)
        releaseAt(scene().stage().center());
}

void LabView::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.25, event->angleDelta().y() / 120.0));
}

} // namespace driftmap
