// Opening and reading files, on ones that are generated for it in a scratch folder.
#include "Bench.h"
#include "Process.h"
#include "Seas.h"
#include "compute/FieldCache.h"
#include "io/Dataset.h"
#include "ui/MainWindow.h"

#include <QTemporaryDir>
#include <QTest>

#include <cmath>

namespace driftmap {
namespace {

Called runCommand(const std::filesystem::path& data, const QString& options) {
    return callProgram(
        QString("run \"%1\" --seed 0,0 --backend cpu %2").arg(data.c_str(), options));
}

void benchLargeFile(const std::filesystem::path& path, Report& report) {
    Sea{.side = 2000, .members = 10, .storage = {{1, 1, 1, 100, 100}, false}}.write(path);
    const auto bytes = static_cast<double>(std::filesystem::file_size(path));
    const QJsonObject point = runCommand(path, "--duration 5d").summary;
    report.atMost("5 days from a point, 2000 x 2000 x 10 x 11: bytes read",
                  100 * point["bytes_read"].toDouble() / bytes, "%", 5);
    report.note("  whole process", 1000 * point["seconds"]["total"].toDouble(), "ms");

    const double budget = std::floor(bytes / 10 / 0x1p20);
    const auto [taken, peakMegabytes, whole] =
        runCommand(path, QString("--radius 6000km --memory %1M").arg(budget));

    report.atMost(fmt::format("whole domain with --memory {}M, a tenth: peak memory", budget),
                  peakMegabytes, "MB",
                  std::round(budget + 300 + whole["particles"].toDouble() * 40 / 0x1p20));
    report.note("  whole process", taken.count(), "s");
}

void benchDeflated(const std::filesystem::path& path, Report& report) {
    const Sea shape{.side = 1000, .members = 2, .days = 16, .storage = {{1, 1, 1, 500, 500}, true}};
    shape.write(path);
    const double plain = medianOf(3, [&] {
        const InputFile file(path);
        std::vector<float> field(shape.side * shape.side);
        return timeOf([&] {
                   for (std::size_t index = 0; index < 2 * shape.members * shape.days; ++index)
                       file.readRaw(
                           *file.header().find(index % 2 == 0 ? "uo" : "vo"),
                           {{index / 2 / shape.members, index / 2 % shape.members, 0, 0, 0},
                            {1, 1, 1, shape.side, shape.side}},
                           field.data());
               })
            .count();
    });
    const double own = medianOf(3, [&] {
        const QJsonObject summary = runCommand(path, "--radius 3000km --particles 2000").summary;
        return summary["seconds"]["total"].toDouble();
    });
    report.note("deflated, 256 MB: a loop of nc_get_vara", 1000 * plain, "ms");
    report.note("  a whole-domain run, from start to end", 1000 * own, "ms");
    report.atLeast("  as fast by", plain / own, "times", 2);
}

void benchManyFiles(const std::filesystem::path& folder, Report& report) {
    for (int member = 0; member < 50; ++member) {
        for (int time = 0; time < 60; ++time)
            Sea{.side = 64, .members = 1, .days = 1, .firstDay = time}.write(
                folder / fmt::format("m{}/t{}.nc", member, time));
    }
    Document document({BackendChoice::Cpu});
    MainWindow window(document);
    window.show();
    const auto until = [&](const std::function<bool()>& isDone) {
        if (!QTest::qWaitFor(isDone, 60'000))
            throw std::runtime_error("The files did not open.");
    };
    const Seconds usable = timeOf([&] {
        document.open({folder});
        until([&] { return document.frame() != nullptr; });
    });
    const Seconds indexed =
        usable + timeOf([&] {
            until(
                [&] { return document.isFinished() && document.frame()->catalog().members == 50; });
        });
    report.atMost("3,000 files: a map to click on", usable.count(), "s", 1);
    report.atMost("  fully indexed", indexed.count(), "s", 5);
}

} // namespace

void benchFiles(Report& report) {
    for (const auto bench : {benchLargeFile, benchDeflated, benchManyFiles}) {
        const QTemporaryDir scratch;
        bench(scratch.filePath("data").toStdString(), report);
    }
}

} // namespace driftmap
