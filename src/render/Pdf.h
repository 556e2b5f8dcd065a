// A picture as PDF, with its text and lines as vectors.
#pragma once

#include "render/Scene.h"

#include <QImage>

#include <filesystem>

namespace driftmap {

/// `raster` is the scenes without their text and lines. Throws if the file cannot be written.
void savePdf(std::span<const Scene> scenes, const QImage& raster,
             const std::filesystem::path& path);

} // namespace driftmap
