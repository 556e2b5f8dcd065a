#include "render/Scene.h"

#include "render/Scale.h"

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

std::vector<Scene> Scene::panels() const {
    const auto count = static_cast<int>(frame->memberMaps.size());
    if (count == 0)
        return {*this};
    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const int rows = (count + columns - 1) / columns;
    const auto gap = static_cast<int>(std::lround(3 * layout.ratio));
    const QSize step((layout.map.width() + gap) / columns, (layout.map.height() + gap) / rows);
    std::vector<Scene> all(count, *this);
    for (int index = 0; index < count; ++index) {
        FigureLayout& small = all[index].layout;
        small.map = {layout.map.topLeft() +
                         QPoint(index % columns * step.width(), index / columns * step.height()),
                     (step - QSize(gap, gap)).expandedTo({1, 1})};
        small.ratio *= 1.0 * small.map.width() / layout.map.width();
        all[index].panel = index;
    }
    return all;
}

QPointF Scene::unfolded(QPointF logical) const {
    for (const Scene& each : frame ? panels() : std::vector<Scene>()) {
        if (QRectF(each.layout.map).contains(logical * layout.ratio))
            return layout.fromView(each.layout.toView(logical * layout.ratio / each.layout.ratio));
    }
    return logical;
}

View viewOfCloud(const Frame& frame, const FigureLayout& layout, const Marks& marks) {
    const Grid& grid = frame.catalog().grid;
    std::vector<GridPoint> points;
    const auto addPath = [&](const Path& path) {
        for (std::size_t index = 0; index < path.size(); index += 1 + path.size() / 64) {
            if (const auto point = grid.locate(path[index]))
                points.push_back(*point);
        }
    };
    const auto addShape = [&](const Shape& shape) { std::ranges::for_each(shape.parts, addPath); };
    std::ranges::for_each(frame.plan.seeds, addShape);
    std::ranges::for_each(marks.regions, addShape);
    if (marks.probe)
        addShape(*marks.probe);
    for (const CentreTrack& track : frame.findings->centres)
        addPath(track.points);
    for (std::size_t index = 0; marks.skill && index < marks.skill->drifters.size(); ++index) {
        addPath(marks.skill->drifters[index].drifter.path());
        addPath(marks.skill->drifters[index].tracks[marks.skill->ranking().front()]);
    }
    for (const Vertex vertex : frame.vertices.download(0, frame.vertexCount)) {
        if (vertex.i >= 0)
            points.push_back({vertex.i, vertex.j});
    }
    // Only what is drawn counts, for a map's faint tails may reach far beyond that.
    const ShareMap map = frame.map->pyramid.download();
    const double floor = scaleOf(frame).floor;
    map.box.forEach([&](Node node) {
        if (map.at(node) > floor)
            points.push_back(grid.centreOf(node));
    });
    View view;
    points.empty() ? view.fit(grid, layout.logicalMapSize())
                   : view.fit(grid, points, layout.logicalMapSize());
    return view;
}

} // namespace driftmap
