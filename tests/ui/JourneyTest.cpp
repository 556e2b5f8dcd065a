// Whole pieces of work in the real window: editing, undoing, saving, reopening and exporting.
#include "support/Commands.h"
#include "ui/Driver.h"
#include "ui/Projects.h"

#include <random>

using namespace driftmap;

class JourneyTest : public QObject, public Driver, public Commands {
    Q_OBJECT

    QString pathOf(const std::string& name) const { return asQString(*m_folder / name); }
    void trigger(const char* name) const { child<QAction>(name).trigger(); }
    const Work& work() const { return m_document->work(); }

    void tick(const char* box) const {
        QTest::mouseClick(&child<QCheckBox>(box), Qt::LeftButton, {}, {8, 8});
    }

    void choose(const char* box, int index) const {
        auto& combo = child<QComboBox>(box);
        while (combo.currentIndex() != index)
            QTest::keyClick(&combo, combo.currentIndex() < index ? Qt::Key_Down : Qt::Key_Up);
    }

    void drop(const std::string& name) const {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(pathOf(name))});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent event({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(m_window.get(), &enter);
        QApplication::sendEvent(m_window.get(), &event);
    }

    /// Presses that button of the next message box, and then does `next`.
    void answer(
        QMessageBox::StandardButton button, const std::function<void()>& next = [] {}) {
        auto* timer = new QTimer(m_window.get());
        connect(timer, &QTimer::timeout, [=] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                timer->deleteLater();
                next();
                QTest::mouseClick(box->button(button), Qt::LeftButton);
            }
        });
        timer->start(20);
    }

    bool opens(const std::string& name) const {
        QSignalSpy opened(m_document.get(), &Document::sourceChanged);
        drop(name);
        return opened.wait(20'000) && settles();
    }

    void startAgain() {
        closeWindow();
        openWindow();
    }

    /// A forecast on files of its own, with a name that a shell would trip on.
    void forecastOnFiles() {
        QCOMPARE(call("demo -o \"sea's $HOME.nc\" --members 3 --steps 9 --size 60x50").status, 0);
        QVERIFY(opens("sea's $HOME.nc"));
        type("particles", "300");
        QVERIFY(releaseAndFinish({-52, 29}));
    }

    void saveAs(const std::string& name) {
        answerFileDialog(*m_folder / name);
        trigger("saveAs");
        QVERIFY(!m_window->isWindowModified());
    }

    void exportAs(const std::string& name, int format, int width) {
        trigger("exportFigure");
        choose("format", format);
        child<QSpinBox>("figureWidth").setValue(width);
        child<QSpinBox>("figureHeight").setValue(width * 3 / 4);
        child<QSpinBox>("videoLength").setValue(1);
        const QSize preview = child<QLabel>("preview").pixmap().size();
        COMPARE_WITHIN(1.0 * preview.width() / preview.height(), 4.0 / 3, 0.01);
        keepPicture(child<QWidget>("exportDialog").grab().toImage(), "export");
        answerFileDialog(*m_folder / name);
        click(child<QWidget>("export"));
        QVERIFY(settles());
        QCOMPARE(message(), "");
    }

    /// With the last map in the file that a command wrote.
    void compareWithWindow(const std::string& file) const {
        const auto maps = variable(file, "probability");
        const Grid& grid = frame().catalog().grid;
        QVERIFY(maps.size() >= grid.nodeCount());
        const ShareMap shown = frame().map->pyramid.download();
        grid.whole().forEach([&](Node node) {
            const double written = maps[maps.size() - grid.nodeCount() + grid.offset(node)];
            QCOMPARE(std::isnan(written) ? 0 : written, shown.at(node));
        });
    }

    static LonLat likeliest(const Frame& frame) {
        const ShareMap map = frame.map->pyramid.download();
        Node best;
        map.box.forEach([&](Node node) { best = map.at(node) > map.at(best) ? node : best; });
        return frame.catalog().grid.position(frame.catalog().grid.centreOf(best));
    }

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() {
        m_folder.emplace();
        openWindow();
        m_backendName = m_backend ? asQString(std::string(m_backend->name())) : "";
    }
    void cleanup() { closeWindow(); }

    void everyEditIsUndoneAndRedone() {
        std::vector<Work> states{work()};
        const std::vector<std::function<void()>> edits{
            [&] {
                click(pixelOf({-1, 0}));
            },
            [&] {
                drag(pixelOf({-1, 0}), pixelOf({-1, -1}));
            },
            [&] { type("diffusivity", "20"); },
            [&] { type("newSeed", "0d30'N,1d30'W"); },
            [&] { child<QTableWidget>("seeds").item(1, 0)->setText("Wreck"); },
            [&] { trigger("arrowsLayer"); },
            [&] { choose("projection", 1); },
            [&] { tick("compare"); },
            [&] {
                child<QTableWidget>("seeds").selectRow(0);
                click(child<QWidget>("deleteSeeds"));
            }};
        for (const auto& edit : edits) {
            edit();
            click(child<QWidget>("toEnd"));
            QVERIFY(settles());
            QCOMPARE(message(), "");
            QVERIFY(work() != states.back());
            states.push_back(work());
        }
        QCOMPARE(work().scenario.seeds.size(), 1U);
        QCOMPARE(work().scenario.seeds[0].name, "Wreck");
        QCOMPARE(work().scenario.seeds[0].first(), (LonLat{-1.5, 0.5}));
        for (std::size_t state = edits.size(); state-- > 0;) {
            trigger("undo");
            QVERIFY(work() == states[state]);
        }
        QVERIFY(!child<QAction>("undo").isEnabled() && !m_window->isWindowModified());
        for (std::size_t state = 1; state < states.size(); ++state) {
            trigger("redo");
            QVERIFY(work() == states[state]);
        }
    }

    void workIsSavedReopenedAndRepeatedByCommand() {
        forecastOnFiles();
        drag(pixelOf({-52, 29}), pixelOf({-53, 30}));
        type("title", "<b>A & B</b>");
        QVERIFY(settles() && m_window->isWindowModified());
        saveAs("spill.driftmap");
        QVERIFY(!contentsOf("spill.driftmap").contains(m_folder->path().c_str()));
        const Work saved = work();
        QCOMPARE(call("run spill.driftmap -o project.nc").status, 0);
        compareWithWindow("project.nc");

        trigger("copyCommand");
        QProcess shell;
        shell.setWorkingDirectory(pathOf(""));
        shell.start("sh", {"-c", QString("PATH='%1' %2 -o copied.nc")
                                     .arg(QCoreApplication::applicationDirPath(),
                                          QApplication::clipboard()->text())});
        QVERIFY(shell.waitForFinished());
        compareWithWindow("copied.nc");

        QTest::keyClick(&child<QWidget>("time"), Qt::Key_PageDown);
        const Seconds shown = m_document->elapsed();
        QVERIFY(shown < frame().plan.duration);
        trigger("save");
        startAgain();
        QVERIFY(opens("spill.driftmap"));
        QVERIFY(work() == saved && !m_window->isWindowModified());
        QCOMPARE(frame().elapsed, shown);
    }

    void aProjectOfFormatOneOpens() {
        QCOMPARE(call("demo -o sea.nc --members 4 --steps 5 --size 60x50").status, 0);
        std::string json =
            "{'driftmap': 1, 'data': {'paths': ['sea.nc']}, 'elapsed_s': 3600, 'scenario': "
            "{'seeds': {'type': 'Point', 'coordinates': [-52, 29]}, 'members': '1-2', 'particles': "
            "7, 'radius_m': 500, 'coast': 'beach'}, 'style': {'title': 'Küste'}}";
        std::ranges::replace(json, '\'', '"');
        m_folder->write("old.driftmap", json);
        QVERIFY(opens("old.driftmap"));
        QCOMPARE(frame().tally.particles, 14);
        QCOMPARE(frame().elapsed, hour);
        QCOMPARE(frame().plan.radiusMetres, 500);
        QCOMPARE(work().style.title, "Küste");
    }

    void movedDataAreLocatedAgain() {
        forecastOnFiles();
        saveAs("spill.driftmap");
        const auto seeds = work().scenario.seeds;
        startAgain();
        std::filesystem::create_directory(*m_folder / "moved");
        std::filesystem::rename(*m_folder / "sea's $HOME.nc", *m_folder / "moved/sea's $HOME.nc");
        answer(QMessageBox::Yes, [&] { answerFileDialog(*m_folder / "moved"); });
        QVERIFY(opens("spill.driftmap"));
        QVERIFY(work().scenario.seeds == seeds && m_window->isWindowModified());
    }

    void badProjectsAreRefusedAndLeftAlone() {
        forecastOnFiles();
        saveAs("good.driftmap");
        const QByteArray good = contentsOf("good.driftmap");
        const auto with = [&](const char* name, const QJsonValue& value) {
            QJsonObject json = QJsonDocument::fromJson(good).object();
            json[name] = value;
            return QJsonDocument(json).toJson();
        };
        const Work before = work();
        for (const auto& [bytes, cause] : {std::pair(good.left(good.size() / 2), "not valid JSON"),
                                           {with("driftmap", Project::format + 1), "newer"},
                                           {with("scenario", 7), "damaged"}}) {
            QFile file(pathOf("bad.driftmap"));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) > 0);
            file.close();
            QSignalSpy failures(&m_window->projects(), &Projects::failed);
            drop("bad.driftmap");
            QVERIFY(failures.wait());
            QVERIFY2(message().contains(cause), qPrintable(message()));
            QCOMPARE(call("run bad.driftmap --save bad.driftmap").status, 2);
            QCOMPARE(contentsOf("bad.driftmap"), bytes);
            QVERIFY(work() == before);
        }
    }

    void unsavedWorkIsAskedAboutAndRecovered() {
        forecastOnFiles();
        const Work unsaved = work();
        answer(QMessageBox::Cancel);
        QVERIFY(!m_window->close());

        // A crash leaves the draft, and nobody holding it.
        const QDir drafts(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                          "/driftmap/unsaved");
        QTest::qWait(1500);
        const QStringList names = drafts.entryList({"*.driftmap"});
        QCOMPARE(names.size(), 1);
        QVERIFY(!m_window->projects().offerRecovery());
        QVERIFY(QFile::copy(drafts.filePath(names[0]), drafts.filePath("crashed.driftmap")));
        startAgain();
        answer(QMessageBox::Yes);
        QVERIFY(m_window->projects().offerRecovery());
        QTRY_VERIFY(work() == unsaved && m_window->isWindowModified());
        QTRY_VERIFY(!drafts.exists("crashed.driftmap"));

        child<QDockWidget>("dataDock").hide();
        answer(QMessageBox::Discard);
        QVERIFY(m_window->close());
        closeWindow();
        QCOMPARE(drafts.entryList(QDir::Files), QStringList());
        showWindow();
        QVERIFY(child<QDockWidget>("dataDock").isHidden());
    }

    void exportedFigureRestoresItsWork() {
        forecastOnFiles();
        const Scenario scenario = work().scenario;
        exportAs("figure.png", 0, 2800);
        QCOMPARE(QImage(pathOf("figure.png")).size(), QSize(2800, 2100));
        exportAs("figure.pdf", 1, 800);
        QVERIFY(contentsOf("figure.pdf").contains("/FontDescriptor"));
        startAgain();
        QVERIFY(opens("figure.png"));
        QVERIFY(work().scenario.seeds == scenario.seeds);
        QCOMPARE(frame().plan.particles, 300);
        QCOMPARE(frame().elapsed, frame().plan.duration);
    }

    void theCommandLineSavesWhatTheWindowOpens() {
        forecastOnFiles();
        QCOMPARE(
            call("run \"sea's $HOME.nc\" --seed -50,28 --particles 200 --projection globe --layers "
                 "lic,no-particles --background vorticity -o run.nc --save run.driftmap")
                .error,
            "");
        answer(QMessageBox::Discard);
        QVERIFY(opens("run.driftmap"));
        compareWithWindow("run.nc");
        QVERIFY(work().style.shows(LayerKind::Texture) &&
                !work().style.shows(LayerKind::Particles));
        QCOMPARE(m_map->scene().view.projection.kind(), Projection::Kind::Globe);
    }

    void videoHasTheWholeRun() {
        if (QStandardPaths::findExecutable("ffmpeg").isEmpty())
            QSKIP("ffmpeg is not installed.");
        QVERIFY(releaseAndFinish({-1, 0}));
        exportAs("-run.gif", 4, 400);
        QImageReader reader(pathOf("-run.gif"));
        QVERIFY(reader.imageCount() >= 10);
        const QImage first = reader.read();
        QCOMPARE(first.size(), QSize(400, 300));
        QVERIFY(first != reader.read());
    }

    void twoViewsShareTheirPlaceAndShowTheirDifference() {
        QVERIFY(releaseAndFinish({-1, 0}));
        tick("compare");
        type("later", "-2d");
        QVERIFY(settles());
        drag({100, 200}, {120, 230});
        const auto scenes = m_map->scenes();
        QCOMPARE(scenes.size(), 2U);
        QCOMPARE(scenes[1].frame->elapsed, scenes[0].frame->elapsed - 2 * day);
        QCOMPARE(scenes[0].place({0, 0}).y(), scenes[1].place({0, 0}).y());
        tick("difference");
        trigger("particlesLayer");
        trigger("trailsLayer");
        QVERIFY(settles());
        keepPicture(onScreen(), "difference");
        const Scene right = m_map->scenes()[1];
        const auto redness = [&, image = onScreen()](const Scene& scene) {
            const QColor colour = colourAt(image, right, likeliest(*scene.frame));
            return colour.red() - colour.blue();
        };
        QVERIFY(redness(scenes[1]) > 20 && redness(scenes[0]) < -20);
    }

    void trailsFadeBehindTheParticles() {
        for (const char* layer : {"streaksLayer", "mapLayer", "particlesLayer", "linesLayer"})
            trigger(layer);
        type("diffusivity", "0");
        type("radius", "0");
        type("particles", "1");
        type("members", "0");
        m_map->zoom(1.5);
        QVERIFY(releaseAndFinish({-0.8, 0.25}));
        const QImage with = onScreen();
        keepPicture(with, "trail");
        trigger("trailsLayer");
        QVERIFY(settles());
        const QImage without = onScreen();
        const QPoint head = pixelOf(likeliest(frame()));
        const auto lightAt = [&](int x) {
            int sum = 0;
            for (int y = head.y() - 12; y <= head.y() + 12; ++y)
                sum += qGray(with.pixel(x, y)) - qGray(without.pixel(x, y));
            return sum;
        };
        QVERIFY(lightAt(head.x() - 15) > lightAt(head.x() - 40));
        QVERIFY(lightAt(head.x() - 15) > 20);
        QCOMPARE(lightAt(head.x() + 40), 0);
    }

    void themesColourTheMargins() {
        trigger("layersDockAction");
        trigger("darkTheme");
        QVERIFY(onScreen().pixelColor(2, 2).lightness() < 70);
        keepPicture(m_window->screen()->grabWindow(m_window->winId()).toImage(), "dark");
        trigger("lightTheme");
        QVERIFY(onScreen().pixelColor(2, 2).lightness() > 220);
    }

    void twoThousandRandomActionsLeaveItWorking() {
        std::mt19937 random(20270102);
        const auto below = [&](auto count) { return static_cast<int>(random() % count); };
        const auto anywhere = [&] { return QPoint(below(m_map->width()), below(m_map->height())); };
        const auto anyOf = [&](const auto& list) { return list[below(list.size())]; };
        m_window->resize(900, 600);
        QList<QAction*> actions;
        for (QAction* menu : m_window->menuBar()->actions().mid(1, 5))
            actions << menu->menu()->actions();
        for (QMenu* menu : m_window->menuBar()->actions()[2]->menu()->findChildren<QMenu*>())
            actions << menu->actions();
        const QStringList texts{"", "0", "1", "3", "-1", "6h", "2d", "0,1", "0.5,-1", "x", "1e9"};
        QList<QWidget*> fields;
        for (const char* dock : {"forecastDock", "layersDock", "seedsDock"})
            fields << child<QWidget>(dock).findChildren<QWidget*>();
        const std::vector<std::function<void()>> kinds{
            [&] {
                QTest::mouseClick(m_map, anyOf(std::array{Qt::LeftButton, Qt::RightButton}),
                                  anyOf(std::array{Qt::NoModifier, Qt::ShiftModifier}), anywhere());
            },
            [&] { click(anywhere()); },
            [&] {
                QTest::mousePress(m_map, Qt::LeftButton, {}, anywhere());
                QTest::mouseMove(m_map, anywhere());
                QTest::mouseRelease(m_map, Qt::LeftButton, {}, anywhere());
            },
            [&] {
                QTest::keyClick(m_map,
                                anyOf(std::array{Qt::Key_Return, Qt::Key_Escape, Qt::Key_Insert,
                                                 Qt::Key_Left, Qt::Key_Minus}));
            },
            [&] { anyOf(actions)->trigger(); },
            [&] { anyOf(actions)->trigger(); },
            [&] {
                trigger(anyOf(std::array{"undo", "undo", "redo"}));
            },
            [&] {
                QTest::keyClick(&child<QWidget>("time"),
                                anyOf(std::array{Qt::Key_PageUp, Qt::Key_PageDown}));
            },
            [&] {
                for (QWidget* field = nullptr;; field = anyOf(fields)) {
                    if (field == nullptr || !field->isEnabled() || field->objectName().isEmpty() ||
                        !field->isVisibleTo(field->parentWidget()))
                        continue;
                    if (qobject_cast<QLineEdit*>(field) != nullptr)
                        return type(qPrintable(field->objectName()), anyOf(texts));
                    if (qobject_cast<QComboBox*>(field) != nullptr)
                        return QTest::keyClick(field, anyOf(std::array{Qt::Key_Up, Qt::Key_Down}));
                    if (qobject_cast<QCheckBox*>(field) != nullptr)
                        return QTest::keyClick(field, Qt::Key_Space);
                }
            }};
        QTimer dismiss;
        connect(&dismiss, &QTimer::timeout, [] {
            if (QWidget* dialog = QApplication::activeModalWidget())
                dialog->close();
        });
        dismiss.start(20);
        for (int action = 0; action < 2000; ++action) {
            anyOf(kinds)();
            if (action % 400 == 399)
                m_document->adopt(channel());
            if (below(8) == 0)
                QTest::qWait(1);
        }
        QVERIFY(settles());
        m_document->adopt(channel());
        QVERIFY(settles());
        m_document->release({LonLat{-1, 0}});
        QTRY_VERIFY(frame().tally.particles > 0);
    }
};

QTEST_MAIN(JourneyTest)
#include "JourneyTest.moc"
