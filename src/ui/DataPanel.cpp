#include "ui/DataPanel.h"

#include "model/Captions.h"

namespace driftmap {

DataPanel::DataPanel(Document& document, QWidget* parent) : QPlainTextEdit(parent) {
    setObjectName("data");
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setAcceptDrops(false);
    viewport()->setAutoFillBackground(false);
    connect(&document, &Document::sourceChanged, this, [this, &document] {
        setPlainText(QString::fromStdString(describeCatalog(document.frame()->catalog())));
    });
}

} // namespace driftmap
