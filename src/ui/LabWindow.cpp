#include "ui/LabWindow.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "ui/FileDialogs.h"
#include "ui/Icons.h"
#include "ui/MessageBar.h"

#include <QCheckBox>
#include <QCloseEvent>
#include <QComboBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QStatusBar>
#include <QTimer>
#include <QToolBar>

namespace driftmap {

LabWindow::LabWindow(EngineOptions engine, QWidget* parent)
    : QMainWindow(parent), m_feed(engine), m_view(new LabView(m_feed)), m_writing(engine) {
    setObjectName("laboratory");
    setWindowTitle(tr("Flow Laboratory – Driftmap"));
    auto* stage = new QWidget(this);
    QWidget* holder = createWindowContainer(m_view, stage);
    holder->setAccessibleName(tr("Laboratory"));
    holder->setMinimumSize(480, 360);
    holder->setFocusPolicy(Qt::StrongFocus);
    (new QHBoxLayout(stage))->addWidget(holder);
    stage->layout()->setContentsMargins({});
    m_messages = new MessageBar(*stage);

    setCentralWidget(new QWidget(this));
    auto* row = new QHBoxLayout(centralWidget());
    row->setContentsMargins({});
    row->addWidget(makePanel());
    row->addWidget(stage, 1);
    addActions();
    addStatus();

    connect(&m_feed, &LabFeed::failed, this, [this](const QString& message) {
        m_messages->showMessage(message);
        m_run.experiment = m_feed.frame() ? m_feed.frame()->experiment : m_run.experiment;
        emit settled();
    });
    connect(&m_feed, &LabFeed::frameChanged, this, [this] {
        if (m_feed.frame()->steps == 0)
            emit settled();
    });
    connect(m_view, &LabView::failed, m_messages, &MessageBar::showMessage, Qt::QueuedConnection);
    connect(&m_writing, &BackgroundJob::failed, m_messages, &MessageBar::showMessage);
    resize(1240, 720);
    holder->setFocus();
    m_feed.restart(m_run.experiment);
}

LabWindow::~LabWindow() {
    delete takeCentralWidget(); // the view, before the feed that it draws
}

void LabWindow::showOver(QWidget& parent, EngineOptions engine) {
    auto* window = parent.findChild<LabWindow*>();
    if (window == nullptr) {
        window = new LabWindow(engine, &parent);
        window->setAttribute(Qt::WA_DeleteOnClose);
    }
    window->show();
    window->raise();
    window->activateWindow();
}

QWidget* LabWindow::makePanel() {
    auto* panel = new QWidget(this);
    auto* form = new QFormLayout(panel);
    const auto addRow = [&](const QString& name, const QString& label, auto* field) {
        field->setObjectName("lab-" + name);
        form->addRow(label, field);
        return field;
    };
    const auto start = [this](const Experiment& experiment) {
        m_messages->hide();
        m_feed.restart(m_run.experiment = experiment);
    };

    QComboBox* scene = addRow("scene", tr("&Scene"), new QComboBox(panel));
    for (const std::string_view name : experimentNames())
        scene->addItem(QString::fromUtf8(name.data()));
    connect(scene, &QComboBox::activated, this, [this, start](int index) {
        Experiment experiment(static_cast<Experiment::Kind>(index));
        experiment.size = m_run.experiment.size;
        start(experiment);
    });
    connect(this, &LabWindow::settled, scene,
            [this, scene] { scene->setCurrentIndex(static_cast<int>(m_run.experiment.kind)); });

    for (const ExperimentSetting& setting : experimentSettings()) {
        QLineEdit* line = addRow(QString::fromStdString(setting.name),
                                 QString::fromStdString(setting.label), new QLineEdit(panel));
        line->setToolTip(QString::fromStdString(setting.help));
        const auto show = [this, form, line, &setting] {
            form->setRowVisible(line, setting.appliesTo(m_run.experiment));
            if (!line->isModified())
                line->setText(QString::fromStdString(setting.write(m_run.experiment)));
        };
        connect(this, &LabWindow::settled, line, show);
        connect(line, &QLineEdit::editingFinished, line, [this, line, show, start, &setting] {
            if (!line->isModified())
                return;
            line->setModified(false);
            try {
                Experiment experiment = m_run.experiment;
                setting.read(experiment, line->text().toStdString());
                start(experiment);
            } catch (const InputError& error) {
                m_messages->showMessage(QString::fromUtf8(error.what()));
                show();
            }
        });
    }

    for (const auto& [name, label, part] :
         {std::tuple("vorticity", tr("Show the &vorticity"), &LabScene::showsVorticity),
          {"showTracers", tr("Show the &tracers"), &LabScene::showsTracers}}) {
        QCheckBox* box = addRow(name, QString(), new QCheckBox(label, panel));
        box->setChecked(true);
        connect(box, &QCheckBox::toggled, this,
                [this, which = part](bool isOn) { m_view->setShown(which, isOn); });
    }
    const auto addCount = [&](const char* name, const QString& label, int most, int& count) {
        QSpinBox* box = addRow(name, label, new QSpinBox(panel));
        box->setRange(1, most);
        box->setValue(count);
        connect(box, &QSpinBox::valueChanged, this, [&count](int value) { count = value; });
    };
    addCount("members", tr("&Members to save"), limits::members, m_run.members);
    addCount("steps", tr("St&eps to save"), limits::times, m_run.steps);
    return panel;
}

void LabWindow::addActions() {
    QToolBar* bar = addToolBar(tr("Laboratory"));
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->toggleViewAction()->setVisible(false);
    const auto add = [&](const char* name, Glyph glyph, const QString& text,
                         const QKeySequence& key, auto work) {
        QAction* action = bar->addAction(iconOf(glyph), text, key, this, work);
        action->setObjectName(name);
        action->setToolTip(tr("%1 (%2)").arg(text, key.toString()));
        return action;
    };
    QAction* play = add("labPlay", Glyph::Play, tr("Play"), Qt::Key_Space,
                        [this](bool isOn) { m_feed.setPlaying(isOn); });
    play->setCheckable(true);
    connect(this, &LabWindow::settled, play,
            [this, play] { play->setChecked(m_feed.isPlaying()); });
    add("labStep", Glyph::Last, tr("Step"), Qt::CTRL | Qt::Key_Right, [this] { m_feed.step(); });
    add("labRestart", Glyph::First, tr("Restart"), Qt::CTRL | Qt::Key_R,
        [this] { m_feed.restart(m_run.experiment); });
    bar->addSeparator();
    add("labFigure", Glyph::Figure, tr("Export a Figure…"), Qt::CTRL | Qt::Key_E,
        &LabWindow::saveFigure);
    add("labEnsemble", Glyph::Save, tr("Save an Ensemble…"), QKeySequence::Save,
        &LabWindow::saveEnsemble);
}

void LabWindow::addStatus() {
    auto* status = new QLabel(this);
    auto* cancel = new QPushButton(tr("Cancel"), this);
    cancel->hide();
    connect(cancel, &QPushButton::clicked, &m_writing, &BackgroundJob::cancel);
    statusBar()->addWidget(
        new QLabel(tr("Click to release tracers, drag to orbit, and scroll to zoom."), this));
    statusBar()->addPermanentWidget(status);
    statusBar()->addPermanentWidget(cancel);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this, status, cancel] {
        cancel->setVisible(m_writing.isRunning());
        status->setText(m_writing.isRunning()
                            ? tr("Writing, %1%").arg(std::lround(100 * m_writing.progress()))
                            : m_feed.backend() + " · " +
                                  QString::fromUtf8(nameOf(m_view->transferPath()).data()));
    });
    timer->start(250);
}

void LabWindow::write(
    const std::filesystem::path& path,
    const std::function<void(const Engine&, const std::filesystem::path&)>& work) {
    if (path.empty())
        return;
    if (m_writing.isRunning())
        return m_messages->showMessage(tr(
            "Another file is still being written. Wait for it, or cancel it, and then try again."));
    m_writing.start(tr("Writing"), nullptr, [path, work](const Engine& engine) {
        PendingFiles files;
        work(engine, files.add(path));
        files.commit();
        return nullptr;
    });
}

void LabWindow::saveFigure() {
    const LabScene scene = m_view->scene().forFigure({2400, 1500}); // now, for it plays on
    const auto path =
        scene.frame ? askWhereToSave(*this, tr("Export a Figure"), "laboratory.png") : "";
    if (const QImage image = path.empty() ? QImage() : m_view->imageOf(scene); !image.isNull())
        write(path, [=](const Engine&, const std::filesystem::path& draft) {
            saveLabFigure(image, *scene.frame, draft);
        });
}

void LabWindow::saveEnsemble() {
    write(askWhereToSave(*this, tr("Save an Ensemble"),
                         QString::fromUtf8(m_run.experiment.name().data()) + ".nc"),
          [run = m_run](const Engine& engine, const std::filesystem::path& draft) {
              writeEnsemble(engine, run, draft);
          });
}

void LabWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(
        !m_writing.isRunning() ||
        QMessageBox::question(this, "Driftmap",
                              tr("A file is still being written. Stop that, and close?")) ==
            QMessageBox::Yes);
}

} // namespace driftmap
