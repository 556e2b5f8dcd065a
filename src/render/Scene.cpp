#include "render/Scene.h"

#include "render/Scale.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

FigureLayout::FigureLayout(QRect area, double pixelRatio, bool hasLongCaptions)
    : ratio(pixelRatio),
      captionLines(area.width() / pixelRatio < (hasLongCaptions ? 1700 : 1000) ? 2 : 1),
      stacksBars(area.width() / pixelRatio < 640), whole(area) {
    const auto device = [&](double logical) {
        return static_cast<int>(std::lround(logical * ratio));
    };
    const int top = device(56);
    const int bottom = device(88 + 2 * 17 * captionLines + (stacksBars ? 50 : 0));
    const int side = device(60);
    map = QRect(area.x() + side, area.y() + top, std::max(1, area.width() - side - device(18)),
                std::max(1, area.height() - top - bottom));
    header = QRect(area.x(), area.y(), area.width(), top);
    left = QRect(area.x(), map.y(), side, map.height());
    footer = QRect(area.x(), map.y() + map.height(), area.width(), bottom);
}

Linework::Linework(const std::vector<std::vector<Path>>& resolutions) {
    for (const std::vector<Path>& paths : resolutions) {
        std::vector<Piece>& pieces = m_resolutions.emplace_back();
        for (const Path& path : paths) {
            Range lons;
            Range lats;
            for (const LonLat point : path) {
                lons.include(point.lon);
                lats.include(point.lat);
            }
            pieces.push_back(
                {path, {lons.middle(), lats.middle()}, std::hypot(lons.size(), lats.size()) / 2});
        }
    }
}

const std::vector<Linework::Piece>& Linework::suiting(double pixelsPerDegree) const {
    // GSHHG's crude, low and intermediate sets keep what is over 25, 5 and 1 km.
    const std::size_t wanted = pixelsPerDegree < 9 ? 0 : (pixelsPerDegree < 45 ? 1 : 2);
    return m_resolutions[std::min(wanted, m_resolutions.size() - 1)];
}

bool Scene::showsBackground() const {
    return style.shows(LayerKind::Background) &&
           !(isStretching(frame->map->kind) && style.shows(LayerKind::Map) &&
             style[LayerKind::Map].opacity == 1);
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
    if (count == 0 || isInSpace())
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

double Picture::ratioFor(QSize size) const {
    return std::min(size.width() / (other ? 1500.0 : 1050.0), size.height() / 600.0);
}

FigureLayout Picture::layoutOf(int side, QSize size, double ratio) const {
    const int width = other ? size.width() / 2 : size.width();
    FigureLayout layout(QRect(side * width, 0, width, size.height()), ratio,
                        frame && frame->plan.isDeep);
    layout.whole.setRight(side == 1 ? size.width() - 1 : layout.whole.right());
    return layout;
}

std::vector<Scene> Picture::scenes(const View& view, QSize size, double ratio, bool isDark) const {
    std::vector<Scene> all{
        {frame, view, layoutOf(0, size, ratio), marks, style, nullptr, clock, isDark}};
    if (other) {
        all.push_back(
            {other, view, layoutOf(1, size, ratio), marks, style, difference, clock, isDark});
        all.back().marks.seeds = other->plan.seeds;
        all.back().marks.skill = nullptr;
        all.back().marks.hint.clear();
    }
    return all;
}

View Picture::viewOfCloud(Pixel mapSize) const {
    const Grid& grid = frame->catalog().grid;
    std::vector<GridPoint> points;
    const auto addPath = [&](const Path& path) {
        for (std::size_t index = 0; index < path.size(); index += 1 + path.size() / 64) {
            if (const auto point = grid.locate(path[index]))
                points.push_back(*point);
        }
    };
    const auto addShape = [&](const Shape& shape) { std::ranges::for_each(shape.parts, addPath); };
    std::ranges::for_each(marks.regions, addShape);
    if (marks.probe)
        addShape(*marks.probe);
    for (std::size_t index = 0; marks.skill && index < marks.skill->drifters.size(); ++index) {
        addPath(marks.skill->drifters[index].drifter.path());
        addPath(marks.skill->drifters[index].tracks[marks.skill->ranking().front()]);
    }
    for (const Scene& scene : scenes({}, {1, 1}, 1)) {
        const Frame& shown = *scene.frame;
        if (shown.section)
            addShape(shown.section->line);
        std::ranges::for_each(shown.questions.chains.lines, addShape);
        for (std::size_t index = 0; shown.chains && index < shown.chains->chains.size(); ++index)
            addPath(shown.chains->chains[index].points);
        std::ranges::for_each(shown.plan.seeds, addShape);
        for (const CentreTrack& track : shown.findings->centres)
            addPath(track.points);
        for (const Vertex vertex :
             shown.vertices.download(0, std::min(shown.vertexCount, 1U << 14))) {
            if (vertex.i >= 0)
                points.push_back({vertex.i, vertex.j});
        }
        // Only what is drawn counts, for a map's faint tails may reach far beyond that.
        const ShareMap map = scene.map()->pyramid.download();
        map.box.forEach([&, floor = scaleOf(scene).floor](Node node) {
            if (map.at(node) > floor)
                points.push_back(grid.centreOf(node));
        });
    }
    const bool hasOnlyBooms = points.empty();
    for (std::size_t index = 0; frame->chains && index < frame->chains->booms.size(); ++index)
        addPath(frame->chains->booms[index].points);
    View view;
    view.choice = style.projection;
    points.empty() || isStretching(frame->map->kind)
        ? view.fit(grid, mapSize)
        : view.fit(grid, points, mapSize, hasOnlyBooms ? 0 : (style.isInSpace ? 4 : 12));
    return view;
}

} // namespace driftmap
