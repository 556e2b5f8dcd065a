// A plot in the window, with buttons to save its numbers and its picture.
#pragma once

#include "io/output/Provenance.h"
#include "ui/Document.h"

#include <QWidget>

class QLabel;
class QMainWindow;
class QPushButton;

namespace driftmap {

struct Plot {
    std::function<QImage(QSize, double ratio)> draw;
    std::function<std::string(const Provenance&)> csv;
    Plan plan;
    std::vector<std::string> notes = {};
    Questions questions = {}; ///< for its provenance
};

class PlotPanel : public QWidget {
    Q_OBJECT

public:
    /// `advice` is shown while there is no plot. `clear` takes away what the plot is of.
    PlotPanel(Document& document, const QString& name, QString advice,
              const std::function<void()>& clear, QWidget* parent);

    void setPlot(std::optional<Plot> plot);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void save(bool asPicture);

    Document& m_document;
    QString m_advice;
    std::optional<Plot> m_plot;
    QWidget* m_sheet;
    QLabel* m_notes;
    QList<QPushButton*> m_saveButtons;
};

/// The panels of every kind, each in a dock that opens when it first has a plot.
QList<QAction*> addPlotDocks(Document& document, QMainWindow& window);

} // namespace driftmap
