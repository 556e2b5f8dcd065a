#include "ui/MainWindow.h"

#include "ui/DataPanel.h"
#include "ui/FileActions.h"
#include "ui/MessageBar.h"
#include "ui/PlotPanel.h"
#include "ui/QuestionBar.h"
#include "ui/ScenarioPanel.h"
#include "ui/StatusLine.h"
#include "ui/Timeline.h"
#include "ui/ToolPalette.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QScrollArea>
#include <QVBoxLayout>

namespace driftmap {
namespace {

void fillViewMenu(QMenu& menu, MapView* map) {
    menu.addAction(QObject::tr("Zoom &In"), QKeySequence::ZoomIn, map, [map] { map->zoom(1.5); });
    menu.addAction(QObject::tr("Zoom &Out"), QKeySequence::ZoomOut, map,
                   [map] { map->zoom(1 / 1.5); });
    menu.addAction(QObject::tr("Zoom to &All"), Qt::CTRL | Qt::Key_0, map, &MapView::showAll);
    menu.addAction(QObject::tr("Zoom to the &Cloud"), Qt::CTRL | Qt::Key_1, map,
                   &MapView::showCloud);
    menu.addSeparator();
    const auto addToggle = [&](const char* name, const QString& text, void (MapView::*set)(bool)) {
        QAction* action = menu.addAction(text, map, set);
        action->setObjectName(name);
        action->setCheckable(true);
        action->setChecked(true);
    };
    addToggle("showSpeed", QObject::tr("&Speed"), &MapView::setSpeedShown);
    addToggle("showParticles", QObject::tr("&Particles"), &MapView::setParticlesShown);
    menu.addSeparator();
}

} // namespace

MainWindow::MainWindow(Document& document) : m_map(new MapView(document)) {
    setWindowTitle("Driftmap");
    setWindowIcon(QIcon(":/resources/driftmap.png"));
    auto* centre = new QWidget(this);
    MapView* map = m_map;
    QWidget* mapHolder = QWidget::createWindowContainer(map, centre);
    mapHolder->setMinimumSize(560, 380);
    mapHolder->setFocusPolicy(Qt::ClickFocus);
    auto* timeline = new Timeline(document, centre);
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(mapHolder, 1);
    column->addWidget(timeline);
    setCentralWidget(centre);
    setStatusBar(new StatusLine(document, *map, this));

    new FileActions(document, *map, *menuBar()->addMenu(tr("&File")), *this);
    QMenu* viewMenu = menuBar()->addMenu(tr("&View"));
    fillViewMenu(*viewMenu, map);
    auto* tools = new ToolPalette(document, map->tools(), this);
    auto* questions = new QuestionBar(document, this);
    addToolBar(tools);
    addToolBarBreak();
    addToolBar(questions);
    menuBar()->addMenu(tr("Ma&p"))->addActions(questions->actions());
    menuBar()->addMenu(tr("T&ools"))->addActions(tools->actions());
    menuBar()->addMenu(tr("&Time"))->addActions(timeline->actions());

    const auto dock = [&](const QString& title, QWidget* panel) {
        auto* holder = new QDockWidget(title, this);
        holder->setWidget(panel);
        addDockWidget(Qt::LeftDockWidgetArea, holder);
        viewMenu->addAction(holder->toggleViewAction());
        return holder;
    };
    auto* scenario = new ScenarioPanel(document, this);
    auto* scroller = new QScrollArea(this);
    scroller->setWidget(scenario);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setMinimumWidth(scenario->sizeHint().width() + 16);
    QDockWidget* forecast = dock(tr("Forecast"), scroller);
    tabifyDockWidget(forecast, dock(tr("Data"), new DataPanel(document, this)));
    forecast->raise();
    viewMenu->addActions(addPlotDocks(document, *this));

    auto* messages = new MessageBar(*centre);
    connect(&document, &Document::failed, messages, &MessageBar::showMessage);
    connect(map, &MapView::failed, messages, &MessageBar::showMessage, Qt::QueuedConnection);
    connect(scenario, &ScenarioPanel::failed, messages, &MessageBar::showMessage);
    connect(&document, &Document::scenarioSettled, messages, &QWidget::hide);
    connect(&document, &Document::sourceChanged, this, [this, &document] {
        setWindowTitle(QString::fromStdString(document.frame()->catalog().title) + " – Driftmap");
    });
    mapHolder->setFocus();
    resize(1400, 860);
}

} // namespace driftmap
