#include "ui/MapView.h"

#include <QCursor>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace driftmap {

MapView::MapView(Document& document) : m_document(document), m_tools(document) {
    setObjectName("map");
    QSurfaceFormat surface;
    surface.setVersion(3, 3);
    surface.setProfile(QSurfaceFormat::CoreProfile);
    setFormat(surface);
    connect(&document, &Document::sourceChanged, this, &MapView::showAll);
    connect(&document, &Document::frameChanged, this, qOverload<>(&MapView::update));
    connect(&document.analyses(), &Analyses::changed, this, qOverload<>(&MapView::update));
    connect(&m_tools, &MapTools::changed, this, qOverload<>(&MapView::update));
    connect(&document, &Document::sourceChanged, &m_tools, &MapTools::dropShape);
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
    return {m_document.frame(),
            m_view,
            figureLayout(),
            {m_document.scenario().seeds, m_document.regions(), m_document.questions().probe,
             m_tools.draft(), m_document.analyses().skill().result}};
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
    if (!m_document.frame())
        return;
    const View fitted = viewOfCloud(*m_document.frame(), figureLayout(), scene().marks);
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
    const LonLat point = m_view.toLonLat(figureLayout().toView(scene().unfolded(position)));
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

std::optional<std::size_t> MapView::seedAt(QPointF position) const {
    const Scene now = scene();
    const std::vector<Shape>& seeds = now.marks.seeds;
    position = now.unfolded(position);
    for (std::size_t index = seeds.size(); index-- > 0;) {
        if (seeds[index].isPoint() &&
            QLineF(position, now.place(seeds[index].first())).length() <= 11)
            return index;
    }
    return std::nullopt;
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (!isOnMap(event->position()) || event->button() == Qt::RightButton)
        return;
    m_gesture = event->button() == Qt::LeftButton ? Gesture::Press : Gesture::Pan;
    m_pressedAt = event->position();
    m_grabbed = m_view.toLonLat(figureLayout().toView(scene().unfolded(m_pressedAt)));
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position();
    if (m_gesture == Gesture::Press && QLineF(position, m_pressedAt).length() > 4) {
        const auto seed = seedAt(m_pressedAt);
        m_gesture = seed ? Gesture::MoveSeed : Gesture::Pan;
        m_movedSeed = seed.value_or(0);
    }
    if (m_gesture == Gesture::Pan)
        anchor(m_grabbed, figureLayout().toView(scene().unfolded(position)));
    if (Scenario scenario = m_document.scenario();
        m_gesture == Gesture::MoveSeed && m_movedSeed < scenario.seeds.size()) {
        scenario.seeds[m_movedSeed].parts = {{pointAt(position)}};
        m_document.setScenario(scenario);
    }
    if (m_gesture == Gesture::Pan || m_gesture == Gesture::MoveSeed)
        setCursor(Qt::ClosedHandCursor);
    else if (isOnMap(position))
        setCursor(seedAt(position) ? Qt::OpenHandCursor : Qt::CrossCursor);
    else
        unsetCursor();
    const auto point = isOnMap(position) ? std::optional(pointAt(position)) : std::nullopt;
    if (point && m_gesture == Gesture::None)
        m_tools.hover(*point);
    emit hovered(point);
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    if (m_gesture == Gesture::Press)
        m_tools.click(pointAt(m_pressedAt), event->modifiers().testFlag(Qt::ShiftModifier));
    m_gesture = Gesture::None;
    setCursor(Qt::CrossCursor);
}

void MapView::mouseDoubleClickEvent(QMouseEvent* event) {
    m_gesture = Gesture::None; // the first of the two clicks has been acted on
    m_tools.finishShape(event->modifiers().testFlag(Qt::ShiftModifier));
}

void MapView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        m_tools.finishShape(event->modifiers().testFlag(Qt::ShiftModifier));
    else if (event->key() == Qt::Key_Escape)
        m_tools.dropShape();
    else
        QOpenGLWindow::keyPressEvent(event);
}

void MapView::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.25, event->angleDelta().y() / 120.0),
         figureLayout().toView(scene().unfolded(event->position())));
    if (isOnMap(event->position()))
        emit hovered(pointAt(event->position()));
}

bool MapView::event(QEvent* event) {
    if (event->type() == QEvent::Leave)
        emit hovered(std::nullopt);
    return QOpenGLWindow::event(event);
}

} // namespace driftmap
