#include "model/Captions.h"
#include "render/Graticule.h"
#include "render/Lines.h"
#include "render/Notes.h"
#include "render/Scale.h"
#include "render/SeaSpace.h"

#include <algorithm>

#include <fmt/format.h>

namespace driftmap {
namespace {

constexpr QColor ground(255, 255, 255, 225);

double widthOf(const std::string& words, TextStyle style = tickStyle) {
    return Canvas::widthOf(words, style) + 2;
}

/// Leaves out what would not lie on the map, or would cover another.
class Labels {
public:
    explicit Labels(const Scene& scene) : m_map(scene.layout.logicalMap()) {}

    void add(QRectF box, std::function<void(Canvas&)> paint) {
        const auto overlaps = [&](const Note& other) { return other.box.intersects(box); };
        constexpr std::size_t most = 150;
        if (std::isfinite(box.x()) && m_map.contains(box) && m_notes.size() < most &&
            std::ranges::none_of(m_notes, overlaps))
            m_notes.push_back({box, ground, std::move(paint)});
    }

    /// `share` of its size is above and to the left of `at`.
    void addWords(const std::string& words, QPointF at, double share) {
        const QSizeF size(std::min(widthOf(words), 160.0) + 6, 16);
        const QRectF box(at - share * QPointF(size.width(), size.height()), size);
        add(box, [=](Canvas& canvas) {
            canvas.writeElided(box.adjusted(3, 0, -2, 0), words, tickStyle);
        });
    }

    std::vector<Note> finish() { return std::move(m_notes); }

private:
    QRectF m_map;
    std::vector<Note> m_notes;
};

void addKey(const Scene& scene, Labels& labels) {
    std::vector<std::pair<Pen, std::string>> entries;
    double width = 0;
    for (const LineGroup& group : linesOf(scene)) {
        if (!group.label.empty() && !group.lines.empty())
            width = std::max(width, widthOf(entries.emplace_back(group.pen, group.label).second));
    }
    if (entries.empty())
        return;
    constexpr double row = 17;
    const QRectF box(scene.layout.logicalMap().topLeft() + QPointF(8, 8),
                     QSizeF(width + 46, row * static_cast<double>(entries.size()) + 8));
    labels.add(box, [=](Canvas& canvas) {
        double middle = box.top() + 4 + row / 2;
        for (const auto& [pen, words] : entries) {
            stroke(canvas.painter(), {{{box.left() + 10, middle}, {box.left() + 30, middle}}}, pen);
            canvas.write({box.left() + 39, middle - row / 2, width + 4, row}, Qt::AlignVCenter,
                         words, tickStyle);
            middle += row;
        }
    });
}

/// True at the centre. A map of much of the Earth has no one scale, and gets none.
void addScaleBar(const Scene& scene, Labels& labels) {
    const Surface surface = scene.frame->catalog().grid.surface();
    const QRectF map = scene.layout.logicalMap();
    const double perPixel =
        surface.metresBetween(scene.view.toLonLat({-5, 0}), scene.view.toLonLat({5, 0})) / 10;
    if (!(perPixel > 0 && perPixel * map.height() < 4e6))
        return;
    const double metres = roundUp(60 * perPixel);
    const std::string words = formatMetres(metres);
    const double length = metres / perPixel;
    const QRectF box(map.left() + 8, map.bottom() - 26, length + widthOf(words) + 20, 18);
    labels.add(box, [=](Canvas& canvas) {
        const QRectF bar(box.left() + 7, box.top() + 5, length, 7);
        stroke(canvas.painter(),
               {{bar.topLeft(), bar.bottomLeft(), bar.bottomRight(), bar.topRight()}},
               {plainStyle.ink, 1.2});
        canvas.write(box.adjusted(length + 13, 0, 0, 0), Qt::AlignVCenter, words, tickStyle);
    });
}

/// Depths down the leftmost edge, and the positions of the top's corners.
void addSpaceLabels(const Scene& scene, Labels& labels) {
    const SeaSpace sea(scene);
    const Space& space = sea.space();
    const Catalog& catalog = scene.frame->catalog();
    Ray left = Space::topCorner(-1 * space.right);
    const double step = roundUp(sea.depths().size() / 5);
    for (auto tick = static_cast<int>(std::ceil(sea.depths().least / step));
         tick * step <= sea.depths().most; ++tick) {
        const std::string words = catalog.levels.formatDepth(tick * step);
        left.z = sea.heightOf(tick * step);
        labels.addWords(words, space.project(left) - QPointF(widthOf(words) + 9, 8), 0);
    }
    for (const Ray toward : {space.away, space.right, -1 * space.away}) {
        const Ray corner = Space::topCorner(toward);
        if (const LonLat place = sea.placeAt(corner.x, corner.y); !std::isnan(place.lat)) {
            const std::string words = catalog.grid.surface().format(place);
            const QPointF at = space.project(corner);
            labels.addWords(words,
                            {std::min(at.x() - widthOf(words) / 2,
                                      scene.layout.logicalMap().right() - widthOf(words) - 8),
                             at.y() - 20},
                            0);
        }
    }
}

void addHint(const Scene& scene, Labels& labels) {
    constexpr TextStyle style{15, false, plainStyle.ink};
    const QRectF map = scene.layout.logicalMap();
    const double width = std::min(widthOf(scene.marks.hint, style) + 36, map.width() - 20);
    const QRectF box(map.center().x() - width / 2, map.top() + 14, width, 40);
    labels.add(box, [=, words = scene.marks.hint](Canvas& canvas) {
        canvas.write(box.adjusted(8, 0, -8, 0), Qt::AlignCenter, words, style);
    });
}

} // namespace

std::vector<Note> labelsOf(const Scene& scene) {
    const Plan& plan = scene.frame->plan;
    Labels labels(scene);
    if (scene.isInSpace()) {
        addSpaceLabels(scene, labels);
        addKey(scene, labels);
        return labels.finish();
    }
    if (!scene.frame->memberMaps.empty()) {
        for (const Scene& panel : scene.panels())
            labels.addWords(
                describeMember(plan, plan.members[panel.panel]),
                QPointF(panel.layout.map.topLeft()) / scene.layout.ratio + QPointF(2, 2), 0);
        return labels.finish();
    }
    if (!scene.marks.hint.empty())
        addHint(scene, labels);
    addScaleBar(scene, labels);
    if (scene.style.shows(LayerKind::Lines)) {
        addKey(scene, labels);
        for (const Shape& region : scene.marks.regions) {
            QPolygonF outline;
            for (const LonLat corner : region.parts.front())
                outline << scene.place(corner);
            labels.addWords(region.name, outline.boundingRect().center(), 0.5);
        }
        constexpr std::size_t mostNamed = 20;
        for (const Shape& seed : scene.marks.seeds) {
            if (!seed.name.empty() && scene.marks.seeds.size() <= mostNamed)
                labels.addWords(seed.name, scene.place(seed.first()) + QPointF(11, -20), 0);
        }
    }
    const Graticule graticule =
        scene.style.shows(LayerKind::Graticule) ? graticuleOf(scene) : Graticule();
    for (const auto* family : {&graticule.parallels, &graticule.meridians}) {
        for (const GraticuleLine& line : *family) {
            if (line.labelOnMap)
                labels.addWords(line.label, *line.labelOnMap, 0.5);
        }
    }
    return labels.finish();
}

} // namespace driftmap
