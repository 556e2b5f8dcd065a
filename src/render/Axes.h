// What the plots share: their axes and their caption.
#pragma once

#include "model/TimeAxis.h"
#include "render/Canvas.h"
#include "render/Lines.h"
#include "render/Scale.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {

inline constexpr QColor gridColour(226, 229, 234);

/// A titled frame whose vertical axis runs from zero to a round value.
class Axes {
public:
    Axes(Canvas& canvas, QRectF box, const std::string& title, double most, double factor,
         std::string_view unit)
        : m_canvas(canvas), m_area(box.adjusted(58, 24, -18, -20)) {
        const double step =
            roundUp((most > 0 ? most : 1) / std::clamp(m_area.height() / 28, 2.0, 5.0));
        const int steps = std::max(1, static_cast<int>(std::ceil(most / step - 1e-9)));
        m_top = steps * step;
        canvas.write({m_area.left(), box.top() + 2, m_area.width(), 18}, Qt::AlignVCenter, title,
                     headingStyle);
        for (int index = 0; index <= steps; ++index) {
            const double y = at(0, index * step).y();
            canvas.painter().fillRect(QRectF(m_area.left(), y, m_area.width(), 1),
                                      index == 0 ? tickStyle.ink : gridColour);
            canvas.write({box.left(), y - 8, 53, 16}, Qt::AlignRight | Qt::AlignVCenter,
                         fmt::format("{:g}{}", factor * index * step, unit), tickStyle);
        }
    }

    QRectF area() const { return m_area; }

    /// `across` runs from 0 to 1.
    QPointF at(double across, double value) const {
        return {m_area.left() + across * m_area.width(),
                m_area.bottom() - std::clamp(value / m_top, 0.0, 1.0) * m_area.height()};
    }

    void label(double across, const std::string& words) {
        m_canvas.write({at(across, 0).x() - 30, m_area.bottom() + 4, 60, 15}, Qt::AlignHCenter,
                       words, tickStyle);
    }

    void labelTimes(Seconds duration) {
        const Seconds step =
            timeStepFor(duration, std::max(2, static_cast<int>(m_area.width() / 70)));
        for (int index = 0; index * step <= duration + sameTime; ++index)
            label(index * step / duration, index == 0 ? "0" : formatElapsed(index * step));
    }

    void stroke(const QPolygonF& line, QColor ink, double width) {
        driftmap::stroke(m_canvas.painter(), {line}, {ink, width});
    }

private:
    Canvas& m_canvas;
    QRectF m_area;
    double m_top;
};

inline double captionHeight(QRectF whole) {
    return whole.width() < 500 ? 48 : 32;
}

inline void writeCaption(Canvas& canvas, QRectF whole, const std::string& words) {
    canvas.write(
        {12, whole.bottom() - captionHeight(whole) - 2, whole.width() - 20, captionHeight(whole)},
        Qt::TextWordWrap, words, plainStyle);
}

} // namespace driftmap
