// The window: it only wires the panels together.
#pragma once

#include "ui/Document.h"

#include <QMainWindow>

namespace driftmap {

class MapView;
class MessageBar;
class Projects;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The document must outlive the window.
    explicit MainWindow(Document& document);

    MapView& map() const { return *m_map; }
    Projects& projects() const { return *m_projects; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* addCentre();
    void addDocks(QMenu& panels, MessageBar* messages);

    Document& m_document;
    MapView* m_map;
    Projects* m_projects;
};

} // namespace driftmap
