// A second view beside the first: which of them the settings change, and how they are linked.
#pragma once

#include "ui/Document.h"

#include <QWidget>

namespace driftmap {

class ComparePanel : public QWidget {
    Q_OBJECT

public:
    ComparePanel(Document& document, QWidget* parent);

signals:
    void failed(const QString& message);
};

} // namespace driftmap
