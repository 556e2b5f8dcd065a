// The scenario's settings. Each takes the same text as its option on the command line.
#pragma once

#include "ui/Document.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace driftmap {

struct Settings : Scenario, Questions {
    std::optional<double> exaggeration;
};

class ScenarioPanel : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioPanel(Document& document, QWidget* parent = nullptr);

signals:
    void failed(const QString& message);

private:
    /// A text field. When it is empty it shows, greyed, the default that is in force.
    struct Field {
        const char* name;
        QString label;
        QString help;
        std::function<void(Settings&, const std::string&)>
            read; ///< given "" to restore the default
        std::function<bool(const Settings&)> isSet;
        std::function<std::string(const Frame&)> inForce;
    };

    void addField(const Field& field);
    QComboBox* addChoice(const char* name, const QString& label, const QString& help,
                         const std::function<void(Scenario&, int)>& choose);
    void addHeading(const QString& text);
    void addForcingRow(Role role, const char* name, const QString& label,
                       std::shared_ptr<const FieldSource> Scenario::*setting);
    void addEnsembleRows();
    void addMapRows();
    void addReleaseRows();
    void addPeriodRows();
    void addPhysicsRows();
    void addLevelRow();
    void addDepthRows();
    void addChainRows();
    Settings settings() const {
        return {m_document.editedScenario(), m_document.questions(),
                m_document.work().style.exaggeration};
    }
    bool edit(const std::function<void(Settings&)>& change);

    Document& m_document;
    QFormLayout* m_form;
};

} // namespace driftmap
