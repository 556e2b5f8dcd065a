#include "render/Scene.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
FigureLayout::FigureLayout(QSize pixels, double pixelRatio)
    : size(pixels), ratio(pixelRatio), captionLines(pixels.width() / pixelRatio < 1000 ? 2 : 1) {
    const auto device = [&](double logical) {
        return static_cast<int>(std::lround(logical * ratio));
    };
    const int top = device(56);
    const int bottom = device(88 + 2 * 17 * captionLines);
    const int side = device(60);
    map = QRect(side, top, std::max(1, size.width() - side - device(18)),
                std::max(1, size.height() - top - bottom));
    header = QRect(0, 0, size.width(), top);
    left = QRect(0, top, side, map.height());
    footer = QRect(0, top + map.height(), size.width(), bottom);
}

FigureLayout FigureLayout::forFigure(QSize pixels) {
    return {pixels, std::min(pixels.width() / 1050.0, pixels.height() / 600.0)};
}

Pixel FigureLayout::toView(QPointF logical) const {
    const QPointF offset = logical - fromView({});
    return {offset.x(), offset.y()};
}

QPointF FigureLayout::fromView(Pixel pixel) const {
    return QRectF(map).center() / ratio + QPointF(pixel.x, pixel.y);
}

QPointF Scene::place(LonLat point) const {
    if (view.projection.wraps())
        point.lon = wrapLongitude(point.lon, view.centre.lon - 180);
    return layout.fromView(view.toPixel(point));
}

View viewOfCloud(const Frame& frame, const FigureLayout& layout) {
    const Grid& grid = frame.catalog().grid;
    std::vector<GridPoint> points;
    for (const LonLat seed : frame.plan.seeds)
        points.push_back(grid.locate(seed).value());
    for (const Vertex vertex : frame.vertices.download(0, frame.vertexCount)) {
        if (vertex.i >= 0)
            points.push_back({vertex.i, vertex.j});
    }
    const Box box = frame.shares.box;
    if (box.area() > 0 && (!grid.x.wraps() || box.columns < grid.x.size() / 2)) {
        points.push_back(grid.centreOf({box.i, box.j}));
        points.push_back(grid.centreOf({box.i + box.columns - 1, box.j + box.rows - 1}));
    }
    View view;
    view.fit(grid, points, layout.logicalMapSize());
    return view;
}

} // namespace driftmap
