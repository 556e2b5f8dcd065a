#include "render/Tracer.h"

#include <algorithm>
#include <cmath>

namespace driftmap {

void Tracer::addOnScreen(const QPolygonF& line) {
    QPolygonF piece;
    const auto end = [&] {
        if (piece.size() > 1)
            m_groups.back().lines.push_back(piece);
        piece.clear();
    };
    for (const QPointF& point : line) {
        // Pieces of under a pixel cost time and show nothing.
        if (std::isnan(point.x()))
            end();
        else if (piece.empty() || &point == &line.back() ||
                 (point - piece.back()).manhattanLength() > 1.2)
            piece << point;
    }
    end();
}

void Tracer::add(const Path& path) {
    if (path.empty())
        return;
    const View& view = m_scene.view;
    const Projection& projection = view.projection;
    const bool isPlane = projection.kind() == Projection::Kind::Plane;
    const double shift =
        projection.wraps()
            ? wrapLongitude(path.front().lon, view.centre.lon - 180) - path.front().lon
            : 0;
    QPolygonF line;
    Range lons;
    LonLat last = path.front();
    for (LonLat point : isPlane ? path : unwrapped(path, false)) {
        point.lon += shift;
        // An edge that is straight in longitude and latitude is curved on other maps.
        const bool isStraight =
            line.empty() || isPlane || projection.kind() == Projection::Kind::Equirectangular;
        const int parts =
            isStraight
                ? 1
                : 1 + static_cast<int>(std::min(
                          std::abs(point.lon - last.lon) + std::abs(point.lat - last.lat), 720.0));
        for (int part = 1; part <= parts; ++part)
            line << m_scene.layout.fromView(
                view.toPixel({std::lerp(last.lon, point.lon, 1.0 * part / parts),
                              std::lerp(last.lat, point.lat, 1.0 * part / parts)}));
        lons.include(point.lon);
        last = point;
    }
    const double half = m_scene.layout.logicalMapSize().x / 2 / view.pixelsPerDegreeEast();
    const int first = projection.wraps()
                          ? static_cast<int>(std::ceil((view.centre.lon - half - lons.most) / 360))
                          : 0;
    const int final =
        projection.wraps()
            ? static_cast<int>(std::floor((view.centre.lon + half - lons.least) / 360))
            : 0;
    for (int turns = first; turns <= final; ++turns)
        addOnScreen(line.translated(360 * turns * view.pixelsPerDegreeEast(), 0));
}

void Tracer::add(const Shape& shape) {
    for (Path part : shape.isPoint() ? std::vector<Path>() : shape.parts) {
        if (shape.kind == Shape::Kind::Polygon)
            part.push_back(part.front());
        add(part);
    }
}

void Tracer::add(const Linework& linework) {
    const View& view = m_scene.view;
    const Pixel size = m_scene.layout.logicalMapSize();
    const double perUnit =
        view.pixelsPerDegree /
        (view.projection.kind() == Projection::Kind::Plane ? metresPerDegree : 1);
    for (const Linework::Piece& piece : linework.suiting(view.pixelsPerDegree)) {
        const Pixel at = m_scene.layout.toView(m_scene.place(piece.centre));
        const double reach = piece.reach * perUnit;
        if (piece.path.size() == 1)
            addMark(m_scene.place(piece.centre), 3, 12);
        // A projection may stretch it several times, and its centre may be out of sight.
        else if (reach > 0.7 &&
                 !(std::abs(at.x) > size.x / 2 + 6 * reach ||
                   std::abs(at.y) > size.y / 2 + 6 * reach) &&
                 (!std::isnan(at.x) || piece.reach > 0.5))
            add(piece.path);
    }
}

void Tracer::addMark(QPointF centre, double radius, int corners) {
    QPolygonF outline;
    for (int corner = 0; corner <= corners && !std::isnan(centre.x()); ++corner)
        outline << centre + radius * QPointF(std::cos(2 * std::numbers::pi * corner / corners),
                                             std::sin(2 * std::numbers::pi * corner / corners));
    if (!outline.empty())
        m_groups.back().lines.push_back(outline);
}

std::vector<LineGroup> Tracer::finish() {
    std::erase_if(m_groups, [](const LineGroup& group) { return group.lines.empty(); });
    return std::move(m_groups);
}

} // namespace driftmap
