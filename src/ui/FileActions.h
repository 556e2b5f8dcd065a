// The File menu, and files that are dropped on the window.
#pragma once

#include "ui/Projects.h"

class QDialog;
class QToolBar;

namespace driftmap {

class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Document& document, MapView& map, Projects& projects, QMenu& menu, QToolBar& bar,
                QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addOpening(QMenu& menu, QToolBar& bar);
    void open(const std::vector<std::string>& data);
    void saveScreenshot();

    Document& m_document;
    MapView& m_map;
    Projects& m_projects;
    QWidget& m_window;
    QDialog* m_openDialog;
};

} // namespace driftmap
