// Opening data and exporting screenshots.
#pragma once

#include "ui/MapView.h"

class QDialog;
class QMenu;

namespace driftmap {

/// Fills the File menu, and lets files be dropped on the window.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Document& document, MapView& map, QMenu& menu, QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open(const std::vector<std::string>& data, bool showsFindings);
    void saveScreenshot();

    Document& m_document;
    MapView& m_map;
    QWidget& m_window;
    QDialog* m_openDialog;
};

} // namespace driftmap
