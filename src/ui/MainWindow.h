// The window: it only wires the panels together.
#pragma once

#include "ui/Document.h"

#include <QMainWindow>

namespace driftmap {

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The document must outlive the window.
    explicit MainWindow(Document& document);
};

/// Call before the QApplication is made.
void chooseOpenGlFormat();

} // namespace driftmap
