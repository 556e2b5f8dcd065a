// The seeds as a table, in which they are typed, named and deleted.
#pragma once

#include "ui/Document.h"

#include <QWidget>

class QTableWidget;
class QTableWidgetItem;

namespace driftmap {

class SeedPanel : public QWidget {
    Q_OBJECT

public:
    SeedPanel(Document& document, QWidget* parent);

signals:
    void failed(const QString& message);

private:
    bool edit(const std::function<void(std::vector<Shape>&)>& change);
    void take(const QTableWidgetItem* item);
    void removeChosen();
    void refresh();

    Document& m_document;
    QTableWidget* m_table;
};

} // namespace driftmap
