#include "ui/ComparePanel.h"

#include "model/Errors.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace driftmap {

ComparePanel::ComparePanel(Document& document, QWidget* parent) : QWidget(parent) {
    auto* form = new QFormLayout(this);
    form->setVerticalSpacing(3);
    form->setContentsMargins(form->contentsMargins() -
                             QMargins(0, 0, 0, form->contentsMargins().bottom()));
    const auto addBox = [&](const char* name, const QString& text, const QString& help,
                            const std::function<void(Work&, bool)>& set) {
        auto* box = new QCheckBox(text, this);
        box->setObjectName(name);
        box->setToolTip(help);
        form->addRow(box);
        connect(box, &QCheckBox::clicked, this, [&document, set](bool isOn) {
            document.edit([&](Work& work) { set(work, isOn); });
        });
        return box;
    };
    QCheckBox* compare =
        addBox("compare", tr("Compare two views"),
               tr("Shows a copy of the forecast on the right, whose members, level or any other "
                  "setting can then be changed"),
               [](Work& work, bool isOn) {
                   work.comparison = isOn ? std::optional(Comparison{work.scenario}) : std::nullopt;
               });
    connect(compare, &QCheckBox::clicked, &document, &Document::setEditsOther);
    auto* side = new QComboBox(this);
    side->setObjectName("editedSide");
    side->addItems({tr("the left view"), tr("the right view")});
    form->addRow(tr("Settings are of"), side);
    connect(side, &QComboBox::activated, this,
            [&document](int index) { document.setEditsOther(index == 1); });
    auto* later = new QLineEdit(this);
    later->setObjectName("later");
    later->setPlaceholderText(tr("the same time"));
    later->setToolTip(tr("In s, min, h or d, such as 2d; or -2d for earlier"));
    form->addRow(tr("Right is later by"), later);
    connect(later, &QLineEdit::editingFinished, this, [this, &document, later] {
        const QString text = later->text().trimmed();
        const bool isEarlier = text.startsWith('-');
        try {
            const Seconds size = text.isEmpty() || text == "0"
                                     ? Seconds(0)
                                     : parseDuration(text.mid(isEarlier ? 1 : 0).toStdString());
            if (document.work().comparison)
                document.edit(
                    [&](Work& work) { work.comparison->later = isEarlier ? -size : size; });
        } catch (const InputError& error) {
            emit failed(QString::fromUtf8(error.what()));
        }
    });
    QCheckBox* shares = addBox("sharesSeeds", tr("Same seeds in both"),
                               tr("Otherwise the right view keeps the seeds that it has"),
                               [](Work& work, bool isOn) {
                                   work.comparison->scenario.seeds = work.otherScenario().seeds;
                                   work.comparison->sharesSeeds = isOn;
                               });
    QCheckBox* difference =
        addBox("difference", tr("Show right less left"),
               tr("Draws the difference of the two maps on the right"),
               [](Work& work, bool isOn) { work.comparison->showsDifference = isOn; });
    const auto refresh = [=, &document] {
        const Comparison now = document.work().comparison.value_or(Comparison());
        compare->setChecked(document.work().comparison.has_value());
        for (int row = 1; row < form->rowCount(); ++row)
            form->setRowVisible(row, compare->isChecked());
        side->setCurrentIndex(document.editsOther() ? 1 : 0);
        if (!later->hasFocus())
            later->setText(now.later == Seconds(0)
                               ? QString()
                               : QString::fromStdString(formatDuration(now.later)));
        shares->setChecked(now.sharesSeeds);
        difference->setChecked(now.showsDifference);
    };
    refresh();
    connect(&document, &Document::workChanged, this, refresh);
    connect(&document, &Document::scenarioSettled, this, refresh);
}

} // namespace driftmap
