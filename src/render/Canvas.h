// Text and colour bars, painted in logical pixels. The margins, the key and the plots use it.
#pragma once

#include "render/Colours.h"

#include <QImage>
#include <QPainter>

namespace driftmap {

struct TextStyle {
    int pixels;
    bool bold;
    QColor ink;
};

inline constexpr TextStyle titleStyle{16, true, {24, 28, 36}};
inline constexpr TextStyle headingStyle{13, true, {24, 28, 36}};
inline constexpr TextStyle plainStyle{12, false, {36, 40, 48}};
inline constexpr TextStyle quietStyle{12, false, {84, 90, 102}};
inline constexpr TextStyle tickStyle{11, false, {60, 66, 76}};

class Canvas {
public:
    /// Of a part of a picture, in device pixels. Positions count from the whole picture's corner.
    Canvas(QRect part, double ratio, QColor ground = paperColour, bool isDark = false);

    /// For a painter that is set to logical pixels already.
    explicit Canvas(QPainter& painter) : m_painter(painter) {}

    QPainter& painter() { return m_painter; }
    QImage finish();

    /// Shrinks the text until it fits, since none of it may be lost. Returns its width.
    double write(QRectF box, int alignment, const std::string& words, TextStyle style);
    void writeElided(QRectF box, const std::string& words, TextStyle style,
                     int alignment = Qt::AlignLeft);
    static double widthOf(const std::string& words, TextStyle style);

    /// `box` holds the title, the bar, and the labels, which are evenly spaced from end to end.
    void paintBar(QRectF box, const std::string& title, const ColourRamp& ramp,
                  const std::vector<std::string>& labels);

private:
    void use(TextStyle style);

    QImage m_image;
    QPainter m_own;
    QPainter& m_painter = m_own;
    bool m_isDark = false; ///< so inks are turned light
};

} // namespace driftmap
