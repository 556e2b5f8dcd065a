#include "ui/Icons.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

namespace driftmap {
namespace {

/// On a square of 24.
struct Drawing {
    QList<QPolygonF> lines;
    QList<QPolygonF> fills = {};
    QList<std::pair<QPointF, double>> rings = {};
};

Drawing drawingOf(Glyph glyph) {
    const QPolygonF area{{4, 9}, {12, 3}, {21, 8}, {18, 20}, {6, 19}, {4, 9}};
    const QPolygonF diamond{{12, 8}, {16, 12}, {12, 16}, {8, 12}};
    // clang-format off
    switch (glyph) {
    case Glyph::Open: return {{{{3, 19}, {3, 5}, {9, 5}, {11, 8}, {19, 8}, {19, 11}}, {{3, 19}, {6, 11}, {22, 11}, {19, 19}, {3, 19}}}};
    case Glyph::Save: return {{{{4, 4}, {17, 4}, {20, 7}, {20, 20}, {4, 20}, {4, 4}}, {{8, 4}, {8, 9}, {15, 9}, {15, 4}}, {{8, 20}, {8, 14}, {16, 14}, {16, 20}}}};
    case Glyph::Undo: return {{{{9, 5}, {4, 10}, {9, 15}}, {{4, 10}, {15, 10}, {18.5, 11.5}, {20, 15}, {18.5, 18.5}, {15, 20}, {12, 20}}}};
    case Glyph::Redo: return {{{{15, 5}, {20, 10}, {15, 15}}, {{20, 10}, {9, 10}, {5.5, 11.5}, {4, 15}, {5.5, 18.5}, {9, 20}, {12, 20}}}};
    case Glyph::Figure: return {{{{3, 5}, {21, 5}, {21, 19}, {3, 19}, {3, 5}}, {{3, 17}, {9, 11}, {14, 16}, {17, 13}, {21, 17}}}, {}, {{{16, 9}, 1}}};
    case Glyph::Point: return {{}, {}, {{{12, 12}, 7}, {{12, 12}, 1}}};
    case Glyph::Line: return {{{{4, 19}, {10, 9}, {15, 14}, {20, 5}}}, {}, {{{4, 19}, 1.3}, {{20, 5}, 1.3}}};
    case Glyph::Polygon: return {{area}, {}, {{{10, 10}, 0.5}, {{15, 11}, 0.5}, {{11, 15}, 0.5}}};
    case Glyph::Probe: return {{{{12, 3}, {21, 12}, {12, 21}, {3, 12}, {12, 3}}}, {diamond}};
    case Glyph::ProbeRegion: return {{area}, {diamond}};
    case Glyph::Region: return {{{{3, 3}, {11, 3}, {11, 10}, {3, 10}, {3, 3}}, {{13, 14}, {21, 14}, {21, 21}, {13, 21}, {13, 14}}, {{6, 13}, {6, 17.5}, {10, 17.5}}}};
    case Glyph::MaterialLine: return {{{{3, 16}, {5, 10}, {8, 7}, {11, 9}, {13, 15}, {16, 17}, {19, 14}, {21, 8}}}};
    case Glyph::MaterialRing: return {{{{4, 14}, {5, 8}, {10, 5}, {14, 8}, {19, 5}, {21, 10}, {18, 17}, {12, 16}, {7, 19}, {4, 14}}}};
    case Glyph::Boom: return {{{{4, 6}, {5, 13}, {8, 18}, {12, 20}, {16, 18}, {19, 13}, {20, 6}}}, {QRectF(1.5, 2.5, 5, 5), QRectF(17.5, 2.5, 5, 5)}};
    case Glyph::Section: return {{{{3, 4}, {21, 4}, {21, 20}, {3, 20}, {3, 4}}}, {{{3, 10}, {8, 12}, {13, 17}, {21, 15}, {21, 20}, {3, 20}}}};
    case Glyph::Follow: return {{}, {{{11, 10}, {11, 22}, {14.5, 18.5}, {20, 18.5}}}, {{{9, 8}, 5}}};
    case Glyph::Play: return {{}, {{{7, 4}, {20, 12}, {7, 20}}}};
    case Glyph::Pause: return {{}, {QRectF(6, 5, 4, 14), QRectF(14, 5, 4, 14)}};
    case Glyph::Reverse: return {{}, {{{17, 4}, {4, 12}, {17, 20}}}};
    case Glyph::First: return {{{{5, 6}, {5, 18}}}, {{{19, 5}, {8, 12}, {19, 19}}}};
    case Glyph::Last: return {{{{19, 6}, {19, 18}}}, {{{5, 5}, {16, 12}, {5, 19}}}};
    case Glyph::Up: return {{{{5, 16}, {12, 8}, {19, 16}}}};
    default: return {{{{5, 8}, {12, 16}, {19, 8}}}};
    }
    // clang-format on
}

class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph) : m_glyph(glyph) {}

    QIconEngine* clone() const override { return new GlyphEngine(m_glyph); } // which Qt owns

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        const QColor ink = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::ButtonText);
        const Drawing drawing = drawingOf(m_glyph);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(box.topLeft());
        painter->scale(box.width() / 24.0, box.height() / 24.0);
        painter->setPen(QPen(ink, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(Qt::NoBrush);
        for (const QPolygonF& line : drawing.lines)
            painter->drawPolyline(line);
        for (const auto& [centre, radius] : drawing.rings)
            painter->drawEllipse(centre, radius, radius);
        painter->setPen(Qt::NoPen);
        painter->setBrush(ink);
        for (const QPolygonF& fill : drawing.fills)
            painter->drawPolygon(fill);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        return image;
    }

private:
    Glyph m_glyph;
};

} // namespace

QIcon iconOf(Glyph glyph) {
    return QIcon(new GlyphEngine(glyph));
}

} // namespace driftmap
