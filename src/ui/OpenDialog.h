// Shows what was found in the files that were last asked for, and lets the user correct it.
#pragma once

#include "ui/Projects.h"

#include <QDialog>

class QLineEdit;
class QPlainTextEdit;

namespace driftmap {

/// It does not block: the map behind it shows the effect of each correction.
class OpenDialog : public QDialog {
    Q_OBJECT

public:
    OpenDialog(Document& document, Projects& projects, QWidget* parent);

private:
    void apply();

    Document& m_document;
    Projects& m_projects;
    QPlainTextEdit* m_found;
    std::vector<std::pair<QLineEdit*, std::string OpenOptions::*>> m_fields;
};

} // namespace driftmap
