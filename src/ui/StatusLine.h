// The status bar: the values under the cursor, the work in hand, and the back end.
#pragma once

#include "ui/MapView.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QToolButton;

namespace driftmap {

class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(Document& document, MapView& map, QWidget* parent = nullptr);

private:
    QLabel* addLabel(const char* name, int stretch);
    void hover(std::optional<LonLat> point, int side);
    void showValues();
    void showWork();

    Document& m_document;
    const MapTools& m_tools;
    QLabel* m_values;
    QLabel* m_work;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    QLabel* m_backend;
    std::optional<LonLat> m_point;
    std::optional<Node> m_node;
    std::optional<Share> m_share;
    int m_side = 0;
    const void* m_frameSeen = nullptr;
    bool m_wasLong = false;
};

} // namespace driftmap
