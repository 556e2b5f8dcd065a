#include "render/Key.h"

#include "model/Captions.h"
#include "render/Canvas.h"
#include "render/Lines.h"

namespace driftmap {
namespace {

constexpr QColor ground(255, 255, 255, 225);

QRect inDevicePixels(QRectF logical, double ratio) {
    return QRectF(logical.topLeft() * ratio, logical.size() * ratio).toRect();
}

double widthOf(const std::string& words) {
    return Canvas({}, 1).widthOf(words, tickStyle) + 2;
}

/// `share` of its size is above and to the left of `at`.
Sticker label(const std::string& words, QPointF at, double share, double ratio) {
    const QSizeF size(std::min(widthOf(words), 160.0) + 6, 16);
    const QRectF box(at - share * QPointF(size.width(), size.height()), size);
    Canvas canvas(inDevicePixels(box, ratio), ratio, ground);
    canvas.writeElided(box.adjusted(3, 0, -2, 0), words, tickStyle);
    return {inDevicePixels(box, ratio), canvas.finish()};
}

void addKey(const Scene& scene, std::vector<Sticker>& stickers) {
    std::vector<LineGroup> groups = linesOf(scene);
    std::erase_if(groups, [](const LineGroup& group) { return group.label.empty(); });
    if (groups.empty())
        return;
    double width = 0;
    for (const LineGroup& group : groups)
        width = std::max(width, widthOf(group.label));
    constexpr double row = 17;
    const QRectF box(scene.layout.logicalMap().topLeft() + QPointF(8, 8),
                     QSizeF(width + 46, row * static_cast<double>(groups.size()) + 8));
    const QRect place = inDevicePixels(box, scene.layout.ratio);
    Canvas canvas(place, scene.layout.ratio, ground);
    canvas.painter().setRenderHint(QPainter::Antialiasing);
    double middle = box.top() + 4 + row / 2;
    for (const LineGroup& group : groups) {
        for (const Pen& pen : {Pen{haloColour, group.pen.width + haloWidth}, group.pen}) {
            canvas.painter().setPen(QPen(pen.ink, pen.width, Qt::SolidLine, Qt::RoundCap));
            canvas.painter().drawLine(QLineF(box.left() + 10, middle, box.left() + 30, middle));
        }
        canvas.write({box.left() + 39, middle - row / 2, width + 4, row}, Qt::AlignVCenter,
                     group.label, tickStyle);
        middle += row;
    }
    stickers.push_back({place, canvas.finish()});
}

} // namespace

std::vector<Sticker> stickersOf(const Scene& scene) {
    const double ratio = scene.layout.ratio;
    const Plan& plan = scene.frame->plan;
    std::vector<Sticker> stickers;
    if (!scene.frame->memberMaps.empty()) {
        for (const Scene& panel : scene.panels())
            stickers.push_back(label(describeMember(plan, plan.members[panel.panel]),
                                     QPointF(panel.layout.map.topLeft()) / ratio + QPointF(2, 2), 0,
                                     ratio));
        return stickers;
    }
    for (const Shape& region : scene.marks.regions) {
        QPolygonF outline;
        for (const LonLat corner : region.parts.front())
            outline << scene.place(corner);
        Sticker sticker = label(region.name, outline.boundingRect().center(), 0.5, ratio);
        const auto overlaps = [&](const Sticker& other) {
            return other.place.intersects(sticker.place);
        };
        if (scene.layout.map.contains(sticker.place) && std::ranges::none_of(stickers, overlaps))
            stickers.push_back(std::move(sticker));
    }
    addKey(scene, stickers);
    return stickers;
}

} // namespace driftmap
