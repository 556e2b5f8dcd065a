// The scenario panel's rows for depth, material lines and booms.
#include "ui/ScenarioPanel.h"

#include "model/Errors.h"
#include "model/Limits.h"
#include "ui/SettingForms.h"

#include <QComboBox>
#include <QLineEdit>

namespace driftmap {

void ScenarioPanel::addLevelRow() {
    QComboBox* level =
        addChoice("level", tr("&Level"),
                  tr("One of the files' levels, or any depth or pressure between them that you "
                     "type. On terrain-following levels, type metres."),
                  [this](Scenario& scenario, int index) {
                      scenario.level = m_document.editedFrame().catalog().levels.values.at(index);
                  });
    level->setEditable(true);
    level->setInsertPolicy(QComboBox::NoInsert);
    level->setCompleter(nullptr);
    const auto show = [this, level] {
        const Frame& frame = m_document.editedFrame();
        const Levels& levels = frame.catalog().levels;
        if (!frame.plan.levelValue || level->lineEdit()->isModified())
            return;
        const auto stored = std::ranges::find(levels.values, *frame.plan.levelValue);
        level->setCurrentIndex(
            stored == levels.values.end() ? -1 : static_cast<int>(stored - levels.values.begin()));
        level->setEditText(QString::fromStdString(levels.label(*frame.plan.levelValue)));
    };
    connect(level->lineEdit(), &QLineEdit::editingFinished, this, [this, level, show] {
        if (!level->lineEdit()->isModified())
            return;
        level->lineEdit()->setModified(false);
        const auto read = [&](Scenario& scenario) {
            const std::string typed = level->currentText().trimmed().toStdString();
            const std::string units = m_document.editedFrame().catalog().levels.label(1).substr(1);
            const std::string_view bare = trimmed(units);
            scenario.level =
                typed.empty() ? std::nullopt
                              : std::optional(parseNumber(typed.substr(
                                    0, typed.size() - (typed.ends_with(bare) ? bare.size() : 0))));
        };
        if (!edit(read))
            show();
    });
    connect(&m_document, &Document::sourceChanged, this, [this, level] {
        const Levels& levels = m_document.editedFrame().catalog().levels;
        level->clear();
        for (int index = 0; index < levels.size(); ++index)
            level->addItem(levels.values.empty()
                               ? tr("only one")
                               : QString::fromStdString(levels.label(levels.values[index])));
        level->setEnabled(levels.size() > 1);
    });
    connect(&m_document, &Document::scenarioSettled, this, show);
}

void ScenarioPanel::addDepthRows() {
    QComboBox* motion =
        addChoice("motion", tr("Motion"),
                  tr("In 3D, particles start at the level and follow the vertical velocity too."),
                  [](Scenario& scenario, int index) {
                      scenario = index == 0 ? flattened(scenario) : scenario;
                      scenario.isDeep = index == 1;
                  });
    motion->addItems({tr("on the level"), tr("in 3D")});
    connect(&m_document, &Document::scenarioSettled, this, [this, motion] {
        motion->setCurrentIndex(m_document.editedFrame().plan.isDeep ? 1 : 0);
    });

    const auto inDepth = [](auto read) {
        return [read](Settings& settings, const std::string& text) {
            read(settings, text);
            settings.isDeep = settings.isDeep || !text.empty();
        };
    };
    addField({"verticalDiffusivity", tr("Mixing (m²/s)"),
              tr("The vertical diffusivity. Giving one turns 3D on."),
              inDepth(reader(&Scenario::verticalDiffusivity, parseNumber)),
              given(&Scenario::verticalDiffusivity), [](const Frame& frame) {
                  return fmt::format("{:g}", frame.plan.verticalDiffusivity);
              }});
    addField(
        {"riseSpeed", tr("Rising speed"),
         tr("Through the water, such as 1mm/s; or -20m/d for sinking. Giving one turns 3D on."),
         inDepth(reader(&Scenario::riseSpeed, parseSpeed)), given(&Scenario::riseSpeed),
         [](const Frame& frame) { return fmt::format("{:.4g}m/s", frame.plan.riseSpeed); }});
    addField(
        {"depths", tr("Map depths"),
         tr("The maps count only the particles between these depths, in metres, such as 0,50."),
         inDepth(reader(&Scenario::depths, parseDepths)), given(&Scenario::depths),
         [](const Frame& frame) {
             return frame.plan.depths ? formatRange(*frame.plan.depths) : "all";
         }});
    addField({"exaggeration", tr("Exaggeration"), tr("Of depths in the 3D view."),
              reader(&Settings::exaggeration, parseExaggeration), given(&Settings::exaggeration),
              [this](const Frame&) {
                  const auto factor = m_document.work().style.exaggeration;
                  return factor ? fmt::format("{:g}", *factor) : "to fit";
              }});
    addField({"sectionReach", tr("Section's reach"),
              tr("Particles this near the line of a section count in it, such as 10km."),
              reader(&Questions::sectionReachMetres, parseLength),
              given(&Questions::sectionReachMetres), [](const Frame& frame) {
                  return frame.questions.sectionReachMetres
                             ? kilometres(*frame.questions.sectionReachMetres)
                             : "a tenth of its length";
              }});
}

void ScenarioPanel::addChainRows() {
    const auto add = [&](const char* name, const QString& label, const QString& help, auto setting,
                         auto parse, auto format) {
        addField({name, label, help,
                  [=](Settings& settings, const std::string& text) {
                      settings.chains.*setting =
                          text.empty() ? ChainQuestions().*setting : parse(text);
                  },
                  [=](const Settings& settings) {
                      return settings.chains.*setting != ChainQuestions().*setting;
                  },
                  [=](const Frame& frame) { return format(frame.questions.chains.*setting); }});
    };
    add(
        "linePoints", tr("Most points"), tr("That a material line may have in one member."),
        &ChainQuestions::mostPoints,
        [](const std::string& text) {
            return static_cast<int>(parseCount(text, limits::leastLinePoints, limits::linePoints));
        },
        [](int count) { return std::to_string(count); });
    add("boomLength", tr("Boom length"), tr("Of each boom in turn, such as 600m,1km."),
        &ChainQuestions::boomMetres, parseLengths, [](const std::vector<double>& metres) {
            return metres.empty() ? "1.2 times the gap" : formatLengths(metres);
        });
    add("boomDraft", tr("Boom draft"), tr("How deep the booms hang. The load is in proportion."),
        &ChainQuestions::draftMetres, parseLength,
        [](double metres) { return formatLengths({metres}); });
    add("leakSpeed", tr("Leak speed"), tr("The current across a boom above which it leaks."),
        &ChainQuestions::leakSpeed, parseLeakSpeed,
        [](double speed) { return fmt::format("{:.4g}m/s", speed); });
}

} // namespace driftmap
