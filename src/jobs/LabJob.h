// The flow laboratory from start to end, written to files.
#pragma once

#include "compute/Engine.h"
#include "io/output/PendingFiles.h"
#include "render/LabRenderer.h"

namespace driftmap {

struct LabRun {
    Experiment experiment;
    int members = 1;
    int steps = 240;
    std::optional<int> saveEvery = {};
};

/// The engine needs no source. Throws InputError, before any work.
void writeEnsemble(const Engine& engine, const LabRun& run, const std::filesystem::path& draft);

/// Of member 0, with its tracers.
std::shared_ptr<const LabFrame> lastFrameOf(const Engine& engine, const LabRun& run);

/// With the command that repeats it.
void saveLabFigure(QImage image, const LabFrame& frame, const std::filesystem::path& draft);

} // namespace driftmap
