#include "ui/SeedPanel.h"

#include "model/Errors.h"

#include <QAction>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>

namespace driftmap {

SeedPanel::SeedPanel(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_table(new QTableWidget(0, 2, this)) {
    m_table->setObjectName("seeds");
    m_table->setHorizontalHeaderLabels({tr("Name"), tr("Longitude,latitude")});
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->verticalHeader()->hide();
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setTabKeyNavigation(false);
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                             QAbstractItemView::AnyKeyPressed);
    auto* typed = new QLineEdit(this);
    typed->setObjectName("newSeed");
    typed->setPlaceholderText(tr("Add: -52.5,29.5 or 29°30'N,52°30'W"));
    auto* remove = new QPushButton(tr("Delete"), this);
    remove->setObjectName("deleteSeeds");
    auto* column = new QVBoxLayout(this);
    column->addWidget(typed);
    column->addWidget(m_table);
    column->addWidget(remove);
    m_table->addAction(QString(), QKeySequence::Delete, this, &SeedPanel::removeChosen)
        ->setShortcutContext(Qt::WidgetShortcut);

    connect(typed, &QLineEdit::returnPressed, this, [this, typed] {
        if (edit([&](std::vector<Shape>& seeds) {
                seeds.emplace_back(parseLonLat(typed->text().toStdString()));
            }))
            typed->clear();
    });
    connect(remove, &QPushButton::clicked, this, &SeedPanel::removeChosen);
    connect(m_table, &QTableWidget::itemChanged, this, &SeedPanel::take);
    connect(&document, &Document::workChanged, this, &SeedPanel::refresh);
}

bool SeedPanel::edit(const std::function<void(std::vector<Shape>&)>& change) {
    try {
        m_document.edit([&](Work& work) { change(work.scenario.seeds); });
        return true;
    } catch (const InputError& error) {
        emit failed(QString::fromUtf8(error.what()));
        refresh();
        return false;
    }
}

void SeedPanel::take(const QTableWidgetItem* item) {
    const std::string text = item->text().trimmed().toStdString();
    edit([&](std::vector<Shape>& seeds) {
        if (item->column() == 0)
            seeds.at(item->row()).name = text;
        else
            seeds.at(item->row()).parts = {{parseLonLat(text)}};
    });
}

void SeedPanel::removeChosen() {
    edit([&](std::vector<Shape>& seeds) {
        for (int row = m_table->rowCount() - 1; row >= 0; --row) {
            if (m_table->item(row, 0)->isSelected())
                seeds.erase(seeds.begin() + row);
        }
    });
}

void SeedPanel::refresh() {
    const std::vector<Shape>& seeds = m_document.scenario().seeds;
    const QSignalBlocker quiet(m_table);
    m_table->setRowCount(static_cast<int>(seeds.size()));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const Shape& seed = seeds[row];
        const std::array texts{seed.name, seed.isPoint() ? formatPair(seed.first())
                                                         : Shape(seed.kind, {}).describe()};
        for (const int column : {0, 1}) {
            if (m_table->item(row, column) == nullptr)
                m_table->setItem(row, column, new QTableWidgetItem);
            QTableWidgetItem& item = *m_table->item(row, column);
            item.setText(QString::fromStdString(texts.at(column)));
            item.setFlags(item.flags().setFlag(Qt::ItemIsEditable, column == 0 || seed.isPoint()));
        }
    }
}

} // namespace driftmap
