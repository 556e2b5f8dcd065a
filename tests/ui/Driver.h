// Drives the real window by mouse and keyboard, and reads it back from the screen.
#pragma once

#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"
#include "support/Models.h"
#include "support/Pixels.h"
#include "ui/MainWindow.h"
#include "ui/MapView.h"
#include "ui/Theme.h"

#include <QSignalSpy>
#include <QToolButton>
#include <QtWidgets>

namespace driftmap {

class Driver {
protected:
    std::shared_ptr<Backend> m_backend;
    std::unique_ptr<Document> m_document;
    std::unique_ptr<MainWindow> m_window;
    MapView* m_map = nullptr;

    /// Half a metre a second eastward for four days, faster in member 1, with land in the north.
    static std::shared_ptr<const FieldSource> channel() {
        return flowOn(
            smallGrid(), steps(0, 1, 5),
            [](FlowPoint at) { return at.lat > 1.25 ? land : velocity(0.5 + 0.02 * at.member, 0); },
            2);
    }

    template <class Widget>
    Widget& child(const char* name) const {
        return *m_window->findChild<Widget*>(name);
    }
    const Frame& frame() const { return *m_document->frame(); }
    bool settles() const {
        return QTest::qWaitFor([&] { return m_document->isFinished(); }, 60'000);
    }
    QPoint pixelOf(LonLat point) const { return m_map->scene().place(point).toPoint(); }
    void click(QPoint at) const { QTest::mouseClick(m_map, Qt::LeftButton, {}, at); }
    void click(QWidget& widget) const { QTest::mouseClick(&widget, Qt::LeftButton); }

    void drag(QPoint from, QPoint to) const {
        QTest::mousePress(m_map, Qt::LeftButton, {}, from);
        for (int step = 1; step <= 8; ++step)
            QTest::mouseMove(m_map, from + (to - from) * step / 8, 5);
        QTest::mouseRelease(m_map, Qt::LeftButton, {}, to);
    }

    void type(const char* field, const QString& text) const {
        auto& line = child<QLineEdit>(field);
        line.selectAll();
        QTest::keyClick(&line, Qt::Key_Delete);
        QTest::keyClicks(&line, text);
        QTest::keyClick(&line, Qt::Key_Return);
    }

    bool releaseAndFinish(LonLat seed) const {
        click(pixelOf(seed));
        if (!QTest::qWaitFor([&] { return frame().elapsed > Seconds(0); }, 20'000))
            return false;
        click(child<QWidget>("toEnd"));
        return settles();
    }

    /// The map as the display has it.
    QImage onScreen() const { return onScreen(*m_map); }

    static QImage onScreen(QOpenGLWindow& view) {
        QSignalSpy swaps(&view, &QOpenGLWindow::frameSwapped);
        view.update();
        swaps.wait();
        QTest::qWait(100);
        const QPoint corner = view.mapToGlobal(QPoint());
        return view.screen()
            ->grabWindow(0, corner.x(), corner.y(), view.width(), view.height())
            .toImage();
    }

    /// The middle of what is drawn in the colours of probability.
    LonLat drawnCloud() const {
        const Scene scene = m_map->scene();
        const auto pixels = probabilityPixels(onScreen(), scene.layout.map);
        QPointF sum;
        for (const QPoint pixel : pixels)
            sum += pixel;
        return pixels.empty() ? LonLat{NAN, NAN}
                              : scene.view.toLonLat(
                                    scene.layout.toView(sum / static_cast<double>(pixels.size())));
    }

    /// By its button, if it has one.
    bool press(const char* name) const {
        auto& action = child<QAction>(name);
        for (QObject* holder : action.associatedObjects()) {
            if (auto* button = qobject_cast<QToolButton*>(holder)) {
                click(*button);
                return settles();
            }
        }
        action.trigger();
        return settles();
    }

    bool draw(const char* tool, const Path& corners, Qt::KeyboardModifiers modifiers = {}) const {
        press(tool);
        for (const LonLat corner : corners)
            click(pixelOf(corner));
        QTest::keyClick(m_map, Qt::Key_Return, modifiers);
        click(child<QWidget>("toEnd"));
        return settles();
    }

    static int pixelsOf(QColor colour, const QImage& image) {
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
        }
        return count;
    }

    QString message() const {
        return child<QLabel>("message").isVisible() ? child<QLabel>("message").text() : "";
    }

    void answerFileDialog(const std::string& path) {
        QTimer::singleShot(200, m_window.get(), [path] {
            auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
            name->setText(asQString(path));
            QTest::keyClick(name, Qt::Key_Return);
        });
    }

    /// As on a first start.
    void openWindow() {
        userSettings().clear();
        m_backend = backendOfRow();
        if (m_backend)
            showWindow();
    }

    void showWindow() {
        m_document =
            std::make_unique<Document>(EngineOptions{parseBackendChoice(m_backend->name())});
        m_window = std::make_unique<MainWindow>(*m_document);
        m_map = &m_window->map();
        m_window->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_window.get()));
        m_document->adopt(channel());
        QVERIFY(settles());
    }

    void closeWindow() {
        m_window.reset();
        m_document.reset();
    }

public:
    static void initMain() { // NOLINT(readability-identifier-naming): Qt Test's name
        static const QTemporaryDir home;
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
            qputenv(name, home.path().toUtf8());
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    }
};

} // namespace driftmap
