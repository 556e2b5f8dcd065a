#include "Bench.h"

#include "ui/LabWindow.h"

#include <QEventLoop>

namespace driftmap {
namespace {

double millisecondsPerStep(Experiment::Kind kind, std::array<int, 3> size, Backend& backend) {
    Experiment experiment(kind);
    experiment.size = size;
    Laboratory laboratory(experiment, backend);
    constexpr int steps = 20;
    return medianOf(5, [&] {
        backend.finish();
        return 1000 * timeOf([&] {
                          for (int step = 0; step < steps; ++step)
                              laboratory.step();
                          backend.finish();
                      }).count() /
               steps;
    });
}

} // namespace

void benchLaboratory(const Subject& subject, Report& report) {
    const auto backend = makeBackend(subject.backend, subject.threads);
    for (const auto& [size, target] :
         {std::pair(std::array{128, 64, 64}, 0.3), {{256, 256, 256}, 4}}) {
        for (const auto kind : {Experiment::Kind::Rings, Experiment::Kind::Jet}) {
            const std::string what =
                fmt::format("step of {}, {}", Experiment(kind).name(), fmt::join(size, " x "));
            if (backend->usesDeviceMemory())
                report.atMost(what, millisecondsPerStep(kind, size, *backend), "ms", target);
            else if (size[0] == 128)
                report.note(what, millisecondsPerStep(kind, size, *backend), "ms");
        }
    }
}

void benchLiveLaboratory(const Subject& subject, Report& report) {
    const bool isGpu = makeBackend(subject.backend)->usesDeviceMemory();
    LabWindow window({subject.backend, {{}, subject.threads}});
    window.show();
    for (const auto kind :
         {Experiment::Kind::Rings, Experiment::Kind::Jet, Experiment::Kind::Obstacle}) {
        Experiment experiment(kind);
        if (isGpu) {
            experiment.size = {256, 128, 128};
            experiment.tracers = 1'000'000;
        }
        window.feed().restart(experiment);
        const auto reach = [&](int steps) {
            QEventLoop loop;
            QObject::connect(&window.feed(), &LabFeed::failed, &loop, [&] { loop.exit(1); });
            QObject::connect(&window.view(), &LabView::frameSwapped, &loop, [&] {
                if (const auto& frame = window.feed().frame();
                    frame && frame->experiment == experiment && frame->steps >= steps)
                    loop.quit();
            });
            if (loop.exec() != 0)
                throw std::runtime_error("The laboratory failed.");
        };
        reach(300); // by when all the tracers are under way
        const int first = window.feed().frame()->steps;
        const Seconds taken = timeOf([&] { reach(first + 100); });
        report.atLeast(fmt::format("live {}, {}, {} tracers", experiment.name(),
                                   fmt::join(experiment.size, " x "), experiment.tracers),
                       (window.feed().frame()->steps - first) / taken.count(), "frames/s",
                       isGpu ? 60 : 20);
    }
    fmt::print("{}\n", nameOf(window.view().transferPath()));
}

} // namespace driftmap
