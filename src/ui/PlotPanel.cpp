#include "ui/PlotPanel.h"

#include "io/output/Tables.h"
#include "render/Colours.h"
#include "render/FigureRenderer.h"
#include "render/Plots.h"
#include "ui/FileDialogs.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QEvent>
#include <QLabel>
#include <QMainWindow>
#include <QPainter>
#include <QPushButton>
#include <fmt/format.h>

namespace driftmap {

PlotPanel::PlotPanel(Document& document, const QString& name, QString advice,
                     const std::function<void()>& clear, QWidget* parent)
    : QWidget(parent), m_document(document), m_advice(std::move(advice)),
      m_sheet(new QWidget(this)), m_notes(new QLabel(this)) {
    setObjectName(name);
    m_sheet->setObjectName(name + "Sheet");
    m_sheet->setMinimumSize(340, 330);
    m_sheet->installEventFilter(this);
    m_notes->setTextFormat(Qt::PlainText);
    m_notes->setWordWrap(true);
    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const char* role, const QString& text,
                               const std::function<void()>& action) {
        auto* button = new QPushButton(text, this);
        button->setObjectName(name + role);
        connect(button, &QPushButton::clicked, this, action);
        buttons->addWidget(button);
        return button;
    };
    m_saveButtons = {addButton("Csv", tr("Save CSV…"), [this] { save(false); }),
                     addButton("Png", tr("Save Picture…"), [this] { save(true); })};
    addButton("Clear", tr("Remove"), clear);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2, 0, 2, 4);
    column->addWidget(m_sheet, 1);
    column->addWidget(m_notes);
    column->addLayout(buttons);
    setPlot({});
}

void PlotPanel::setPlot(std::optional<Plot> plot) {
    m_plot = std::move(plot);
    m_notes->setText(m_plot
                         ? QString::fromStdString(fmt::format("{}", fmt::join(m_plot->notes, " ")))
                         : QString());
    m_notes->setHidden(m_notes->text().isEmpty());
    for (QPushButton* button : m_saveButtons)
        button->setEnabled(m_plot.has_value());
    m_sheet->update();
}

bool PlotPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Paint)
        return false;
    QPainter painter(m_sheet);
    if (m_plot)
        painter.drawImage(m_sheet->rect(),
                          m_plot->draw(m_sheet->size() * devicePixelRatio(), devicePixelRatio()));
    else
        painter.drawText(m_sheet->rect().adjusted(20, 0, -20, 0),
                         Qt::AlignCenter | Qt::TextWordWrap, m_advice);
    return true;
}

void PlotPanel::save(bool asPicture) {
    const Plot plot = m_plot.value(); // now, for it may change while the dialog is open
    const auto source = m_document.frame()->source;
    const auto path =
        askWhereToSave(*this, tr("Save the Plot"), objectName() + (asPicture ? ".png" : ".csv"));
    if (path.empty())
        return;
    const QImage picture = asPicture ? plot.draw({2000, 1400}, 2.6) : QImage();
    m_document.write(source, [plot, picture, path, others = m_document.otherInputs()](
                                 const Engine& engine, PendingFiles& files) {
        const Provenance provenance{plot.plan, engine.catalog(), others, plot.questions};
        if (picture.isNull())
            CsvOutput(files, path, provenance).write(plot.csv(provenance));
        else
            savePng(picture, files.add(path, provenance.inputs()),
                    {{"scenario", provenance.text()}});
    });
}

namespace {

std::optional<Plot> probePlot(const Document& document) {
    const Frame& frame = *document.frame();
    if (!frame.findings->probe)
        return std::nullopt;
    return Plot{
        [found = frame.findings, plan = frame.plan, now = frame.elapsed](QSize size, double ratio) {
            return plotProbe(*found->probe, plan, size, ratio,
                             now < plan.duration ? std::optional(now) : std::nullopt);
        },
        [found = frame.findings](const Provenance& provenance) {
            return toCsv(*found->probe, provenance);
        },
        frame.plan};
}

std::optional<Plot> chainPlot(const Document& document) {
    const Frame& frame = *document.frame();
    if (!frame.chains)
        return std::nullopt;
    return Plot{[now = frame.chains, history = frame.chainHistory, asked = frame.questions.chains,
                 surface = frame.catalog().grid.surface()](QSize size, double ratio) {
                    return plotChains(*now, *history, asked, surface, size, ratio);
                },
                [history = frame.chainHistory](const Provenance& provenance) {
                    return toCsv(*history, provenance);
                },
                frame.plan,
                {},
                frame.questions};
}

std::optional<Plot> sectionPlot(const Document& document) {
    const std::shared_ptr<const Frame>& frame = document.frame();
    if (!frame->section)
        return std::nullopt;
    return Plot{
        [frame](QSize size, double ratio) { return plotSection(*frame, size, ratio); },
        [frame](const Provenance& provenance) { return toCsv(*frame->section, provenance); },
        frame->plan,
        {},
        frame->questions};
}

std::optional<Plot> connectivityPlot(const Document& document) {
    const auto& found = document.analyses().connectivity();
    if (!found.result)
        return std::nullopt;
    return Plot{[found](QSize size, double ratio) {
                    return plotConnectivity(*found.result, found.plan, size, ratio);
                },
                [found](const Provenance&) { return toCsv(*found.result); }, found.plan};
}

std::optional<Plot> skillPlot(const Document& document) {
    const auto& found = document.analyses().skill();
    if (!found.result)
        return std::nullopt;
    return Plot{
        [found, surface = document.frame()->catalog().grid.surface()](QSize size, double ratio) {
            return plotSkill(*found.result, found.plan, surface, size, ratio);
        },
        [found](const Provenance&) { return toCsv(*found.result); }, found.plan,
        found.result->notes};
}

} // namespace

QList<QAction*> addPlotDocks(Document& document, QMainWindow& window) {
    QList<QAction*> toggles;
    QDockWidget* first = nullptr;
    const auto add = [&](const char* name, const QString& title, const QString& advice, auto plotOf,
                         auto isAsked, const std::function<void()>& clear, auto* sender,
                         auto signal) {
        auto* dock = new QDockWidget(title, &window);
        dock->setObjectName(QString(name) + "Dock");
        auto* panel = new PlotPanel(
            document, name, advice,
            [=] {
                clear();
                dock->hide();
            },
            dock);
        dock->setWidget(panel);
        first != nullptr ? window.tabifyDockWidget(first, dock)
                         : window.addDockWidget(Qt::RightDockWidgetArea, first = dock);
        dock->hide();
        toggles << dock->toggleViewAction();
        QObject::connect(sender, signal, panel, [=, &document, wasAsked = false]() mutable {
            panel->setPlot(plotOf(document));
            if (!std::exchange(wasAsked, isAsked()) && wasAsked) {
                dock->show();
                dock->raise();
            }
        });
    };
    add(
        "probe", QObject::tr("Probe"),
        QObject::tr("Release particles, and choose a place with a probe tool."), probePlot,
        [&document] { return document.frame()->questions.probe.has_value(); },
        [&document] { document.edit([](Work& work) { work.questions.probe.reset(); }); }, &document,
        &Document::frameChanged);
    add(
        "connectivity", QObject::tr("Connectivity"),
        QObject::tr("Draw regions with the Region tool, or import them."), connectivityPlot,
        [&document] { return !document.work().regions.empty(); },
        [&document] { document.edit([](Work& work) { work.regions.clear(); }); },
        &document.analyses(), &Analyses::changed);
    add(
        "skill", QObject::tr("Skill"), QObject::tr("Import drifters to score the members against."),
        skillPlot, [&document] { return !document.work().drifters.empty(); },
        [&document] { document.edit([](Work& work) { work.drifters.clear(); }); },
        &document.analyses(), &Analyses::changed);
    add(
        "chains", QObject::tr("Lines and Booms"),
        QObject::tr("Draw a material line, a ring or a boom."), chainPlot,
        [&document] { return document.frame()->questions.chains.asksAnything(); },
        [&document] {
            document.edit([](Work& work) {
                ChainQuestions& chains = work.questions.chains;
                chains.lines = chains.booms = {};
                chains.boomMetres.clear();
            });
        },
        &document, &Document::frameChanged);
    add(
        "section", QObject::tr("Section"), QObject::tr("Draw a line with the Section tool."),
        sectionPlot, [&document] { return document.frame()->questions.section.has_value(); },
        [&document] { document.edit([](Work& work) { work.questions.section.reset(); }); },
        &document, &Document::frameChanged);
    return toggles;
}

} // namespace driftmap
