#include "render/Margins.h"

#include "model/Captions.h"
#include "render/Colours.h"
#include "render/Graticule.h"

#include <QPainter>
#include <fmt/format.h>

#include <cmath>

namespace driftmap {
namespace {

struct Style {
    int pixels;
    bool bold;
    QColor ink;
};

constexpr Style titleStyle{16, true, {24, 28, 36}};
constexpr Style plainStyle{12, false, {36, 40, 48}};
constexpr Style quietStyle{12, false, {84, 90, 102}};
constexpr Style tickStyle{11, false, {60, 66, 76}};

/// A part of the picture, painted in the whole picture's logical pixels.
class Strip {
public:
    Strip(const FigureLayout& layout, QRect part)
        : m_image(part.size().expandedTo({1, 1}), QImage::Format_RGBX8888),
          m_map(QPointF(layout.map.topLeft()) / layout.ratio,
                QSizeF(layout.map.size()) / layout.ratio) {
        m_image.fill(paperColour);
        m_painter.begin(&m_image);
        m_painter.translate(-part.topLeft());
        m_painter.scale(layout.ratio, layout.ratio);
    }

    QRectF map() const { return m_map; }
    QPainter& painter() { return m_painter; }

    QImage finish() {
        m_painter.end();
        return m_image;
    }

    /// Shrinks the text until it fits, since none of it may be lost. Returns its width.
    double write(QRectF box, int alignment, const std::string& words, Style style) {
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

    void writeElided(QRectF box, const std::string& words, Style style) {
        use(style);
        m_painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                           m_painter.fontMetrics().elidedText(QString::fromStdString(words),
                                                              Qt::ElideMiddle,
                                                              static_cast<int>(box.width())));
    }

private:
    void use(Style style) {
        QFont font(QStringLiteral("DejaVu Sans"));
        font.setPixelSize(style.pixels);
        font.setBold(style.bold);
        font.setHintingPreference(QFont::PreferVerticalHinting);
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        m_painter.setFont(font);
        m_painter.setPen(style.ink);
    }

    QImage m_image;
    QRectF m_map;
    QPainter m_painter;
};

/// `box` holds the title, the bar, and the labels, which are evenly spaced from end to end.
void paintBar(Strip& strip, QRectF box, const std::string& title, const ColourRamp& ramp,
              const std::vector<std::string>& labels) {
    strip.write({box.left(), box.top(), box.width(), 17}, Qt::AlignVCenter, title, plainStyle);
    const QRectF bar(box.left(), box.top() + 19, std::min(box.width(), 460.0), 11);
    strip.painter().drawImage(bar, QImage(ramp.front().data(), static_cast<int>(ramp.size()), 1,
                                          QImage::Format_RGBX8888));
    const auto last = static_cast<double>(labels.size() - 1);
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const double along = static_cast<double>(index) / last;
        const double x = bar.left() + along * (bar.width() - 1);
        strip.painter().fillRect(QRectF(x, bar.bottom(), 1, 3), tickStyle.ink);
        const double share =
            along == 0 || along == 1 ? along : 0.5; // of the label left of its tick
        const auto alignment = along == 0   ? Qt::AlignLeft
                               : along == 1 ? Qt::AlignRight
                                            : Qt::AlignHCenter;
        strip.write({x - 80 * share, bar.bottom() + 3, 80, 15}, alignment, labels[index],
                    tickStyle);
    }
}

std::string membersOfBackdrop(const Frame& frame) {
    const int shown = frame.backdrop->members;
    if (frame.plan.members.size() == 1)
        return "";
    return shown == 1 ? fmt::format(", member {}", frame.plan.members.front())
                      : fmt::format(", mean of {} members", shown);
}

std::vector<std::string> probabilityLabels(Decades decades) {
    std::vector<std::string> labels;
    for (int decade = decades.lowest; decade <= decades.highest; ++decade) {
        const char* sign =
            decade == decades.lowest ? "≤" : (decade == decades.highest && decade < 0 ? "≥" : "");
        labels.push_back(
            fmt::format("{}{:.{}f}%", sign, std::pow(10, decade + 2), std::max(0, -decade - 2)));
    }
    return labels;
}

} // namespace

QImage paintHeader(const Scene& scene) {
    const Frame& frame = *scene.frame;
    Strip strip(scene.layout, scene.layout.header);
    const QRectF first(strip.map().left(), 8, strip.map().width(), 22);
    const double dateWidth =
        strip.write(first, Qt::AlignRight | Qt::AlignVCenter,
                    describeMoment(frame.plan, frame.catalog(), frame.elapsed), titleStyle);
    strip.writeElided(first.adjusted(0, 0, -dateWidth - 24, 0), describeData(frame.catalog()),
                      {14, true, titleStyle.ink});
    if (!frame.plan.seeds.empty())
        strip.write({first.left(), 31, first.width(), 18}, Qt::AlignVCenter,
                    describeRelease(frame.plan, frame.catalog()), quietStyle);
    return strip.finish();
}

QImage paintLeftMargin(const Scene& scene) {
    Strip strip(scene.layout, scene.layout.left);
    const QRectF map = strip.map();
    for (const GraticuleLine& parallel : graticuleOf(scene).parallels)
        if (parallel.labelAt)
            strip.write({2, std::max(map.top(), std::min(*parallel.labelAt - 8, map.bottom() - 16)),
                         map.left() - 7, 16},
                        Qt::AlignRight | Qt::AlignVCenter, parallel.label, tickStyle);
    return strip.finish();
}

QImage paintFooter(const Scene& scene) {
    const Frame& frame = *scene.frame;
    Strip strip(scene.layout, scene.layout.footer);
    const QRectF map = strip.map();
    for (const GraticuleLine& meridian : graticuleOf(scene).meridians) {
        if (meridian.labelAt && *meridian.labelAt < map.right() - 8)
            strip.write({*meridian.labelAt - 42, map.bottom() + 3, 84, 16}, Qt::AlignHCenter,
                        meridian.label, tickStyle);
    }

    const double barsTop = map.bottom() + 25;
    const double speedWidth = std::min(280.0, 0.35 * map.width());
    const bool released = !frame.plan.seeds.empty();
    if (released)
        paintBar(strip, {map.left(), barsTop, map.width() - speedWidth - 30, 50},
                 describeProbability(frame.plan), probabilityRamp(),
                 probabilityLabels(probabilityDecades(frame.plan)));
    if (scene.view.showSpeed) {
        const float full = frame.backdrop->fullSpeed;
        paintBar(strip, {map.right() - speedWidth, barsTop, speedWidth, 50},
                 fmt::format("{} speed{} (m/s)",
                             frame.catalog().medium == Medium::Ocean ? "Current" : "Wind",
                             membersOfBackdrop(frame)),
                 speedRamp(), {"0", fmt::format("{:.3g}", full / 2), fmt::format("≥{:.3g}", full)});
    }

    const QRectF caption(map.left(), barsTop + 56, map.width(), 17.0 * scene.layout.captionLines);
    if (released)
        strip.write(caption, Qt::TextWordWrap, describeFate(frame.plan, frame.tally), plainStyle);
    strip.write(caption.translated(0, caption.height()), Qt::TextWordWrap,
                describePhysics(frame.plan, frame.catalog()), quietStyle);
    return strip.finish();
}

} // namespace driftmap
