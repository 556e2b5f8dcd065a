#include "ui/QuestionBar.h"

#include <QActionGroup>

namespace driftmap {

QuestionBar::QuestionBar(Document& document, QWidget* parent)
    : QToolBar(tr("Maps"), parent), m_document(document) {
    setObjectName("maps");
    addMaps();
    addSeparator();
    addSwitch("contours", tr("&Contours"),
              tr("The smallest areas that hold 50, 90 and 95% of what is afloat"),
              &Questions::contours, false);
    addSwitch("centres", tr("&Tracks"),
              tr("The track of each member's centre, and of a particle in the mean field"),
              &Questions::centres, true);
    addSwitch("stranding", tr("Stra&nding"),
              tr("The share stranded on each stretch of coast; sets the coast rule to beach"),
              &Questions::stranding, true);
    addSwitch("byMember", tr("&Members"), tr("A small snapshot for each member"),
              &Questions::byMember, true);
}

void QuestionBar::addMaps() {
    using enum MapKind;
    auto* group = new QActionGroup(this);
    int key = Qt::Key_1;
    for (const MapKind kind :
         {Probability, Passage, ArrivalTime, Exposure, Agreement, Beached, FtleMean, FtleSpread}) {
        const MapTraits& traits = traitsOf(kind);
        QAction* action = group->addAction(QString::fromUtf8(traits.label.data()));
        action->setObjectName(QString::fromUtf8(traits.name.data()));
        action->setIconText(kind == FtleMean      ? tr("FTLE")
                            : kind == FtleSpread  ? tr("± FTLE")
                            : kind == ArrivalTime ? tr("Arrival")
                                                  : action->text());
        action->setToolTip(tr("The %1").arg(QString::fromUtf8(traits.meaning.data())));
        action->setShortcut(Qt::ALT | static_cast<Qt::Key>(key++));
        action->setCheckable(true);
        addAction(action);
        connect(action, &QAction::triggered, this, [this, kind] {
            m_document.edit([&](Work& work) {
                work.questions.map = kind;
                work.questions.byMember = work.questions.byMember && kind == Probability;
            });
        });
        connect(&m_document, &Document::scenarioSettled, this, [this, action, kind] {
            const bool exists = kind == Probability || isStretching(kind) ||
                                mapsOf(m_document.frame()->plan).contains(kind);
            action->setEnabled(exists);
            action->setChecked(m_document.questions().map == kind);
        });
    }
}

void QuestionBar::addSwitch(const char* name, const QString& text, const QString& help,
                            bool Questions::*setting, bool needsParticles) {
    QAction* action = addAction(text);
    action->setObjectName(name);
    action->setToolTip(help);
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, setting](bool isOn) {
        m_document.edit([&](Work& work) {
            work.questions.*setting = isOn;
            work.questions.map =
                work.questions.byMember ? MapKind::Probability : work.questions.map;
            work.scenario.coast =
                isOn && setting == &Questions::stranding ? Coast::Beach : work.scenario.coast;
        });
    });
    connect(&m_document, &Document::scenarioSettled, this, [this, action, setting, needsParticles] {
        action->setChecked(possibleOf(m_document.questions(), m_document.scenario()).*setting);
        action->setEnabled(!needsParticles || !m_document.frame()->plan.isTransfer());
    });
}

} // namespace driftmap
