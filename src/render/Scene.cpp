#include "render/Scene.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// Lines at round degrees, at least `degreesApart` from each other.
template <class PixelOf, class Label>
std::vector<GraticuleLine> linesBetween(double first, double last, double degreesApart,
                                        PixelOf pixelOf, Label label) {
    double step = 90;
    for (const double round : {60.0, 30.0, 20.0, 10.0}) {
        step = round >= degreesApart ? round : step;
    }
    for (double decade = 1; decade > 1e-6; decade /= 10) {
        for (const double round : {5 * decade, 2 * decade, decade})
            step = round >= degreesApart ? round : step;
    }
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    std::vector<GraticuleLine> lines;
    for (double count = std::ceil(first / step); count * step <= last && lines.size() < 100;
         ++count)
        lines.push_back({pixelOf(count * step), label(count * step, decimals)});
    return lines;
}

} // namespace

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
    return layout.fromView(
        view.toPixel({wrapLongitude(point.lon, view.centre.lon - 180), point.lat}));
}

Graticule graticuleOf(const Scene& scene) {
    const View& view = scene.view;
    const Pixel size = scene.layout.logicalMapSize();
    const LonLat southWest = view.toLonLat({-size.x / 2, size.y / 2});
    const LonLat northEast = view.toLonLat({size.x / 2, -size.y / 2});
    const auto pixelOf = [&](double lon, double lat) {
        return scene.layout.fromView(view.toPixel({lon, lat}));
    };
    return {linesBetween(
                southWest.lon, northEast.lon, 85 / view.pixelsPerDegreeEast(),
                [&](double lon) { return pixelOf(lon, 0).x(); }, formatLongitude),
            linesBetween(
                std::max(southWest.lat, -90.0), std::min(northEast.lat, 90.0),
                75 / view.pixelsPerDegree, [&](double lat) { return pixelOf(0, lat).y(); },
                formatLatitude)};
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
    if (box.area() > 0 && (!grid.lon.wraps() || box.columns < grid.lon.size() / 2)) {
        points.push_back({1.0 * box.i, 1.0 * box.j});
        points.push_back({box.i + box.columns - 1.0, box.j + box.rows - 1.0});
    }

    const double seedLon = grid.lon.coordinate(points.front().i);
    std::vector<double> lons;
    std::vector<double> lats;
    for (const GridPoint point : points) {
        const double lon = grid.lon.coordinate(point.i);
        lons.push_back(grid.lon.wraps() ? wrapLongitude(lon, seedLon - 180) : lon);
        lats.push_back(grid.lat.coordinate(point.j));
    }
    const auto padded = [](const std::vector<double>& values, const Axis& axis) {
        const auto [least, most] = std::ranges::minmax(values);
        const double room = std::max(0.15 * (most - least), 12 * axis.meanStep());
        const double side = axis.wraps() ? INFINITY : 0;
        return std::pair(std::max(least - room, axis.front() - side),
                         std::min(most + room, axis.back() + side));
    };
    const auto [west, east] = padded(lons, grid.lon);
    const auto [south, north] = padded(lats, grid.lat);
    View view;
    view.fit({west, south}, {east, north}, layout.logicalMapSize());
    view.keepInside(grid, layout.logicalMapSize());
    return view;
}

} // namespace driftmap
