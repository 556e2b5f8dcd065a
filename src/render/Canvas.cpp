#include "render/Canvas.h"

namespace driftmap {

namespace {

QFont fontOf(TextStyle style) {
    QFont font(QStringLiteral("DejaVu Sans"));
    font.setPixelSize(style.pixels);
    font.setBold(style.bold);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace

Canvas::Canvas(QRect part, double ratio, QColor ground, bool isDark)
    : m_image(part.size().expandedTo({1, 1}),
              ground.alpha() == 255 ? QImage::Format_RGBX8888 : QImage::Format_RGBA8888),
      m_isDark(isDark) {
    m_image.fill(ground);
    m_painter.begin(&m_image);
    m_painter.translate(-part.topLeft());
    m_painter.scale(ratio, ratio);
}

QImage Canvas::finish() {
    m_painter.end();
    return m_image;
}

double Canvas::write(QRectF box, int alignment, const std::string& words, TextStyle style) {
    const QString text = QString::fromStdString(words);
    QRectF needed;
    for (; style.pixels > 5; --style.pixels) {
        use(style);
        needed = m_painter.boundingRect(box, alignment, text);
        if (needed.width() <= box.width() && needed.height() <= box.height())
            break;
    }
    m_painter.drawText(box, alignment, text);
    return needed.width();
}

void Canvas::writeElided(QRectF box, const std::string& words, TextStyle style, int alignment) {
    use(style);
    m_painter.drawText(box, alignment | Qt::AlignVCenter | Qt::TextSingleLine,
                       m_painter.fontMetrics().elidedText(QString::fromStdString(words),
                                                          Qt::ElideMiddle,
                                                          static_cast<int>(box.width() + 1)));
}

double Canvas::widthOf(const std::string& words, TextStyle style) {
    return QFontMetricsF(fontOf(style)).horizontalAdvance(QString::fromStdString(words));
}

void Canvas::use(TextStyle style) {
    m_painter.setFont(fontOf(style));
    m_painter.setPen(m_isDark ? QColor(style.ink.rgb() ^ 0xffffff) : style.ink);
}

void Canvas::paintBar(QRectF box, const std::string& title, const ColourRamp& ramp,
                      const std::vector<std::string>& labels) {
    write({box.left(), box.top(), box.width(), 17}, Qt::AlignVCenter, title, plainStyle);
    const QRectF bar(box.left(), box.top() + 19, std::min(box.width(), 460.0), 11);
    m_painter.drawImage(bar, QImage(ramp.front().data(), static_cast<int>(ramp.size()), 1,
                                    QImage::Format_RGBX8888));
    const auto last = static_cast<double>(labels.size() - 1);
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const double along = static_cast<double>(index) / last;
        const double x = bar.left() + along * (bar.width() - 1);
        m_painter.fillRect(QRectF(x, bar.bottom(), 1, 3), QColor(128, 132, 140));
        const double share =
            along == 0 || along == 1 ? along : 0.5; // of the label left of its tick
        const auto alignment = along == 0   ? Qt::AlignLeft
                               : along == 1 ? Qt::AlignRight
                                            : Qt::AlignHCenter;
        write({x - 80 * share, bar.bottom() + 3, 80, 15}, alignment, labels[index], tickStyle);
    }
}

} // namespace driftmap
