// Every feature as users call it, from start to exit, on inputs of many sizes and kinds.
#include "Bench.h"
#include "Process.h"
#include "Seas.h"
#include "io/Dataset.h"
#include "io/text/TextFile.h"

#include <QDir>
#include <QTemporaryDir>

#include <random>
#include <thread>

namespace driftmap {
namespace {

constexpr double mostGrowth = 11;

struct Size {
    const char* file;
    Sea sea;
    int particles; ///< of each member
    const char* box;
};

const std::array<Size, 3> sizes{{{"small.nc", {80, 5}, 2000, "32x16x16"},
                                 {"usual.nc", {250, 5}, 20'000, "64x32x32"},
                                 {"large.nc", {790, 5}, 200'000, "160x64x64"}}};

// In these, DATA, N and BOX stand for what grows.
const std::vector<std::pair<const char*, const char*>> features{
    {"info", "info DATA"},
    {"run", "run DATA --seed 0,0 --particles N"},
    {"all maps", "run DATA --seed 0,0 --particles N -o out.nc"},
    {"smoothed maps", "run DATA --seed 0,0 --particles N --smooth 10km -o out.nc"},
    {"positions", "run DATA --seed 0,0 --particles N --positions out.csv"},
    {"tracks", "run DATA --seed 0,0 --particles N --tracks out.nc"},
    {"contours, centres", "run DATA --seed 0,0 --particles N --contours c.json --centres t.json"},
    {"probe", "run DATA --seed 0,0 --particles N --probe 0.3,0.3 --probe-csv p.csv --plot p.png"},
    {"stranding", "run islands-DATA --seed 0,0 --particles N --coast beach --stranding s.csv"},
    {"figure", "run DATA --seed 0,0 --particles N --figure out.png"},
    {"figure of members", "run DATA --seed 0,0 --particles N --show members --figure out.pdf"},
    {"figure of layers",
     "run DATA --seed 0,0 --particles N --layers lic,arrows,trails --figure out.png"},
    {"mixed, over time", "run DATA --seed 0,0 --particles N --mix 12h --release-over 2d"},
    {"lagged, backward", "run DATA --seed 0,0 --particles N --members 0 --lagged 5,1d --backward"},
    {"Stokes drift",
     "run DATA --seed 0,0 --particles N --stokes DATA --stokes-variables uo,vo --duration 4d"},
    {"3D", "run layered-DATA --seed 0,0 --particles N --3d --level 30 --vertical-diffusivity 1e-3"},
    {"3D view, section",
     "run layered-DATA --seed 0,0 --particles N --3d --level 30 --rise-speed 1e-5 --view 3d "
     "--figure out.png --section -1,0/1,0 --section-plot p.png"},
    {"ring and boom", "run DATA --ring 0,0,20km --boom 0,0/0.004,0.003"},
    {"transfer", "run DATA --seed 0,0 --method transfer --duration 2d -o out.nc"},
    {"ftle", "ftle DATA --duration 5d -o out.nc"},
    {"connectivity", "connectivity DATA --regions regions.json --particles N -o out.csv"},
    {"skill", "skill DATA --drifters buoys-DATA"},
    {"simulate", "simulate rings --size BOX --precision single --steps 40 -o out.nc"},
    {"video",
     "run DATA --seed 0,0 --particles N --video out.mp4 --video-length 1s --figure-size 800x600"}};

class Wide {
public:
    Wide(const Subject& subject, Report& report) : m_subject(subject), m_report(report) {}

    /// The quickest of up to three, which leaves out what else the machine was doing.
    Called call(const QString& line, const QString& engine = {}) const {
        const QString whole =
            line.startsWith("info")
                ? line
                : line + (engine.isEmpty() ? QString::fromStdString(m_subject.options) : engine);
        Called best = callProgram(whole);
        for (int again = 0; again < 2 && best.taken < Seconds(1.5); ++again)
            best.taken = std::min(best.taken, callProgram(whole).taken);
        return best;
    }

    void timeFeatures() const {
        writeText("regions.json", R"({"type":"FeatureCollection","features":[
            {"type":"Feature","properties":{"name":"W"},"geometry":{"type":"Polygon","coordinates":[[[-1,-1],[0,-1],[0,1],[-1,-1]]]}},
            {"type":"Feature","properties":{"name":"E"},"geometry":{"type":"Polygon","coordinates":[[[0,-1],[1,1],[0,1],[0,-1]]]}}]})");
        for (auto [file, sea, particles, box] : sizes) {
            sea.write(std::filesystem::absolute(file));
            Sea{.side = sea.side, .hasIslands = true}.write(
                std::filesystem::absolute(fmt::format("islands-{}", file)));
            Sea{.side = sea.side, .kind = Sea::Kind::Layered}.write(
                std::filesystem::absolute(fmt::format("layered-{}", file)));
            call(QString("run %1 --seed 0,0 --radius 50km --members 0 --duration 4d --particles %2 "
                         "--tracks buoys-%1")
                     .arg(file)
                     .arg(particles / 200));
        }
        fmt::print("Small, usual and ten times the particles and cells, in s; and the last over "
                   "the usual\n");
        for (const auto& [name, form] : features) {
            std::array<double, 3> taken{};
            std::ranges::transform(sizes, taken.begin(), [&, form = form](const Size& size) {
                return call(QString(form)
                                .replace("DATA", size.file)
                                .replace(" N", " " + QString::number(size.particles))
                                .replace("BOX", size.box))
                    .taken.count();
            });
            m_report.atMost(fmt::format("  {:<22}{:8.2f}", name, fmt::join(taken, "")),
                            taken[2] / taken[1], "times", mostGrowth);
        }
    }

    void timeGrowth() const {
        const auto run = [&](const Sea& sea, int particles, const char* maps = "") {
            sea.write(std::filesystem::absolute("sea.nc"));
            return call(QString("run sea.nc --seed 0,0 --radius %1km --particles %2 -o out.nc")
                            .arg(3 * sea.side)
                            .arg(particles) +
                        maps);
        };
        const Called usual = run({.side = 400}, 20'000);
        m_report.note("All maps of a whole-domain release, 400 x 400 x 5 x 11", usual.taken.count(),
                      "s");
        m_report.atMost("  ten times the particles",
                        run({.side = 400}, 200'000).taken / usual.taken, "times", mostGrowth);
        m_report.atMost("  the members",
                        run({.side = 400, .members = 50}, 20'000).taken / usual.taken, "times",
                        mostGrowth);
        m_report.atMost("  the cells", run({.side = 1265}, 20'000).taken / usual.taken, "times",
                        mostGrowth);
        const Called longer = run({.side = 400, .days = 101}, 20'000);
        m_report.atMost("  the times", longer.taken / usual.taken, "times", mostGrowth);
        m_report.note("    and its peak memory", longer.peakMegabytes / usual.peakMegabytes,
                      "times");
        // For passage, each followed particle remembers where it has been.
        const char* others = " --maps probability,beached,exposure,arrival_time,agreement";
        m_report.atMost("    and that without passage",
                        run({.side = 400, .days = 101}, 20'000, others).peakMegabytes /
                            run({.side = 400}, 20'000, others).peakMegabytes,
                        "times", 1.2);
    }

    void timeKinds() const {
        std::mt19937 random(1);
        std::uniform_real_distribution degrees(-3.0, 3.0);
        std::string seeds = "lon,lat\n";
        for (int seed = 0; seed < 10'000; ++seed)
            seeds += fmt::format("{:.4f},{:.4f}\n", degrees(random), degrees(random));
        writeText("seeds.csv", seeds);
        fmt::print("A million particles for 10 days, from start to exit\n");
        const auto run = [&](const char* name, const Sea& sea, std::size_t seedCount = 1) {
            sea.write(std::filesystem::absolute("sea.nc"));
            const Called called =
                call(QString("run sea.nc %1 --particles %2")
                         .arg(seedCount == 1 ? "--seed 0,0 --radius 100km" : "--seeds seeds.csv")
                         .arg(1'000'000 / sea.members / seedCount));
            m_report.note(fmt::format("  {:<32}{:6.2f} s", name, called.taken.count()),
                          called.summary["particle_steps"].toDouble() / called.taken.count() / 1e6,
                          "M steps/s");
        };
        using enum Sea::Kind;
        run("open sea, 5 members, one seed", {});
        run("1 member", {.members = 1});
        run("200 members", {.members = 200});
        run("10,000 seeds", {}, 10'000);
        run("archipelago", {.hasIslands = true});
        run("uneven axes", {.kind = Uneven});
        run("curvilinear", {.kind = Curvilinear});
        run("curvilinear, 10,000 seeds", {.side = 300, .kind = Curvilinear}, 10'000);
        run("plain metres", {.kind = Plane});
        run("C grid", {.kind = Staggered});
    }

    void timeCores() const {
        const unsigned cores = std::min(std::thread::hardware_concurrency(), 16U);
        Sea().write(std::filesystem::absolute("sea.nc"));
        const auto advecting = [&](unsigned threads) {
            const Called called =
                call("run sea.nc --seed 0,0 --radius 100km --dt 1h --particles 400000",
                     QString(" --backend cpu --threads %1").arg(threads));
            return called.summary["seconds"]["advect"].toDouble();
        };
        m_report.atLeast(fmt::format("Advection on {} cores, over one", cores),
                         advecting(1) / advecting(cores), "times", 0.75 * cores);
    }

    /// For the model in docs/cluster.md.
    void timeLoading() const {
        const Sea sea{.side = 500, .members = 4, .days = 21, .kind = Sea::Kind::Staggered};
        sea.write(std::filesystem::absolute("sea.nc"));
        const Called called = call("run sea.nc --seed 0,0 --radius 1500km --particles 500",
                                   " --backend cpu --threads 1");
        m_report.note("Loading all of a C grid from a warm disk, on one thread",
                      static_cast<double>(sea.side * sea.side * sea.members * sea.days) / 1e6 /
                          called.summary["seconds"]["total"].toDouble(),
                      "M nodes/s");
    }

    void timeSamples(const QString& folder) const {
        if (folder.isEmpty())
            return fmt::print("Real files are skipped: DRIFTMAP_SAMPLES is not set\n");
        for (const auto& [name, seed] : {std::pair("med", "3.1,37.1"),
                                         {"globcurrent", "30,-33"},
                                         {"hycom-gom", "-96.5,22"},
                                         {"arctic-20km", "2,63"},
                                         {"arome-lambert", "4,62"},
                                         {"roms-nordic", "13.5,67.3"},
                                         {"nemo-northsea", "3,56"},
                                         {"mitgcm-rect", "-34.55,64.13"},
                                         {"cmip5-global", "-30,40"},
                                         {"duacs-global", "-60,38"}}) {
            const QString data = QString("\"%1/data/%2\"").arg(folder, name);
            const QString run = "run " + data + " --seed " + seed;
            m_report.atMost(fmt::format("{}: info", name), call("info " + data).taken.count(), "s",
                            0.15);
            m_report.atMost("  1,000 particles", call(run + " --particles 1000").taken.count(), "s",
                            0.3);
            m_report.note("  the default, to all maps and a figure",
                          call(run + " -o out.nc --figure out.png").taken.count(), "s");
        }
    }

    void timeWindow() const {
        for (const Size& size : sizes) {
            size.sea.write(std::filesystem::absolute(size.file));
            fmt::print("The window on {0} x {0} cells, with {1} particles\n", size.sea.side,
                       5 * size.particles);
            benchActions({openDataset({size.file}), m_subject.backend, m_subject.threads, {0, 0}},
                         size.particles, m_report);
        }
    }

private:
    const Subject& m_subject;
    Report& m_report;
};

} // namespace

void benchWide(const Subject& subject, const std::vector<std::string>& parts, Report& report) {
    const QString given = qEnvironmentVariable("DRIFTMAP_SAMPLES");
    const QString samples = given.isEmpty() ? given : QDir(given).absolutePath();
    const QTemporaryDir scratch;
    QDir::setCurrent(scratch.path());
    const Wide wide(subject, report);
    const auto wants = [&](const char* part) {
        return parts.empty() || std::ranges::count(parts, part) > 0;
    };
    if (wants("samples"))
        wide.timeSamples(samples);
    if (wants("features"))
        wide.timeFeatures();
    if (wants("growth"))
        wide.timeGrowth();
    if (wants("kinds"))
        wide.timeKinds();
    if (wants("cores")) {
        wide.timeCores();
        wide.timeLoading();
    }
    if (wants("window"))
        wide.timeWindow();
}

} // namespace driftmap
