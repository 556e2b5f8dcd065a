#include "support/Pixels.h"

#include <QDir>

namespace driftmap {

std::optional<double> placeOnRamp(const ColourRamp& ramp, QColor colour) {
    for (std::size_t index = 0; index < ramp.size(); ++index) {
        const auto& known = ramp.at(index);
        if (qRgb(known[0], known[1], known[2]) == colour.rgb())
            return static_cast<double>(index) / 255;
    }
    return std::nullopt;
}

std::vector<QPoint> probabilityPixels(const QImage& image, QRect part) {
    std::vector<QPoint> found;
    for (int y = part.top(); y <= part.bottom(); ++y) {
        for (int x = part.left(); x <= part.right(); ++x) {
            const QColor colour = image.pixelColor(x, y);
            if (colour.red() > 100 && colour != landColour &&
                placeOnRamp(probabilityRamp(), colour))
                found.emplace_back(x, y);
        }
    }
    return found;
}

QColor colourAt(const QImage& image, const Scene& scene, LonLat point) {
    const QPointF pixel = scene.place(point) * scene.layout.ratio;
    return image.pixelColor(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
}

void keepPicture(const QImage& image, const QString& name) {
    if (qEnvironmentVariableIsSet("DRIFTMAP_PICTURES"))
        image.save(QDir(qEnvironmentVariable("DRIFTMAP_PICTURES")).filePath(name + ".png"));
}

} // namespace driftmap
