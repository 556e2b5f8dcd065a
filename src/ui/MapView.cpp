#include "ui/MapView.h"

#include <QCursor>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace driftmap {

MapView::MapView(Document& document) : m_document(document) {
    setObjectName("map");
    QSurfaceFormat surface;
    surface.setVersion(3, 3);
    surface.setProfile(QSurfaceFormat::CoreProfile);
    setFormat(surface);
    connect(&document, &Document::sourceChanged, this, &MapView::showAll);
    connect(&document, &Document::frameChanged, this, qOverload<>(&MapView::update));
    connect(&document, &Document::failed, this, qOverload<>(&MapView::update));
}

MapView::~MapView() {
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

FigureLayout MapView::figureLayout() const {
    return {size() * devicePixelRatio(), devicePixelRatio()};
}

Scene MapView::scene() const {
    return {m_document.frame(), m_view, figureLayout(), m_document.scenario().seeds};
}

TransferPath MapView::transferPath() const {
    return m_renderer ? m_renderer->transferPath() : TransferPath::Upload;
}

QImage MapView::screenshot() {
    makeCurrent();
    return m_renderer ? m_renderer->drawImage(scene()) : QImage();
}

void MapView::showAll() {
    m_showsAll = true;
    if (m_document.frame())
        m_view.fit(m_document.frame()->catalog().grid, figureLayout().logicalMapSize());
    update();
}

void MapView::showCloud() {
    if (!m_document.frame() || m_document.frame()->plan.seeds.empty())
        return;
    const View fitted = viewOfCloud(*m_document.frame(), figureLayout());
    m_view.pixelsPerDegree = fitted.pixelsPerDegree;
    anchor(fitted.toLonLat({}), {});
}

void MapView::zoom(double factor, Pixel about) {
    if (!m_document.frame())
        return;
    const Grid& grid = m_document.frame()->catalog().grid;
    View all;
    all.fit(grid, figureLayout().logicalMapSize());
    const double least = all.pixelsPerDegree / 3;
    const double most = all.pixelsPerDegree * std::max(400 / all.pixelsPerCell(grid), 4.0);
    const LonLat point = m_view.toLonLat(about);
    m_view.pixelsPerDegree = std::clamp(m_view.pixelsPerDegree * factor, least, most);
    anchor(point, about);
}

void MapView::anchor(LonLat point, Pixel pixel) {
    m_view.anchor(point, pixel);
    m_showsAll = false;
    update();
}

void MapView::setSpeedShown(bool shown) {
    m_view.showSpeed = shown;
    update();
}

void MapView::setParticlesShown(bool shown) {
    m_view.showParticles = shown;
    update();
}

void MapView::initializeGL() {
    try {
        m_renderer = std::make_unique<MapRenderer>();
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
}

void MapView::resizeGL(int /*width*/, int /*height*/) {
    if (m_showsAll)
        showAll();
}

void MapView::paintGL() {
    try {
        if (m_renderer)
            m_renderer->draw(scene());
        emit drawn();
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
}

LonLat MapView::pointAt(QPointF position) const {
    const LonLat point = m_view.toLonLat(figureLayout().toView(position));
    // Rounded to what the seed's field shows, so that a script given that text repeats the run.
    const bool isPlane = m_view.projection.kind() == Projection::Kind::Plane;
    const auto rounded = [parts = isPlane ? 10 : 1e5](double value) {
        return std::round(value * parts) / parts;
    };
    return {rounded(isPlane ? point.lon : wrapLongitude(point.lon, -180)), rounded(point.lat)};
}

bool MapView::isOnMap(QPointF position) const {
    return m_document.frame() && QRectF(figureLayout().map).contains(position * devicePixelRatio());
}

bool MapView::isOnSeed(QPointF position) const {
    const Scene now = scene();
    return !now.seeds.empty() && QLineF(position, now.place(now.seeds.front())).length() <= 11;
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (!isOnMap(event->position()) || event->button() == Qt::RightButton)
        return;
    m_gesture = event->button() == Qt::LeftButton ? Gesture::Press : Gesture::Pan;
    m_pressedAt = event->position();
    m_grabbed = m_view.toLonLat(figureLayout().toView(m_pressedAt));
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position();
    if (m_gesture == Gesture::Press && QLineF(position, m_pressedAt).length() > 4)
        m_gesture = isOnSeed(m_pressedAt) ? Gesture::MoveSeed : Gesture::Pan;
    if (m_gesture == Gesture::Pan)
        anchor(m_grabbed, figureLayout().toView(position));
    if (m_gesture == Gesture::MoveSeed) {
        Scenario scenario = m_document.scenario();
        scenario.seeds = {pointAt(position)};
        m_document.setScenario(scenario);
    }
    if (m_gesture == Gesture::Pan || m_gesture == Gesture::MoveSeed)
        setCursor(Qt::ClosedHandCursor);
    else if (isOnMap(position))
        setCursor(isOnSeed(position) ? Qt::OpenHandCursor : Qt::CrossCursor);
    else
        unsetCursor();
    const auto point = isOnMap(position) ? std::optional(pointAt(position)) : std::nullopt;
    emit hovered(point);
}

void MapView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (m_gesture == Gesture::Press)
        m_document.release(pointAt(m_pressedAt));
    m_gesture = Gesture::None;
    setCursor(Qt::CrossCursor);
}

void MapView::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.25, event->angleDelta().y() / 120.0), figureLayout().toView(event->position()));
    if (isOnMap(event->position()))
        emit hovered(pointAt(event->position()));
}

bool MapView::event(QEvent* event) {
    if (event->type() == QEvent::Leave)
        emit hovered(std::nullopt);
    return QOpenGLWindow::event(event);
}

} // namespace driftmap
