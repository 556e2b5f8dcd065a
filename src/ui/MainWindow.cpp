#include "ui/MainWindow.h"

#include "ui/ComparePanel.h"
#include "ui/DataPanel.h"
#include "ui/FileActions.h"
#include "ui/LabWindow.h"
#include "ui/LayerPanel.h"
#include "ui/Menus.h"
#include "ui/MessageBar.h"
#include "ui/PlotPanel.h"
#include "ui/QuestionBar.h"
#include "ui/ScenarioPanel.h"
#include "ui/SeedPanel.h"
#include "ui/StatusLine.h"
#include "ui/Theme.h"
#include "ui/Timeline.h"
#include "ui/ToolPalette.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QScrollArea>
#include <QVBoxLayout>

namespace driftmap {

MainWindow::MainWindow(Document& document)
    : m_document(document), m_map(new MapView(document)),
      m_projects(new Projects(document, *m_map, *this)) {
    setWindowTitle("Driftmap[*]");
    setWindowIcon(QIcon(":/resources/driftmap.png"));
    setIconSize({20, 20});
    QWidget* centre = addCentre();
    auto* messages = new MessageBar(*centre);
    setStatusBar(new StatusLine(document, *m_map, this));

    QToolBar* bar = addToolBar(tr("File"));
    bar->setObjectName("file");
    auto* tools = new ToolPalette(document, m_map->tools(), this);
    auto* questions = new QuestionBar(document, this);
    addToolBar(tools);
    addToolBar(questions);
    new FileActions(document, *m_map, *m_projects, *menuBar()->addMenu(tr("&File")), *bar, *this);
    fillEditMenu(*menuBar()->addMenu(tr("&Edit")), *bar, document, *m_projects, *m_map);
    QMenu* view = menuBar()->addMenu(tr("&View"));
    fillViewMenu(*view, document, *m_map);
    QMenu* panels = view->addMenu(tr("Pa&nels"));
    addDocks(*panels, messages);
    fillThemeMenu(*view->addMenu(tr("T&heme")));
    menuBar()->addMenu(tr("Ma&p"))->addActions(questions->actions());
    questions->addAction(view->findChild<QAction*>("inSpace"));
    QMenu* toolMenu = menuBar()->addMenu(tr("T&ools"));
    toolMenu->addActions(tools->actions());
    toolMenu->addSeparator();
    toolMenu
        ->addAction(tr("Flow Laborator&y…"), Qt::CTRL | Qt::Key_L, this,
                    [this] { LabWindow::showOver(*this, m_document.engineOptions()); })
        ->setObjectName("openLaboratory");
    menuBar()->addMenu(tr("&Time"))->addActions(centre->findChild<Timeline*>()->actions());
    fillHelpMenu(*menuBar()->addMenu(tr("&Help")), *this);

    connect(&document, &Document::failed, messages, &MessageBar::showMessage);
    connect(m_map, &MapView::failed, messages, &MessageBar::showMessage, Qt::QueuedConnection);
    connect(m_projects, &Projects::failed, messages, &MessageBar::showMessage);
    connect(&document, &Document::edited, messages, &QWidget::hide);
    const auto retitle = [this] {
        const std::string name = !m_document.file().empty() ? m_document.file().filename().string()
                                 : m_document.frame()       ? m_document.frame()->catalog().title
                                                            : "";
        setWindowTitle(name.empty() ? "Driftmap[*]"
                                    : QString::fromStdString(name).replace("[*]", "[*][*]") +
                                          "[*] – Driftmap");
        setWindowModified(m_document.isModified());
    };
    connect(&document, &Document::sourceChanged, this, retitle);
    connect(&document, &Document::workChanged, this, retitle);

    resize(1400, 860);
    panels->addSeparator();
    panels->addAction(tr("&Reset the Layout"), this,
                      [this, usual = saveState()] { restoreState(usual); });
    restoreGeometry(userSettings().value("geometry").toByteArray());
    restoreState(userSettings().value("layout").toByteArray());
}

QWidget* MainWindow::addCentre() {
    auto* centre = new QWidget(this);
    QWidget* holder = nullptr;
    if (m_map->canDraw()) {
        holder = QWidget::createWindowContainer(m_map, centre);
    } else {
        auto* label = new QLabel(
            tr("Driftmap needs OpenGL 3.3 to draw its map, and this display does not have "
               "it.\n\nUpdate the graphics driver, or start Driftmap with LIBGL_ALWAYS_SOFTWARE=1 "
               "in the environment.\nThe command driftmap run needs no display."),
            centre);
        label->setObjectName("noOpenGl");
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        static_cast<QObject*>(m_map)->setParent(this);
        holder = label;
    }
    holder->setObjectName("mapHolder");
    holder->setAccessibleName(tr("Map"));
    holder->setMinimumSize(560, 380);
    holder->setFocusPolicy(Qt::StrongFocus);
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(holder, 1);
    column->addWidget(new Timeline(m_document, centre));
    setCentralWidget(centre);
    holder->setFocus();
    return centre;
}

void MainWindow::addDocks(QMenu& panels, MessageBar* messages) {
    const auto reporting = [&](auto* panel) {
        connect(panel, &std::remove_pointer_t<decltype(panel)>::failed, messages,
                &MessageBar::showMessage);
        return panel;
    };
    const auto scrolling = [&](QWidget* panel) {
        auto* scroller = new QScrollArea(this);
        scroller->setWidget(panel);
        scroller->setWidgetResizable(true);
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setFocusPolicy(Qt::NoFocus);
        scroller->setMinimumWidth(panel->minimumSizeHint().width() + 16);
        return scroller;
    };
    auto* settings = new QWidget(this);
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(reporting(new ComparePanel(m_document, this)));
    column->addWidget(reporting(new ScenarioPanel(m_document, this)), 1);

    QDockWidget* first = nullptr;
    int key = Qt::Key_1;
    const auto add = [&](const char* name, const QString& title, QWidget* panel) {
        auto* dock = new QDockWidget(title, this);
        dock->setObjectName(name);
        dock->setWidget(panel);
        first != nullptr ? tabifyDockWidget(first, dock)
                         : addDockWidget(Qt::LeftDockWidgetArea, first = dock);
        panels
            .addAction(title, Qt::CTRL | Qt::ALT | static_cast<Qt::Key>(key++), dock,
                       [dock] {
                           dock->show();
                           dock->raise();
                           for (QWidget* each : dock->widget()->findChildren<QWidget*>()) {
                               if (each->isEnabled() && (each->focusPolicy() & Qt::TabFocus) != 0)
                                   return each->setFocus();
                           }
                       })
            ->setObjectName(QString(name) + "Action");
    };
    add("forecastDock", tr("Forecast"), scrolling(settings));
    add("layersDock", tr("Layers"), scrolling(reporting(new LayerPanel(m_document, this))));
    add("seedsDock", tr("Seeds"), reporting(new SeedPanel(m_document, this)));
    add("dataDock", tr("Data"), new DataPanel(m_document, this));
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    first->raise();
    panels.addActions(addPlotDocks(m_document, *this));
    panels.addAction(tr("Go to the &Map"), Qt::CTRL | Qt::Key_M, this,
                     [this] { findChild<QWidget*>("mapHolder")->setFocus(); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (auto* laboratory = findChild<LabWindow*>(); laboratory != nullptr && !laboratory->close())
        return event->ignore();
    const bool keepsWriting =
        m_document.isWriting() &&
        QMessageBox::question(this, "Driftmap",
                              tr("A file is still being written. Stop that, and quit?")) !=
            QMessageBox::Yes;
    if (keepsWriting || !m_projects->mayDiscard())
        return event->ignore();
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        if (dock->findChild<PlotPanel*>() != nullptr)
            dock->hide(); // the next start has nothing to plot
    }
    userSettings().setValue("geometry", saveGeometry());
    userSettings().setValue("layout", saveState());
    event->accept();
}

} // namespace driftmap
