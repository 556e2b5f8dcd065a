#include "render/Plots.h"

#include "render/Axes.h"

namespace driftmap {
namespace {

using Panel = std::function<void(Canvas&, QRectF)>;

QColor inkOfChain(std::size_t index, int alpha) {
    constexpr std::array inks{curveColour, QColor(214, 96, 20), QColor(30, 140, 100),
                              QColor(150, 70, 170)};
    QColor ink = inks.at(index % inks.size());
    ink.setAlpha(alpha);
    return ink;
}

/// `valueOf` is of a moment and a curve. A curve ends at its first NaN.
Panel curvesOf(const ChainHistory& history, Seconds now, std::string title, std::string_view unit,
               std::size_t shapes, std::size_t each,
               std::function<double(const ChainMoment&, std::size_t)> valueOf) {
    return [=, &history, title = std::move(title), valueOf = std::move(valueOf)](Canvas& canvas,
                                                                                 QRectF box) {
        double most = 0;
        for (const ChainMoment& moment : history) {
            for (std::size_t curve = 0; curve < shapes * each; ++curve)
                most = std::fmax(most, valueOf(moment, curve));
        }
        const Seconds duration = history.back().elapsed;
        Axes axes(canvas, box, title, most, 1, unit);
        axes.labelTimes(duration);
        for (std::size_t curve = 0; curve < shapes * each; ++curve) {
            QPolygonF line;
            for (auto moment = history.begin();
                 moment != history.end() && !std::isnan(valueOf(*moment, curve)); ++moment)
                line << axes.at(moment->elapsed / duration, valueOf(*moment, curve));
            axes.stroke(line, inkOfChain(curve / each, each > 3 ? 130 : 255), each > 3 ? 1 : 2);
        }
        if (now < duration)
            axes.stroke({axes.at(now / duration, 0), axes.at(now / duration, HUGE_VAL)},
                        quietStyle.ink, 1);
    };
}

void paintBoom(Canvas& canvas, QRectF box, std::span<const BoomShape> members, double leakSpeed,
               const Surface& surface) {
    const Ray pin = surface.toRay(members.front().points.front());
    const auto inMetres = [&](const Path& path) {
        QPolygonF line;
        for (const LonLat point : path) {
            const LonLat offset = surface.eastAndNorth(pin, surface.toRay(point) - pin);
            line << QPointF(offset.lon, -offset.lat);
        }
        return line;
    };
    std::vector<QPolygonF> lines;
    QRectF bounds;
    for (const BoomShape& shape : members)
        bounds |= lines.emplace_back(inMetres(shape.points)).boundingRect();
    const QRectF area = box.adjusted(58, 30, -18, -8);
    const double scale = std::min(area.width() / bounds.width(), area.height() / bounds.height());
    const QTransform onPaper = QTransform()
                                   .translate(area.center().x(), area.center().y())
                                   .scale(scale, scale)
                                   .translate(-bounds.center().x(), -bounds.center().y());
    canvas.write({area.left(), box.top() + 2, area.width(), 18}, Qt::AlignVCenter,
                 "Boom 0 now, with north up; warmer where more leak", headingStyle);
    for (const QPolygonF& line : lines)
        stroke(canvas.painter(), {onPaper.map(line)}, {QColor(150, 160, 175), 1});
    const BoomLeaks leaks = leaksOf(members, leakSpeed, surface);
    const QPolygonF typical = onPaper.map(inMetres(leaks.points));
    for (qsizetype link = 0; link + 1 < typical.size(); ++link)
        stroke(canvas.painter(), {typical.mid(link, 2)}, {leakPen(leaks.shares[link]).ink, 4});
    stroke(canvas.painter(),
           {QRectF(typical.front(), QSizeF()).adjusted(-2, -2, 3, 3),
            QRectF(typical.back(), QSizeF()).adjusted(-2, -2, 3, 3)},
           {plainStyle.ink, 2});
}

} // namespace

QImage plotChains(const ChainMoment& now, const ChainHistory& history, const ChainQuestions& asked,
                  const Surface& surface, QSize size, double ratio) {
    std::vector<Panel> panels;
    if (now.lineCount() > 0) {
        const double unit = history.front().chains.front().lengthMetres < 1000 ? 1 : 1000;
        const std::string name = unit == 1 ? "m" : "km";
        panels.push_back(curvesOf(history, now.elapsed, "Length (" + name + ")", "",
                                  now.lineCount(), now.members,
                                  [=](const ChainMoment& moment, std::size_t curve) {
                                      return moment.chains[curve].isWhole
                                                 ? moment.chains[curve].lengthMetres / unit
                                                 : NAN;
                                  }));
        if (std::ranges::count(asked.lines, Shape::Kind::Polygon, &Shape::kind) > 0)
            panels.push_back(curvesOf(history, now.elapsed, "Enclosed area (" + name + "²)", "",
                                      now.lineCount(), now.members,
                                      [=](const ChainMoment& moment, std::size_t curve) {
                                          const Chain& chain = moment.chains[curve];
                                          return chain.isWhole && chain.areaMetres2 > 0
                                                     ? chain.areaMetres2 / unit / unit
                                                     : NAN;
                                      }));
    }
    if (now.boomCount() > 0) {
        panels.emplace_back([&](Canvas& canvas, QRectF box) {
            paintBoom(canvas, box, now.boom(0), asked.leakSpeed, surface);
        });
        panels.push_back(curvesOf(history, now.elapsed, "Load: the greatest tension (kN)", "",
                                  now.boomCount(), now.members,
                                  [](const ChainMoment& moment, std::size_t curve) {
                                      return moment.booms[curve].loadNewtons / 1000;
                                  }));
        panels.push_back(
            curvesOf(history, now.elapsed,
                     fmt::format("Members with over {:g} m/s across it", asked.leakSpeed), "%",
                     now.boomCount(), 1, [&](const ChainMoment& moment, std::size_t boom) {
                         return 100 * moment.leakingShare(boom, asked.leakSpeed);
                     }));
    }

    Canvas canvas({{}, size}, ratio);
    const QRectF whole({}, QSizeF(size) / ratio);
    const QRectF body = whole.adjusted(0, 4, 0, -6 - captionHeight(whole));
    const auto count = static_cast<int>(panels.size());
    const int columns = std::clamp(static_cast<int>(std::lround(std::sqrt(
                                       count * body.width() / (2 * std::max(body.height(), 1.0))))),
                                   1, count);
    const int rows = (count + columns - 1) / columns;
    const QSizeF each(body.width() / columns, body.height() / rows);
    for (int index = 0; index < count; ++index) {
        const int row = index / columns;
        panels[index](
            canvas,
            {body.topLeft() + QPointF(index % columns * each.width(), row * each.height()), each});
    }
    std::vector<std::string> sentences = describeChains(now, history, asked);
    sentences.resize(std::min<std::size_t>(sentences.size(), 3));
    writeCaption(canvas, whole, fmt::format("{}", fmt::join(sentences, " · ")));
    return canvas.finish();
}

} // namespace driftmap
