// Play, pause and scrub.
#pragma once

#include "ui/Document.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QAction;
class QLabel;
class QSlider;

namespace driftmap {

class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Document& document, QWidget* parent = nullptr);

    bool isPlaying() const { return m_direction != 0; }

private:
    QAction* addButton(const char* name, const QString& text, const QIcon& icon,
                       const QKeySequence& shortcut);
    void play(int direction);
    void tick();
    void scrubTo(Seconds elapsed);
    void refresh();
    Seconds duration() const;

    Document& m_document;
    QAction* m_reverse = nullptr;
    QAction* m_play = nullptr;
    QSlider* m_slider;
    QLabel* m_label;
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    int m_direction = 0; ///< 1 away from the release, -1 toward it
};

} // namespace driftmap
