#include "ui/MapView.h"

#include "ui/Theme.h"

#include <QCursor>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QOpenGLContext>

#include <algorithm>
#include <cmath>

namespace driftmap {

QSurfaceFormat drawingFormat() {
    QSurfaceFormat surface;
    surface.setVersion(3, 3);
    surface.setProfile(QSurfaceFormat::CoreProfile);
    return surface;
}

MapView::MapView(Document& document) : m_document(document), m_tools(document) {
    setObjectName("map");
    setFormat(drawingFormat());
    m_clock.start();
    m_animation.setSingleShot(true);
    m_animation.setTimerType(Qt::PreciseTimer);
    const auto redraw = [this] { update(); };
    connect(&document, &Document::sourceChanged, this, &MapView::fitToData);
    connect(&document, &Document::sourceChanged, &m_tools, &MapTools::dropShape);
    connect(&document, &Document::workChanged, this, &MapView::followProjection);
    for (const auto signal :
         {&Document::frameChanged, &Document::marksChanged, &Document::workChanged})
        connect(&document, signal, this, redraw);
    connect(&m_tools, &MapTools::changed, this, redraw);
    connect(&m_animation, &QTimer::timeout, this, redraw);
    // Qt waits 5 ms before each update, which is longer than a GPU takes over most answers.
    connect(&document, &Document::frameChanged, this, [this] {
        if (isExposed() && m_renderer && !m_renderer->isSoftware())
            QCoreApplication::postEvent(this, new QEvent(QEvent::UpdateRequest),
                                        Qt::LowEventPriority);
    });
    // An answer should not have to wait behind a frame that only moves the streaks.
    connect(&document, &Document::requested, this, [this] {
        if (m_animation.isActive())
            m_animation.start(m_renderer->isSoftware() ? 400 : 40);
    });
}

MapView::~MapView() {
    if (!m_renderer)
        return;
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

bool MapView::canDraw() const {
    QOpenGLContext trial;
    trial.setFormat(requestedFormat());
    return trial.create() && !trial.isOpenGLES() && trial.format().version() >= std::pair(3, 3);
}

std::vector<Scene> MapView::scenes() const {
    Picture picture = m_document.picture();
    picture.marks.draft = m_tools.draft();
    picture.clock = static_cast<double>(m_clock.elapsed()) / 1000;
    if (picture.frame && !m_document.history().canUndo() && picture.marks.seeds.empty() &&
        m_tools.tool() == Tool::Point)
        picture.marks.hint =
            (picture.frame->catalog().origin.paths.empty()
                 ? tr("Click in the water to release particles, or drop your own netCDF files here")
                 : tr("Click on the map to release particles"))
                .toStdString();
    return picture.scenes(m_view, size() * devicePixelRatio(), devicePixelRatio(), isDarkTheme());
}

Pixel MapView::mapSize() const {
    return m_document.picture()
        .layoutOf(0, size() * devicePixelRatio(), devicePixelRatio())
        .logicalMapSize();
}

TransferPath MapView::transferPath() const {
    return m_renderer ? m_renderer->transferPath() : TransferPath::Upload;
}

QImage MapView::imageOf(const std::vector<Scene>& scenes) {
    try {
        if (!m_renderer)
            return {};
        makeCurrent();
        return m_renderer->drawImage(scenes);
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
        return {};
    }
}

void MapView::fitToData(std::optional<Camera> camera) {
    m_view.choice = m_document.work().style.projection;
    showAll();
    if (!camera)
        return;
    // The second view of a comparison may not have its frame yet.
    Picture picture = m_document.picture();
    picture.other = m_document.work().comparison ? picture.frame : nullptr;
    m_view.restore(picture.frame->catalog().grid, *camera,
                   picture.layoutOf(0, size(), 1).logicalMapSize());
    m_fittedTo = {};
}

void MapView::followProjection() {
    if (!m_document.frame() || m_view.choice == m_document.work().style.projection)
        return;
    // The middle keeps its place and its scale on the ground.
    const auto groundScale = [&] {
        return m_document.frame()->catalog().grid.surface().metresBetween(m_view.toLonLat({0, -1}),
                                                                          m_view.toLonLat({0, 1}));
    };
    const double before = groundScale();
    fitToData(m_fittedTo.x > 0 ? std::nullopt : std::optional(camera()));
    if (m_fittedTo.x == 0 && std::isfinite(groundScale() / before))
        zoom(groundScale() / before);
}

void MapView::showAll() {
    m_fittedTo = mapSize();
    if (m_document.frame())
        m_view.fit(m_document.frame()->catalog().grid, m_fittedTo);
    update();
}

void MapView::showCloud() {
    if (!m_document.frame())
        return;
    m_view = m_document.picture().viewOfCloud(mapSize());
    m_fittedTo = {};
    update();
}

void MapView::zoom(double factor, Pixel about) {
    if (!m_document.frame())
        return;
    const Grid& grid = m_document.frame()->catalog().grid;
    View all = m_view;
    all.fit(grid, mapSize());
    const double least = std::min(
        all.pixelsPerDegree / 3,
        m_view.projection.kind() == Projection::Kind::Globe ? mapSize().y / 130 : HUGE_VAL);
    const double most = all.pixelsPerDegree * std::max(400 / all.pixelsPerCell(grid), 4.0);
    constexpr double forBooms = metresPerDegree / 2; // two metres to a pixel
    const LonLat point = m_view.toLonLat(about);
    m_view.pixelsPerDegree =
        std::clamp(m_view.pixelsPerDegree * factor, least, std::max(most, forBooms));
    anchor(point, about);
}

void MapView::anchor(LonLat point, Pixel pixel) {
    m_view.anchor(point, pixel);
    m_fittedTo = {};
    update();
}

void MapView::initializeGL() {
    try {
        m_renderer = std::make_unique<MapRenderer>();
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
}

void MapView::paintGL() {
    if (const Pixel now = mapSize();
        m_fittedTo.x > 0 && (now.x != m_fittedTo.x || now.y != m_fittedTo.y))
        showAll();
    try {
        if (m_renderer)
            m_renderer->draw(scenes(), {{}, size() * devicePixelRatio()});
        emit drawn();
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
        return;
    }
    // Drawing in software takes the forecast's own cores, so then the streaks give way to it.
    if (m_renderer && m_document.work().style.shows(LayerKind::Streaks) && !isInSpace())
        m_animation.start(!m_renderer->isSoftware() ? 12 : (m_document.isFinished() ? 45 : 400));
}

int MapView::sideAt(QPointF position) const {
    return m_document.picture().other && position.x() >= width() / 2.0 ? 1 : 0;
}

Pixel MapView::pixelAt(QPointF position) const {
    const Scene side = scenes().at(sideAt(position));
    return side.layout.toView(side.unfolded(position));
}

std::optional<LonLat> MapView::pointAt(Pixel pixel) const {
    const LonLat point = m_view.toLonLat(pixel);
    if (std::isnan(point.lat) || !m_document.frame() || isInSpace())
        return std::nullopt;
    // Rounded to what the seed's field shows, so that a script given that text repeats the run.
    const bool isPlane = m_view.projection.kind() == Projection::Kind::Plane;
    const auto rounded = [parts = isPlane ? 10 : 1e5](double value) {
        return std::round(value * parts) / parts;
    };
    return LonLat{rounded(isPlane ? point.lon : wrapLongitude(point.lon, -180)),
                  rounded(point.lat)};
}

std::optional<LonLat> MapView::pointOnMap(QPointF position) const {
    return scenes().at(sideAt(position)).layout.logicalMap().contains(position)
               ? pointAt(pixelAt(position))
               : std::nullopt;
}

std::optional<std::size_t> MapView::seedAt(QPointF position) const {
    const Scene first = scene();
    const std::vector<Shape>& seeds = first.marks.seeds;
    position = first.layout.fromView(pixelAt(position));
    for (std::size_t index = seeds.size(); index-- > 0;) {
        if (seeds[index].isPoint() &&
            QLineF(position, first.place(seeds[index].first())).length() <= 11)
            return index;
    }
    return std::nullopt;
}

void MapView::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->position();
    if (isInSpace()) {
        m_gesture = Gesture::Orbit;
        m_dragNumber = m_document.newGesture();
    }
    if (!pointOnMap(m_pressedAt))
        return;
    if (event->button() != Qt::RightButton) {
        m_gesture = event->button() == Qt::LeftButton ? Gesture::Press : Gesture::Pan;
        m_grabbed = m_view.toLonLat(pixelAt(m_pressedAt));
    } else if (const auto seed = seedAt(m_pressedAt)) {
        m_document.edit([&](Work& work) {
            work.scenario.seeds.erase(work.scenario.seeds.begin() +
                                      static_cast<std::ptrdiff_t>(*seed));
        });
    }
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position();
    if (m_gesture == Gesture::Orbit) {
        const QPointF turn = 0.3 * (position - std::exchange(m_pressedAt, position));
        return m_document.edit([&](Work& work) { work.style.orbit.turn(turn.x(), turn.y()); },
                               m_dragNumber);
    }
    const auto point = pointOnMap(position);
    if (m_gesture == Gesture::Press && QLineF(position, m_pressedAt).length() > 4) {
        const auto seed = seedAt(m_pressedAt);
        m_gesture = seed ? Gesture::MoveSeed : Gesture::Pan;
        m_movedSeed = seed.value_or(0);
        m_dragNumber = m_document.newGesture();
    }
    if (m_gesture == Gesture::Pan && sideAt(position) == sideAt(m_pressedAt))
        anchor(m_grabbed, pixelAt(position));
    if (m_gesture == Gesture::MoveSeed && point && m_movedSeed < m_document.scenario().seeds.size())
        m_document.edit(
            [&](Work& work) {
                work.scenario.seeds[m_movedSeed] =
                    Shape(Shape::Kind::Point, {{*point}}, work.scenario.seeds[m_movedSeed].name);
            },
            m_dragNumber);
    if (m_gesture == Gesture::Pan || m_gesture == Gesture::MoveSeed)
        setCursor(Qt::ClosedHandCursor);
    else if (point)
        setCursor(seedAt(position) ? Qt::OpenHandCursor : Qt::CrossCursor);
    else
        unsetCursor();
    if (point && m_gesture == Gesture::None)
        m_tools.hover(*point);
    emit hovered(point, sideAt(position));
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto point = pointOnMap(m_pressedAt); point && m_gesture == Gesture::Press)
        m_tools.click(*point, event->modifiers().testFlag(Qt::ShiftModifier));
    m_gesture = Gesture::None;
    setCursor(Qt::CrossCursor);
}

void MapView::mouseDoubleClickEvent(QMouseEvent* event) {
    m_gesture = Gesture::None; // the first of the two clicks has been acted on
    m_tools.finishShape(event->modifiers().testFlag(Qt::ShiftModifier));
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const bool isShifted = event->modifiers().testFlag(Qt::ShiftModifier);
    const double step = isShifted ? 5 : 60;
    const std::map<int, Pixel> pans{{Qt::Key_Left, {step, 0}},
                                    {Qt::Key_Right, {-step, 0}},
                                    {Qt::Key_Up, {0, step}},
                                    {Qt::Key_Down, {0, -step}}};
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        m_tools.finishShape(isShifted);
    else if (key == Qt::Key_Escape)
        m_tools.dropShape();
    else if (pans.contains(key) && isInSpace() && isShifted)
        m_document.edit(
            [&](Work& work) { work.style.orbit.turn(-2 * pans.at(key).x, pans.at(key).y); });
    else if (pans.contains(key))
        anchor(m_view.toLonLat({}), pans.at(key));
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoom(key == Qt::Key_Minus ? 1 / 1.5 : 1.5);
    else if (const auto centre = pointAt({}); centre && key == Qt::Key_Insert)
        m_tools.click(*centre, isShifted);
    else
        QOpenGLWindow::keyPressEvent(event);
}

void MapView::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.25, event->angleDelta().y() / 120.0),
         isInSpace() ? Pixel{} : pixelAt(event->position()));
    emit hovered(pointOnMap(event->position()), sideAt(event->position()));
}

bool MapView::event(QEvent* event) {
    if (event->type() == QEvent::Leave)
        emit hovered(std::nullopt, 0);
    if (event->type() == QEvent::ApplicationPaletteChange)
        update();
    return QOpenGLWindow::event(event);
}

} // namespace driftmap
