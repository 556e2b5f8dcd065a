#include "ui/MessageBar.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QStyle>
#include <QToolButton>

namespace driftmap {

MessageBar::MessageBar(QWidget& over) : QFrame(&over), m_label(new QLabel(this)) {
    setObjectName("messageBar");
    setAttribute(Qt::WA_NativeWindow); // or it could not lie over the map's own window
    setCursor(Qt::ArrowCursor);
    setStyleSheet("#messageBar { background: #fdf0d5; border: 1px solid #d9a441; }QLabel { color: "
                  "#4a3200; }");
    m_label->setObjectName("message");
    m_label->setTextFormat(Qt::PlainText);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setWordWrap(true);
    auto* close = new QToolButton(this);
    close->setIcon(style()->standardIcon(QStyle::SP_TitleBarCloseButton));
    close->setToolTip(tr("Dismiss"));
    close->setShortcut(Qt::Key_Escape);
    close->setAutoRaise(true);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_label, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    over.installEventFilter(this);
    hide();
}

void MessageBar::showMessage(const QString& message) {
    m_label->setText(message);
    place();
    show();
    raise();
}

bool MessageBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void MessageBar::place() {
    const int width = parentWidget()->width() - 98;
    setGeometry(70, 64, width, std::max(heightForWidth(width), 40)); // just inside the map
}

} // namespace driftmap
