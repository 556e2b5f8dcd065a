#include "ui/Timeline.h"

#include "ui/Icons.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QProxyStyle>
#include <QSlider>
#include <QToolButton>

#include <cmath>

namespace driftmap {
namespace {

constexpr int sliderSteps = 720;
constexpr double secondsToPlayAll = 10;

/// A click on the groove goes there, as in any media player.
class JumpingSliderStyle : public QProxyStyle {
public:
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_Slider_AbsoluteSetButtons
                   ? int{Qt::LeftButton}
                   : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

Timeline::Timeline(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_slider(new QSlider(Qt::Horizontal, this)),
      m_label(new QLabel(this)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 12, 4);
    connect(addButton("toRelease", tr("Go to the &Release"), iconOf(Glyph::First), Qt::Key_Home),
            &QAction::triggered, this, [this] { scrubTo({}); });
    m_reverse = addButton("reverse", tr("Play in Re&verse"), iconOf(Glyph::Reverse),
                          Qt::SHIFT | Qt::Key_Space);
    m_play = addButton("play", tr("&Play"), iconOf(Glyph::Play), Qt::Key_Space);
    connect(addButton("toEnd", tr("Go to the &End"), iconOf(Glyph::Last), Qt::Key_End),
            &QAction::triggered, this, [this] { scrubTo(duration()); });
    connect(m_reverse, &QAction::triggered, this, [this] { play(m_direction < 0 ? 0 : -1); });
    connect(m_play, &QAction::triggered, this, [this] { play(isPlaying() ? 0 : 1); });

    auto* jumping = new JumpingSliderStyle;
    jumping->setParent(this);
    m_slider->setStyle(jumping);
    m_slider->setObjectName("time");
    m_slider->setAccessibleName(tr("Time"));
    m_slider->setRange(0, sliderSteps);
    m_slider->setPageStep(sliderSteps / 12);
    connect(m_slider, &QSlider::valueChanged, this, [this](int step) {
        scrubTo(step == sliderSteps ? duration() : duration() * step / sliderSteps);
    });
    m_label->setMinimumWidth(fontMetrics().horizontalAdvance("000 d 00 h of 000 d 00 h"));
    m_label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    row->addWidget(m_slider, 1);
    row->addWidget(m_label);

    m_timer.setInterval(8); // often, for each tick waits on the frame before
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Timeline::tick);
    connect(&document, &Document::frameChanged, this, &Timeline::refresh);
    connect(&document, &Document::released, this, [this] { play(1); });
    connect(&document, &Document::sourceChanged, this, [this] { play(0); });
    connect(&document, &Document::cancelled, this, [this] { play(0); });
    connect(&document, &Document::failed, this, [this] { play(0); });
}

QAction* Timeline::addButton(const char* name, const QString& text, const QIcon& icon,
                             const QKeySequence& shortcut) {
    auto* action = new QAction(icon, text, this);
    action->setShortcut(shortcut);
    addAction(action);
    auto* button = new QToolButton(this);
    button->setObjectName(name);
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    layout()->addWidget(button);
    return action;
}

Seconds Timeline::duration() const {
    return m_document.frame() ? m_document.frame()->plan.duration : Seconds(0);
}

void Timeline::play(int direction) {
    m_direction = m_document.frame() ? direction : 0;
    if (m_direction > 0 && m_document.elapsed() >= duration())
        m_document.setElapsed({});
    if (m_direction < 0 && m_document.elapsed() <= Seconds(0))
        m_document.setElapsed(duration());
    isPlaying() ? m_timer.start() : m_timer.stop();
    m_sinceTick.start();
    m_play->setText(isPlaying() ? tr("&Pause") : tr("&Play"));
    m_play->setIcon(iconOf(isPlaying() ? Glyph::Pause : Glyph::Play));
    refresh();
}

void Timeline::tick() {
    if (!m_document.isCurrent())
        return; // the clock waits for the forecast, and does not leave it behind
    const double seconds = std::min(0.1, static_cast<double>(m_sinceTick.restart()) / 1000);
    m_document.setElapsed(m_document.elapsed() +
                          duration() * (m_direction * seconds / secondsToPlayAll));
    if (m_direction > 0 ? m_document.elapsed() >= duration() : m_document.elapsed() <= Seconds(0))
        play(0);
}

void Timeline::scrubTo(Seconds elapsed) {
    m_document.setElapsed(elapsed);
    play(0);
}

void Timeline::refresh() {
    if (!m_document.frame())
        return;
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(static_cast<int>(
        std::lround(std::min(m_document.elapsed() / duration(), 1.0) * sliderSteps)));
    m_label->setText(
        tr("%1 of %2")
            .arg(QString::fromStdString(formatElapsed(std::min(m_document.elapsed(), duration()))),
                 QString::fromStdString(formatElapsed(duration()))));
}

} // namespace driftmap
