#include "Bench.h"
#include "io/Dataset.h"
#include "io/DemoSea.h"

#include <CLI/CLI.hpp>
#include <QApplication>

using namespace driftmap;

int main(int argc, char** argv) try {
    CLI::App app("Times Driftmap against its targets, and exits with 1 if any is missed.");
    std::string which;
    std::vector<std::string> data;
    std::string backend = "auto";
    std::string seed;
    int threads = 0;
    app.add_option("BENCHMARK", which)
        ->required()
        ->check(CLI::IsMember({"files", "kernels", "window", "maps", "ftle", "transfer",
                               "laboratory", "live-laboratory", "wide"}));
    app.add_option("DATA", data, "By default, the 500 x 500 x 50-member demo over 30 days");
    app.add_option("--seed", seed, "LON,LAT, for data other than the demo");
    std::vector<std::string> parts;
    app.add_option("--only", parts, "Parts of wide")
        ->check(CLI::IsMember({"samples", "features", "growth", "kinds", "cores", "window"}));
    app.add_option("--backend", backend);
    app.add_option("--threads", threads);
    CLI11_PARSE(app, argc, argv);

    const Subject subject{
        data.empty() ? std::make_shared<DemoSea>(DemoSize{500, 500, 50, 61}) : openDataset(data),
        parseBackendChoice(backend), threads, seed.empty() ? benchSeed : parseLonLat(seed),
        fmt::format(" --backend {} --threads {}", backend, threads > 0 ? threads : 4096)};
    fmt::print("{}\n", makeBackend(subject.backend, threads)->description());
    Report report;
    if (which == "kernels") {
        benchKernels(subject, report);
    } else if (which == "laboratory") {
        benchLaboratory(subject, report);
    } else if (which == "live-laboratory") {
        const QApplication application(argc, argv);
        benchLiveLaboratory(subject, report);
    } else if (which == "wide") {
        const QApplication application(argc, argv);
        benchWide(subject, parts, report);
    } else if (which != "files" && which != "window") {
        benchAnalysis(which, subject, report);
    } else {
        const QApplication application(argc, argv);
        which == "files" ? benchFiles(report) : benchWindow(subject, report);
    }
    return report.allMet() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
