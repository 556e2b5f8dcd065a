// Opening and reading files, on ones that are generated for it in a scratch folder.
#include "Bench.h"
#include "compute/FieldCache.h"
#include "io/Dataset.h"
#include "io/output/Coordinates.h"
#include "ui/MainWindow.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <sys/resource.h>

#include <cmath>

namespace driftmap {
namespace {

struct FileSize {
    std::size_t side;
    std::size_t members;
    std::vector<Instant> times;
    OutputFile::Storage storage;
};

std::vector<Instant> days(int first, int count) {
    std::vector<Instant> times(count);
    std::ranges::generate(times, [day = first]() mutable { return Seconds(86400) * day++; });
    return times;
}

/// Eddies of about 0.4 m/s on a 4 km grid around 0,0, as floats with noise in their last digits.
void writeEddies(const std::filesystem::path& path, const FileSize& shape) {
    std::filesystem::create_directories(path.parent_path());
    std::vector<double> axis(shape.side);
    std::ranges::generate(
        axis, [node = -0.5 * static_cast<double>(shape.side)]() mutable { return 0.036 * node++; });
    OutputFile file(path);
    addTimes(file, Calendar(), shape.times);
    addPositions(file, {Axis(axis), Axis(axis)});
    file.addDimension("member", shape.members);
    std::array<int, 2> ids{};
    for (const int component : {0, 1}) {
        ids.at(component) = file.addVariable(component == 0 ? "uo" : "vo", NC_FLOAT,
                                             {"time", "member", "lat", "lon"}, {{"units", "m/s"}});
        file.setStorage(ids.at(component), shape.storage);
    }
    std::vector<float> wave(shape.side);
    std::vector<float> field(shape.side * shape.side);
    for (std::size_t index = 0; index < 2 * shape.members * shape.times.size(); ++index) {
        const std::size_t member = index / 2 % shape.members;
        const std::size_t time = index / 2 / shape.members;
        const double phase = 0.1 * static_cast<double>(member) + shape.times[time].count() / 5e5;
        std::ranges::transform(axis, wave.begin(), [&](double degrees) {
            return static_cast<float>(0.4 * std::sin(3 * degrees + phase) + 0.05);
        });
        for (std::size_t node = 0; node < field.size(); ++node)
            field[node] = wave[index % 2 == 0 ? node / shape.side : node % shape.side] +
                          static_cast<float>(node * 2654435761U % 4096) * 1e-6F;
        file.writeRaw(ids.at(index % 2), {{time, member, 0, 0}, {1, 1, shape.side, shape.side}},
                      field.data());
    }
    file.close();
}

QJsonObject runCommand(const std::filesystem::path& data, const QString& options) {
    QProcess process;
    process.start(QCoreApplication::applicationDirPath() + "/driftmap",
                  QProcess::splitCommand("run --seed 0,0 --backend cpu --json " + options)
                      << QString::fromStdString(data));
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        throw std::runtime_error(process.readAllStandardError().toStdString());
    return QJsonDocument::fromJson(process.readAllStandardOutput()).object();
}

void benchLargeFile(const std::filesystem::path& path, Report& report) {
    writeEddies(path, {2000, 10, days(0, 11), {{1, 1, 100, 100}, false}});
    const auto bytes = static_cast<double>(std::filesystem::file_size(path));
    const QJsonObject point = runCommand(path, "--duration 5d");
    report.atMost("5 days from a point, 2000 x 2000 x 10 x 11: bytes read",
                  100 * point["bytes_read"].toDouble() / bytes, "%", 5);
    report.note("  whole process", 1000 * point["seconds"]["total"].toDouble(), "ms");

    const double budget = std::floor(bytes / 10 / 0x1p20);
    const QJsonObject whole = runCommand(path, QString("--radius 6000km --memory %1M").arg(budget));
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    report.atMost(fmt::format("whole domain with --memory {}M, a tenth: peak memory", budget),
                  static_cast<double>(usage.ru_maxrss) / 1024, "MB",
                  std::round(budget + 300 + whole["particles"].toDouble() * 40 / 0x1p20));
    report.note("  whole process", whole["seconds"]["total"].toDouble(), "s");
}

void benchDeflated(const std::filesystem::path& path, Report& report) {
    const FileSize shape{1000, 2, days(0, 16), {{1, 1, 500, 500}, true}};
    writeEddies(path, shape);
    const double plain = medianOf(3, [&] {
        const InputFile file(path);
        std::vector<float> field(shape.side * shape.side);
        return timeOf([&] {
                   for (std::size_t index = 0; index < 2 * shape.members * shape.times.size();
                        ++index)
                       file.readRaw(*file.header().find(index % 2 == 0 ? "uo" : "vo"),
                                    {{index / 2 / shape.members, index / 2 % shape.members, 0, 0},
                                     {1, 1, shape.side, shape.side}},
                                    field.data());
               })
            .count();
    });
    const double own = medianOf(3, [&] {
        const QJsonObject summary = runCommand(path, "--radius 3000km --particles 2000");
        return summary["seconds"]["total"].toDouble();
    });
    report.note("deflated, 256 MB: a loop of nc_get_vara", 1000 * plain, "ms");
    report.note("  a whole-domain run, from start to end", 1000 * own, "ms");
    report.atLeast("  as fast by", plain / own, "times", 2);
}

void benchManyFiles(const std::filesystem::path& folder, Report& report) {
    for (int member = 0; member < 50; ++member) {
        for (int time = 0; time < 60; ++time)
            writeEddies(folder / fmt::format("m{}/t{}.nc", member, time),
                        {64, 1, days(time, 1), {}});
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
