// The timeline as a video or a GIF, by way of ffmpeg.
#pragma once

#include "jobs/Figures.h"

namespace driftmap {

inline constexpr int framesPerSecond = 25;

/// Throws InputError if ffmpeg is missing, or the name or the size will not do.
void requireVideo(const std::filesystem::path& path, QSize size);

/// From the release to the end. It needs a QGuiApplication.
void writeVideo(const Engine& engine, const Work& work, const Marks& marks, Framing framing,
                Seconds length, const std::filesystem::path& draft);

} // namespace driftmap
