#include "render/Graticule.h"

#include "model/Range.h"

#include <QLineF>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// The smallest round step that is at least this.
double roundStep(double least, bool isAngle) {
    if (isAngle && least > 20)
        return least > 60 ? 90 : (least > 30 ? 60 : 30);
    const double decade = std::pow(10, std::floor(std::log10(least)));
    return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

std::pair<Range, Range> inSight(const Scene& scene) {
    const View& view = scene.view;
    const Pixel size = scene.layout.logicalMapSize();
    const bool isCurved = view.projection.isCurved();
    const double middle = view.toLonLat({}).lon;
    Range lons;
    Range lats;
    bool isAll = false;
    constexpr int parts = 8;
    for (int row = 0; row <= parts; ++row) {
        for (int column = 0; column <= parts; ++column) {
            const LonLat point = view.toLonLat(
                {size.x * (column - parts / 2.0) / parts, size.y * (row - parts / 2.0) / parts});
            isAll = isAll || std::isnan(point.lat + view.toPixel(point).x);
            if (std::isnan(point.lat))
                continue;
            lons.include(isCurved ? wrapLongitude(point.lon, middle - 180) : point.lon);
            lats.include(view.projection.wraps() ? std::clamp(point.lat, -90.0, 90.0) : point.lat);
        }
    }
    if (isAll && view.projection.kind() != Projection::Kind::GridAxes)
        return {{-180, 180 - 1e-9}, {-90, 90}};
    for (const double pole : {-90.0, 90.0}) {
        const Pixel at = view.toPixel({0, pole});
        // The point opposite the projection's centre has no place on the map.
        if (isCurved && view.toLonLat(at).lat * pole > 0 && std::abs(at.x) < size.x / 2 &&
            std::abs(at.y) < size.y / 2) {
            lons = {-180, 180 - 1e-9};
            lats.include(pole);
        }
    }
    return {lons, lats};
}

/// The point in the box that is nearest another, or farthest from it. Meridians are labelled far
/// out, where they are well apart.
std::optional<QPointF> placeForLabel(const QPolygonF& line, QRectF box, QPointF near,
                                     bool isFarthest) {
    std::optional<QPointF> best;
    const auto cost = [&](QPointF point) {
        return (isFarthest ? -1 : 1) * QLineF(point, near).length();
    };
    for (const QPointF point : line) {
        if (!std::isnan(point.x()) && box.contains(point) && (!best || cost(point) < cost(*best)))
            best = point;
    }
    return best;
}

/// Lines of equal longitude, or else of equal latitude.
std::vector<GraticuleLine> linesOf(const Scene& scene, Range across, Range along, bool meridians) {
    const Projection::Kind kind = scene.view.projection.kind();
    const Pixel size = scene.layout.logicalMapSize();
    const double perPixel =
        kind == Projection::Kind::Equirectangular ||
                (kind == Projection::Kind::Mercator && meridians)
            ? 1 / (meridians ? scene.view.pixelsPerDegreeEast() : scene.view.pixelsPerDegree)
            : across.size() / (meridians ? size.x : size.y);
    const bool isCurved = scene.view.projection.isCurved();
    const double step =
        roundStep(std::min(perPixel * (meridians ? 85 : 75), isCurved ? 30 : HUGE_VAL),
                  kind != Projection::Kind::Plane);
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    const QPointF corner = scene.layout.fromView({-size.x / 2, size.y / 2});
    const QLineF side(corner, corner + (meridians ? QPointF(size.x, 0) : QPointF(0, -size.y)));
    const int pieces = isCurved ? 96 : 1;
    const double beyond = kind == Projection::Kind::Plane ? 0.01 * along.size() : 0;
    const QRectF inside = scene.layout.logicalMap().adjusted(30, 14, -30, -14);

    std::vector<GraticuleLine> lines;
    for (double count = std::ceil(across.least / step);
         count * step <= across.most && lines.size() < 30; ++count) {
        const double value = count * step;
        GraticuleLine& line = lines.emplace_back();
        if (kind == Projection::Kind::Plane)
            line.label = step >= 1000 ? fmt::format("{:g} km", value / 1000 + 0.0)
                                      : fmt::format("{:g} m", value + 0.0);
        else
            line.label =
                meridians ? formatLongitude(value, decimals) : formatLatitude(value, decimals);
        for (int piece = 0; piece <= pieces; ++piece) {
            const double other =
                std::lerp(along.least - beyond, along.most + beyond, 1.0 * piece / pieces);
            line.points.push_back(scene.layout.fromView(
                scene.view.toPixel(meridians ? LonLat{value, other} : LonLat{other, value})));
            QPointF meeting;
            const auto how =
                piece == 0 || std::isnan(line.points[piece - 1].x() + line.points[piece].x())
                    ? QLineF::NoIntersection
                    : side.intersects({line.points[piece - 1], line.points[piece]}, &meeting);
            if (how == QLineF::BoundedIntersection ||
                (how == QLineF::UnboundedIntersection && pieces == 1))
                line.labelAt = meridians ? meeting.x() : meeting.y();
        }
        if (isCurved && !line.labelAt && std::abs(value) != (meridians ? -1 : 90))
            line.labelOnMap =
                meridians && along.size() == 180
                    ? placeForLabel({line.points[pieces / 2]}, inside, {}, false) // on the equator
                    : placeForLabel(line.points, inside, inside.center(), meridians);
        if (const auto* last = lines.size() > 1 ? &lines[lines.size() - 2] : nullptr;
            last != nullptr && last->labelAt && line.labelAt &&
            std::abs(*last->labelAt - *line.labelAt) < (meridians ? 50 : 16))
            line.labelAt.reset();
    }
    return lines;
}

} // namespace

Graticule graticuleOf(const Scene& scene) {
    const auto [lons, lats] = inSight(scene);
    return {linesOf(scene, lons, lats, true), linesOf(scene, lats, lons, false)};
}

} // namespace driftmap
