// An error, shown over the top of another widget without stopping the work or moving anything.
#pragma once

#include <QFrame>

class QLabel;

namespace driftmap {

class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(QWidget& over);

    void showMessage(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QLabel* m_label;
};

} // namespace driftmap
