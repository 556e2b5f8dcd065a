// The window: it only wires the panels together.
#pragma once

#include "ui/Document.h"

#include <QMainWindow>

namespace driftmap {

class MapView;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The document must outlive the window.
    explicit MainWindow(Document& document);

    MapView& map() const { return *m_map; }

private:
    MapView* m_map;
};

} // namespace driftmap
