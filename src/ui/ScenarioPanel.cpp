#include "ui/ScenarioPanel.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <fmt/format.h>

namespace driftmap {
namespace {

/// Reads an optional setting, for which no text means the default.
template <class Value, class Parse>
auto reader(std::optional<Value> Scenario::*setting, Parse parse) {
    return [setting, parse](Scenario& scenario, const std::string& text) {
        scenario.*setting = text.empty() ? std::nullopt : std::optional<Value>(parse(text));
    };
}

template <class Value>
auto given(std::optional<Value> Scenario::*setting) {
    return [setting](const Scenario& scenario) { return (scenario.*setting).has_value(); };
}

} // namespace

ScenarioPanel::ScenarioPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_form(new QFormLayout(this)) {
    addReleaseRows();
    addPeriodRows();
    addPhysicsRows();
    setEnabled(false);
    connect(&document, &Document::sourceChanged, this, [this] { setEnabled(true); });
}

void ScenarioPanel::addReleaseRows() {
    addField({"seed", tr("&Seed"), tr("Longitude,latitude in degrees. Or click in the water."),
              [](Scenario& scenario, const std::string& text) {
                  scenario.seeds =
                      text.empty() ? std::vector<LonLat>() : std::vector{parseLonLat(text)};
              },
              [](const Scenario& scenario) { return !scenario.seeds.empty(); },
              [](const Frame& frame) {
                  const auto& seeds = frame.plan.seeds;
                  return seeds.empty() ? "click in the water"
                                       : fmt::format("{},{}", seeds[0].lon, seeds[0].lat);
              }});
    addField({"radius", tr("&Radius"),
              tr("Of the release disc, in m or km. The default is half a cell."),
              reader(&Scenario::radiusMetres, parseMetres), given(&Scenario::radiusMetres),
              [](const Frame& frame) {
                  return fmt::format("{:.4g}km", frame.plan.radiusMetres / 1000);
              }});
    addField(
        {"particles", tr("Particles a mem&ber"), tr("More particles give a smoother map."),
         reader(&Scenario::particles,
                [](const std::string& text) { return parseCount(text, 1, limits::particles); }),
         given(&Scenario::particles),
         [](const Frame& frame) { return std::to_string(frame.plan.particles); }});
    addField({"members", tr("&Members"),
              tr("Counted from 0, such as 0-9,12. Or mean, for the mean field."),
              [](Scenario& scenario, const std::string& text) {
                  scenario.members = parseMembers(text.empty() ? "all" : text);
              },
              [](const Scenario& scenario) { return !scenario.members.empty(); },
              [](const Frame& frame) { return formatMembers(frame.plan.members); }});

    QComboBox* level =
        addChoice("level", tr("&Level"), tr("Depth or pressure, as the files give it."),
                  [this](Scenario& scenario, int index) {
                      scenario.level = m_document.frame()->catalog().levels.values.at(index);
                  });
    connect(&m_document, &Document::sourceChanged, this, [this, level] {
        const Levels& levels = m_document.frame()->catalog().levels;
        level->clear();
        for (int index = 0; index < levels.size(); ++index)
            level->addItem(levels.values.empty() ? tr("only one")
                                                 : QString::fromStdString(levels.label(index)));
        level->setEnabled(levels.size() > 1);
    });
    connect(&m_document, &Document::scenarioSettled, this,
            [this, level] { level->setCurrentIndex(m_document.frame()->plan.level); });
}

void ScenarioPanel::addPeriodRows() {
    addField({"start", tr("St&art"), tr("In the data's calendar, such as 2005-04-01T06:00."),
              reader(&Scenario::start,
                     [this](const std::string& text) {
                         return m_document.frame()->catalog().time.calendar.parse(text);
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
        direction->setCurrentIndex(m_document.frame()->plan.backward ? 1 : 0);
    });
}

void ScenarioPanel::addPhysicsRows() {
    addField({"diffusivity", tr("Diff&usivity (m²/s)"),
              tr("0 for none. In the sea, the default stands for the eddies that the grid is too "
                 "coarse to hold."),
              reader(&Scenario::diffusivity, parseNumber), given(&Scenario::diffusivity),
              [](const Frame& frame) { return fmt::format("{:.4g}", frame.plan.diffusivity); }});
    QComboBox* coast = addChoice(
        "coast", tr("&Coast"), tr("Whether particles slide along the shore or strand on it."),
        [](Scenario& scenario, int index) { scenario.coast = static_cast<Coast>(index); });
    coast->addItems({tr("slide"), tr("beach")});
    connect(&m_document, &Document::scenarioSettled, this, [this, coast] {
        coast->setCurrentIndex(static_cast<int>(m_document.frame()->plan.coast));
    });
}

bool ScenarioPanel::edit(const std::function<void(Scenario&)>& change) {
    Scenario scenario = m_document.scenario();
    try {
        change(scenario);
        m_document.setScenario(scenario);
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
        const QString inForce = QString::fromStdString(field.inForce(*m_document.frame()));
        const bool isSet = field.isSet(m_document.scenario());
        line->setPlaceholderText(isSet ? tr("default") : inForce);
        if (!line->isModified())
            line->setText(isSet ? inForce : QString());
    };
    const auto apply = [this, line, field, show] {
        line->setModified(false);
        if (!edit([&](Scenario& scenario) {
                field.read(scenario, line->text().trimmed().toStdString());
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
