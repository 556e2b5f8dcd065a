// The layers: their order, visibility, opacity, colours and range; and the projection and title.
#pragma once

#include "ui/Document.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;

namespace driftmap {

class LayerPanel : public QWidget {
    Q_OBJECT

public:
    LayerPanel(Document& document, QWidget* parent);

signals:
    void failed(const QString& message);
    void refreshed();

private:
    LayerKind chosen() const;
    void editStyle(const std::function<void(Style&)>& change, int gesture = 0);
    void addList();
    void addLayerRows();
    void addMapRows();
    QComboBox* addChoice(const char* name, const QString& label, const QString& help,
                         const std::function<void(Style&, const QVariant&)>& choose,
                         const std::function<QVariant(const Style&)>& valueOf);
    QLineEdit* addText(const char* name, const QString& label, const QString& help,
                       const std::function<void(Style&, const std::string&)>& read,
                       const std::function<std::string(const Style&)>& textOf);
    void takeList();
    void refresh();

    Document& m_document;
    QFormLayout* m_form;
    QListWidget* m_list;
    int m_gesture = 0;
};

} // namespace driftmap
