// Reads a drawn map back into the values that its colours stand for.
#pragma once

#include "render/Colours.h"
#include "render/Scene.h"

#include <QImage>

namespace driftmap {

/// From 0 to 1 along the ramp, if the colour is one of its own.
std::optional<double> placeOnRamp(const ColourRamp& ramp, QColor colour);

/// The pixels of a part of an image that have a colour of the probability scale.
std::vector<QPoint> probabilityPixels(const QImage& image, QRect part);

QColor colourAt(const QImage& image, const Scene& scene, LonLat point);

/// Saves the image in DRIFTMAP_PICTURES, if that is set, for a person to look at.
void keepPicture(const QImage& image, const QString& name);

} // namespace driftmap
