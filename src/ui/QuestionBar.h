// The choice of map, one click each, and of what goes over it.
#pragma once

#include "ui/Document.h"

#include <QToolBar>

namespace driftmap {

class QuestionBar : public QToolBar {
    Q_OBJECT

public:
    QuestionBar(Document& document, QWidget* parent);

private:
    void addMaps();
    void addSwitch(const char* name, const QString& text, const QString& help,
                   bool Questions::*setting, bool needsParticles);

    Document& m_document;
};

} // namespace driftmap
