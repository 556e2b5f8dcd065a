#include "ui/ScenarioPanel.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "ui/FileDialogs.h"
#include "ui/SettingForms.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <fmt/format.h>

namespace driftmap {

ScenarioPanel::ScenarioPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_form(new QFormLayout(this)) {
    m_form->setVerticalSpacing(3);
    addHeading(tr("Release"));
    addReleaseRows();
    addPeriodRows();
    addHeading(tr("Ensemble"));
    addEnsembleRows();
    addHeading(tr("Drift"));
    addLevelRow();
    addPhysicsRows();
    addHeading(tr("Maps"));
    addMapRows();
    addHeading(tr("Depth"));
    addDepthRows();
    addHeading(tr("Lines and booms"));
    addChainRows();
    setEnabled(false);
    connect(&document, &Document::sourceChanged, this, [this] { setEnabled(true); });
}

void ScenarioPanel::addReleaseRows() {
    addField({"seed", tr("&Seed"),
              tr("Longitude,latitude in degrees, or with minutes: 29°30'N,52°30'W. Or click in the "
                 "water."),
              [](Scenario& scenario, const std::string& text) {
                  scenario.seeds =
                      text.empty() ? std::vector<Shape>() : std::vector{Shape(parseLonLat(text))};
              },
              [](const Scenario& scenario) { return !scenario.seeds.empty(); },
              [](const Frame& frame) {
                  const auto& seeds = frame.plan.seeds;
                  if (seeds.size() != 1)
                      return seeds.empty() ? "click in the water"
                                           : formatCount(std::ssize(seeds), "seed");
                  return seeds[0].isPoint() ? formatPair(seeds[0].first()) : seeds[0].describe();
              }});
    addField({"radius", tr("&Radius"),
              tr("Of the release disc, in m or km. The default is half a cell."),
              reader(&Scenario::radiusMetres, parseMetres), given(&Scenario::radiusMetres),
              [](const Frame& frame) { return kilometres(frame.plan.radiusMetres); }});
    addField(
        {"particles", tr("Particles"),
         tr("For each member and seed; with transfer, for each member and cell. More give a "
            "smoother map."),
         reader(&Scenario::particles,
                [](const std::string& text) { return parseCount(text, 1, limits::particles); }),
         given(&Scenario::particles),
         [](const Frame& frame) { return std::to_string(frame.plan.particles); }});
    addField({"releaseOver", tr("Spread over"), tr("Releases evenly over this time, such as 2d."),
              reader(&Scenario::releaseOver, parseDuration), given(&Scenario::releaseOver),
              [](const Frame& frame) {
                  return frame.plan.releaseOver > Seconds(0)
                             ? formatDuration(frame.plan.releaseOver)
                             : "all at once";
              }});
}

void ScenarioPanel::addPeriodRows() {
    addField({"start", tr("St&art"), tr("In the data's calendar, such as 2005-04-01T06:00."),
              reader(&Scenario::start,
                     [this](const std::string& text) {
                         return m_document.editedFrame().catalog().time.calendar.parse(text);
                     }),
              given(&Scenario::start), [](const Frame& frame) {
                  return frame.catalog().time.calendar.format(frame.plan.start);
              }});
    addField({"duration", tr("&Duration"),
              tr("In s, min, h or d, such as 10d. The default is the rest of the record."),
              reader(&Scenario::duration, parseDuration), given(&Scenario::duration),
              [](const Frame& frame) { return formatDuration(frame.plan.duration); }});
    QComboBox* direction =
        addChoice("direction", tr("Directio&n"), tr("Backward shows where things came from."),
                  [](Scenario& scenario, int index) { scenario.backward = index == 1; });
    direction->addItems({tr("forward"), tr("backward")});
    connect(&m_document, &Document::scenarioSettled, this, [this, direction] {
        direction->setCurrentIndex(m_document.editedFrame().plan.backward ? 1 : 0);
    });
}

void ScenarioPanel::addEnsembleRows() {
    addField({"members", tr("&Members"),
              tr("Counted from 0, such as 0-9,12. Or mean, for the mean field."),
              [](Scenario& scenario, const std::string& text) {
                  scenario.members = parseMembers(text.empty() ? "all" : text);
              },
              [](const Scenario& scenario) { return !scenario.members.empty(); },
              [](const Frame& frame) {
                  return formatMembers(frame.plan.lag ? std::vector{frame.plan.laggedMember}
                                                      : frame.plan.members);
              }});
    addField({"mix", tr("Mi&x every"),
              tr("Each particle draws a new member at this interval, such as 12h."),
              reader(&Scenario::mix, parseDuration), given(&Scenario::mix), [](const Frame& frame) {
                  return frame.plan.mix ? formatDuration(*frame.plan.mix) : "never";
              }});
    addField({"lagged", tr("La&gged"),
              tr("Pools release dates from one run: 10,2d is ten of them, two days apart. This is "
                 "not forecast uncertainty."),
              reader(&Scenario::lag, parseLag), given(&Scenario::lag), [](const Frame& frame) {
                  return frame.plan.lag ? formatLag(*frame.plan.lag) : "no";
              }});
    QComboBox* method =
        addChoice("method", tr("Method"),
                  tr("Transfer builds matrices once, and then answers any seed at once."),
                  [](Scenario& scenario, int index) {
                      scenario.method = static_cast<Method>(index);
                      scenario.particles.reset(); // the two count them differently
                  });
    method->addItems({tr("particles"), tr("transfer")});
    connect(&m_document, &Document::scenarioSettled, this, [this, method] {
        method->setCurrentIndex(static_cast<int>(m_document.editedFrame().plan.method));
    });
}

void ScenarioPanel::addMapRows() {
    addField({"smooth", tr("Smoothing"),
              tr("The width of a Gaussian for the snapshot and the exposure, such as 10km."),
              reader(&Scenario::smoothMetres, parseMetres), given(&Scenario::smoothMetres),
              [](const Frame& frame) {
                  return frame.plan.smoothMetres > 0 ? kilometres(frame.plan.smoothMetres) : "none";
              }});
    addField(
        {"leastPassage", tr("Least passage"),
         tr("Arrival time and agreement are shown only where this share of the particles passes."),
         [](Settings& settings, const std::string& text) {
             settings.leastPassage = text.empty() ? Questions().leastPassage : parseShare(text);
         },
         [](const Settings& settings) { return settings.leastPassage != Questions().leastPassage; },
         [](const Frame& frame) {
             return fmt::format("{:g}%", 100 * frame.questions.leastPassage);
         }});
    addField({"stretch", tr("Stretch of coast"),
              tr("The length by which stranding is counted, such as 25km."),
              reader(&Questions::stretchMetres, parseLength), given(&Questions::stretchMetres),
              [](const Frame& frame) {
                  return frame.questions.stretchMetres ? kilometres(*frame.questions.stretchMetres)
                                                       : "8 cells";
              }});
}

void ScenarioPanel::addPhysicsRows() {
    addField({"diffusivity", tr("Diff&usivity (m²/s)"),
              tr("0 for none. In the sea, the default stands for the eddies that the grid is too "
                 "coarse to hold."),
              reader(&Scenario::diffusivity, parseNumber), given(&Scenario::diffusivity),
              [](const Frame& frame) { return fmt::format("{:.4g}", frame.plan.diffusivity); }});
    addField(
        {"dt", tr("Longest step"),
         tr("In s, min, h or d. The default is chosen for accuracy from the flow and the grid."),
         reader(&Scenario::longestStep, parseDuration), given(&Scenario::longestStep),
         [](const Frame& frame) {
             return frame.plan.askedStep ? formatDuration(*frame.plan.askedStep) : "automatic";
         }});
    QComboBox* coast = addChoice(
        "coast", tr("&Coast"), tr("Whether particles slide along the shore or strand on it."),
        [](Scenario& scenario, int index) { scenario.coast = static_cast<Coast>(index); });
    coast->addItems({tr("slide"), tr("beach")});
    connect(&m_document, &Document::scenarioSettled, this, [this, coast] {
        coast->setCurrentIndex(static_cast<int>(m_document.editedFrame().plan.coast));
    });
    addForcingRow(Role::Wind, "wind", tr("&Wind"), &Scenario::wind);
    addField({"windage", tr("Windage"), tr("The share of the wind that is added, such as 3%."),
              reader(&Scenario::windage, parseShare), given(&Scenario::windage),
              [](const Frame& frame) {
                  const auto& forcings = frame.plan.forcings;
                  return !forcings.empty() && forcings.front().isWind
                             ? fmt::format("{:g}%", 100 * forcings.front().share)
                             : "no wind";
              }});
    addForcingRow(Role::StokesDrift, "stokes", tr("Sto&kes drift"), &Scenario::stokes);
}

void ScenarioPanel::addHeading(const QString& text) {
    auto* label = new QLabel(text, this);
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    label->setContentsMargins(0, m_form->rowCount() > 0 ? 6 : 0, 0, 0);
    m_form->addRow(label);
}

void ScenarioPanel::addForcingRow(Role role, const char* name, const QString& label,
                                  std::shared_ptr<const FieldSource> Scenario::*setting) {
    auto* button = new QPushButton(this);
    button->setObjectName(name);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_form->addRow(label, button);
    connect(button, &QPushButton::clicked, this, [=, this] {
        if (!(m_document.editedScenario().*setting))
            return m_document.addForcing(role, askForData(*this, tr("Add Files")));
        edit([&](Scenario& scenario) {
            scenario.*setting = nullptr;
            scenario.windage = scenario.wind ? scenario.windage : std::nullopt;
        });
    });
    connect(&m_document, &Document::scenarioSettled, this, [=, this] {
        const auto& source = m_document.editedScenario().*setting;
        const QString title = source ? QString::fromStdString(source->catalog().title) : QString();
        button->setText(
            source
                ? tr("Remove %1")
                      .arg(fontMetrics().elidedText(title, Qt::ElideMiddle, 100).replace('&', "&&"))
                : tr("Add files…"));
    });
}

bool ScenarioPanel::edit(const std::function<void(Settings&)>& change) {
    Settings settings = this->settings();
    try {
        change(settings);
        m_document.edit([&](Work& work) {
            if (m_document.editsOther() && settings.seeds != work.comparison->scenario.seeds)
                work.comparison->sharesSeeds = false;
            m_document.editedIn(work) = static_cast<Scenario>(settings);
            work.questions = static_cast<Questions>(settings);
            work.style.exaggeration = settings.exaggeration;
        });
        return true;
    } catch (const InputError& error) {
        emit failed(QString::fromUtf8(error.what()));
        return false;
    }
}

void ScenarioPanel::addField(const Field& field) {
    auto* line = new QLineEdit(this);
    line->setObjectName(field.name);
    line->setToolTip(field.help);
    line->setClearButtonEnabled(true);
    line->setMinimumWidth(fontMetrics().horizontalAdvance("2000-00-00T00:00:00") + 36);
    m_form->addRow(field.label, line);

    const auto show = [this, line, field] {
        const QString inForce = QString::fromStdString(field.inForce(m_document.editedFrame()));
        const bool isSet = field.isSet(settings());
        line->setPlaceholderText(isSet ? tr("default") : inForce);
        if (!line->isModified())
            line->setText(isSet ? inForce : QString());
    };
    const auto apply = [this, line, field, show] {
        line->setModified(false);
        if (!edit([&](Settings& settings) {
                field.read(settings, line->text().trimmed().toStdString());
            }))
            show(); // the message quotes the text, and the field must not claim it
    };
    connect(line, &QLineEdit::editingFinished, this, [line, apply] {
        if (line->isModified())
            apply();
    });
    connect(line, &QLineEdit::textEdited, this, [line, apply] {
        if (line->text().isEmpty() && !line->hasFocus())
            apply(); // the clear button
    });
    connect(&m_document, &Document::scenarioSettled, this, show);
    connect(&m_document, &Document::workChanged, this, [this, show] {
        if (m_document.frame() && m_document.isCurrent()) // as when only the style has changed
            show();
    });
}

QComboBox* ScenarioPanel::addChoice(const char* name, const QString& label, const QString& help,
                                    const std::function<void(Scenario&, int)>& choose) {
    auto* box = new QComboBox(this);
    box->setObjectName(name);
    box->setToolTip(help);
    m_form->addRow(label, box);
    connect(box, &QComboBox::activated, this, [this, choose](int index) {
        edit([&](Scenario& scenario) { choose(scenario, index); });
    });
    return box;
}

} // namespace driftmap
