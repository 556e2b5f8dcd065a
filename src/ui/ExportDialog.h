// Exports the map as a figure or a video, with a preview.
#pragma once

#include "ui/MapView.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QSpinBox;

namespace driftmap {

class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Document& document, MapView& map, QWidget* parent);

    void showFor(bool video);

private:
    Framing framing() const;
    Work workToExport() const;
    void preview();
    void save();

    Document& m_document;
    MapView& m_map;
    QLabel* m_preview;
    QComboBox* m_format;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_seconds;
    QComboBox* m_extent;
    QCheckBox* m_motion;
};

} // namespace driftmap
