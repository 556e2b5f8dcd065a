#include "jobs/LabJob.h"

#include "io/output/LabFile.h"
#include "render/FigureRenderer.h"

#include <fmt/format.h>

namespace driftmap {

void writeEnsemble(const Engine& engine, const LabRun& run, const std::filesystem::path& draft) {
    requireFeasible(run.experiment, *engine.backend, false);
    const std::vector<int> saved = savedSteps(run.steps, run.saveEvery);
    LabFile file(draft, run.experiment, run.members, saved);
    Laboratory laboratory(run.experiment, *engine.backend);
    for (int member = 0; member < run.members; ++member) {
        if (member > 0)
            laboratory.restart(member);
        for (std::size_t time = 0; time < saved.size(); ++time) {
            while (laboratory.steps() < saved[time]) {
                laboratory.step();
                engine.progress((member + 1.0 * laboratory.steps() / run.steps) / run.members);
            }
            file.write(member, time, laboratory.velocities());
        }
    }
    file.close();
}

std::shared_ptr<const LabFrame> lastFrameOf(const Engine& engine, const LabRun& run) {
    TracedFlow flow(run.experiment, *engine.backend);
    for (int step = 0; step < run.steps; ++step) {
        engine.progress(1.0 * step / run.steps);
        flow.step();
    }
    return flow.frame();
}

void saveLabFigure(QImage image, const LabFrame& frame, const std::filesystem::path& draft) {
    savePng(std::move(image), draft,
            {{"scenario", fmt::format("driftmap simulate {} --steps {}",
                                      optionsOf(frame.experiment), frame.steps)}});
}

} // namespace driftmap
