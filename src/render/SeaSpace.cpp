#include "render/SeaSpace.h"

#include "render/Colours.h"

#include <algorithm>
#include <utility>

namespace driftmap {
namespace {

QRectF groundOf(const Scene& scene) {
    const Grid& grid = scene.frame->catalog().grid;
    QPolygonF outline;
    for (const GridPoint point : grid.outline()) {
        if (const QPointF place = scene.place(grid.position(point)); std::isfinite(place.x()))
            outline << place;
    }
    const QRectF ground = outline.boundingRect().adjusted(1, 1, -1, -1) & scene.layout.logicalMap();
    return ground.width() < 2 || ground.height() < 2 || grid.x.wraps() ? scene.layout.logicalMap()
                                                                       : ground;
}

} // namespace

SeaSpace::SeaSpace(const Scene& scene)
    : m_scene(scene), m_ground(groundOf(scene)), m_depths(depthsInSight()), m_space(fitted()) {}

Range SeaSpace::depthsInSight() const {
    const Frame& frame = *m_scene.frame;
    constexpr int parts = 24;
    Range depths;
    Box{0, 0, parts + 1, parts + 1}.forEach([&](Node node) {
        if (const double floor = floorAt(1.0 * node.i / parts, 1.0 * node.j / parts); floor > 0)
            depths.include(floor);
    });
    if (frame.plan.depths || depths.size() < 0)
        return frame.plan.depths.value_or(frame.seaFloor->column);
    const double deepest =
        std::max(depths.most, frame.plan.seeds.empty() ? 0 : frame.particleDepths.most);
    const double step = roundUp(deepest / 10);
    return {0, step * std::ceil(deepest / step + 0.1)};
}

Space SeaSpace::fitted() {
    const Catalog& catalog = m_scene.frame->catalog();
    const double metresPerPixel =
        catalog.grid.surface().metresBetween(m_scene.view.toLonLat({0, -1}),
                                             m_scene.view.toLonLat({0, 1})) /
        2;
    const double trueHeight = m_depths.size() / (metresPerPixel > 0 ? metresPerPixel : 1);
    const double fitting = 0.3 * std::max(m_ground.width(), m_ground.height()) / trueHeight;
    m_exaggeration = m_scene.style.exaggeration.value_or(
        fitting < 1.5 && fitting > 0.3 ? 1 : roundUp(0.75 * fitting));
    const QRectF map = m_scene.layout.logicalMap();
    const double side = std::min(60.0, map.width() / 4);
    const double top = std::min(22.0, map.height() / 4);
    return {map.adjusted(side, top, -side / 2, -top),
            {m_ground.width(), m_ground.height(), m_exaggeration * trueHeight},
            m_scene.style.orbit};
}

Range SeaSpace::shades() const {
    const Range held = m_scene.frame->particleDepths;
    const double step = roundUp(std::max(held.size() / 4, m_depths.size() / 1000));
    return {step * std::floor(held.least / step), step * (std::floor(held.most / step) + 1)};
}

double SeaSpace::heightOf(double depth) const {
    const double share = (depth - m_depths.least) / m_depths.size();
    return m_scene.frame->catalog().levels.kind == Levels::Kind::Height ? share : 1 - share;
}

LonLat SeaSpace::placeAt(double x, double y) const {
    return m_scene.view.toLonLat(m_scene.layout.toView(
        {m_ground.left() + x * m_ground.width(), m_ground.bottom() - y * m_ground.height()}));
}

double SeaSpace::floorAt(double x, double y) const {
    const Grid& grid = m_scene.frame->catalog().grid;
    const SeaFloor& floor = *m_scene.frame->seaFloor;
    const LonLat place = placeAt(x, y);
    const auto point = std::isnan(place.lat) ? std::nullopt : grid.locate(place);
    if (!point || !(floor.at(grid.owner(*point)) > 0))
        return point ? floor.at(grid.owner(*point)) : NAN;
    const double shift = grid.staggered ? 0.5 : 0;
    const Node first{static_cast<int>(std::floor(point->i - shift)),
                     static_cast<int>(std::floor(point->j - shift))};
    double sum = 0;
    double weights = 0;
    Box{first.i, first.j, 2, 2}.within(floor.box).forEach([&](Node node) {
        const double weight =
            (1 - std::abs(point->i - shift - node.i)) * (1 - std::abs(point->j - shift - node.j));
        sum += weight * floor.at(node);
        weights += weight;
    });
    return sum / weights;
}

std::vector<LineGroup> SeaSpace::lift(const std::vector<LineGroup>& groups) const {
    const double surface = std::clamp(heightOf(m_scene.frame->seaFloor->column.least), 0.0, 1.0);
    const auto lifted = [&](QPointF pixel, double height) {
        return m_space.project({(pixel.x() - m_ground.left()) / m_ground.width(),
                                (m_ground.bottom() - pixel.y()) / m_ground.height(), height});
    };
    std::vector<LineGroup> all{{{QColor(110, 120, 135), 1}, "", m_space.edges(false)},
                               {{seedColour, 1.2, true}, "", {}}};
    for (const Shape& seed : m_scene.marks.seeds) {
        if (const QPointF place = m_scene.place(seed.first());
            seed.isPoint() && m_ground.contains(place))
            all.back().lines.push_back(
                {lifted(place, surface),
                 lifted(place, std::clamp(heightOf(m_scene.frame->plan.startDepth), 0.0, 1.0))});
    }
    for (const LineGroup& group : groups) {
        all.push_back({group.pen, group.label, {}});
        for (const QPolygonF& line : group.lines) {
            bool isBroken = true;
            for (const QPointF pixel : line) {
                if (std::exchange(isBroken, !m_ground.contains(pixel)) && !isBroken)
                    all.back().lines.emplace_back();
                if (!isBroken)
                    all.back().lines.back() << lifted(pixel, surface);
            }
        }
    }
    return all;
}

} // namespace driftmap
