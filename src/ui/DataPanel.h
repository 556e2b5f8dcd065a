// What was found in the files, and what was assumed.
#pragma once

#include "ui/Document.h"

#include <QPlainTextEdit>

namespace driftmap {

class DataPanel : public QPlainTextEdit {
public:
    explicit DataPanel(Document& document, QWidget* parent = nullptr);
};

} // namespace driftmap
