#include "render/Pdf.h"

#include "model/Errors.h"
#include "render/Lines.h"
#include "render/MapRenderer.h"
#include "render/Notes.h"

#include <QFile>
#include <QPdfWriter>

namespace driftmap {
namespace {

/// In logical pixels of the whole picture, whose ratio is `ratio`.
void paintMap(QPainter& painter, const Scene& panel, const QImage& raster, double ratio) {
    painter.save();
    painter.scale(panel.layout.ratio / ratio, panel.layout.ratio / ratio);
    painter.setClipRect(panel.layout.logicalMap());
    painter.drawImage(panel.layout.logicalMap(), raster.copy(panel.layout.map));
    for (const LayerStyle& layer : panel.style.layers) {
        painter.setOpacity(layer.opacity);
        for (const LineGroup& group : layer.isVisible&& isLinework(layer.kind)
                                          ? linesOf(panel, layer.kind)
                                          : std::vector<LineGroup>())
            stroke(painter, group.lines, group.pen);
    }
    painter.setOpacity(1);
    stroke(painter, borderOf(panel).lines, borderOf(panel).pen);
    painter.restore();
}

} // namespace

void savePdf(std::span<const Scene> scenes, const QImage& raster,
             const std::filesystem::path& path) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        throw WriteFailure(path.filename());
    const double ratio = scenes.front().layout.ratio;
    QPdfWriter writer(&file);
    writer.setCreator("Driftmap " DRIFTMAP_VERSION);
    writer.setResolution(
        144); // a logical pixel is half a point, so a usual figure fills a journal's page across
    writer.setPageSize(
        QPageSize(QSizeF(raster.size()) / ratio / 2, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    for (const Scene& scene : scenes) {
        for (const Scene& panel : scene.panels())
            paintMap(painter, panel, raster, ratio);
        Canvas canvas(painter);
        for (const Note& label : labelsOf(scene)) {
            painter.fillRect(label.box, label.ground);
            label.paint(canvas);
        }
        for (const Note& margin : marginsOf(scene))
            margin.paint(canvas);
    }
    if (!painter.end() || !file.flush() || file.error() != QFile::NoError)
        throw WriteFailure(path.filename());
}

} // namespace driftmap
