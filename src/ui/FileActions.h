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

signals:
    void failed(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open(const QStringList& paths, bool showsFindings);
    void saveScreenshot();

    Document& m_document;
    MapView& m_map;
    QWidget& m_window;
    QDialog* m_openDialog;
    TaskThread m_writer;
};

} // namespace driftmap
