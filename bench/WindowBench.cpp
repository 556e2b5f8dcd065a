// From an action in the real window to the frame that answers it.
#include "Bench.h"
#include "ui/MainWindow.h"
#include "ui/MapView.h"

#include <QAbstractButton>
#include <QApplication>
#include <QElapsedTimer>
#include <QTest>
#include <QTimer>

#include <set>

namespace driftmap {
namespace {

class Session {
public:
    explicit Session(const Subject& subject)
        : document({subject.backend, {{}, subject.threads}}), m_window(document),
          m_map(m_window.map()) {
        QObject::connect(&m_map, &MapView::drawn, [this] {
            m_drawn = document.frame();
            drawnMs = now();
        });
        QObject::connect(&document, &Document::frameChanged, [this] { readyMs = now(); });
        QObject::connect(&m_map, &MapView::frameSwapped, [this] { m_onScreen = m_drawn; });
        QObject::connect(&document, &Document::failed,
                         [](const QString& message) { qFatal("%s", qPrintable(message)); });
        m_window.resize(1600, 900);
        m_window.show();
    }

    /// Milliseconds from the action until the screen shows a frame that satisfies `wanted`.
    double until(const std::function<void()>& action,
                 const std::function<bool(const Frame&)>& wanted) {
        const auto before = m_onScreen;
        m_sinceAction.start();
        action();
        while (m_onScreen == before || !wanted(*m_onScreen))
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return shownMs = now();
    }

    void click(LonLat point) {
        QTest::mouseClick(&m_map, Qt::LeftButton, {}, m_map.scene().place(point).toPoint());
    }
    /// Frames a second over three seconds of playing: those drawn, and those of a new time.
    std::pair<double, double> play() {
        auto* button = m_window.findChild<QAbstractButton*>("play");
        until([&] { document.setElapsed(Seconds(0)); },
              [](const Frame& frame) { return frame.isSharp(); });
        std::vector<Seconds> times;
        const QObject scope;
        QObject::connect(&m_map, &MapView::frameSwapped, &scope,
                         [&] { times.push_back(m_onScreen->elapsed); });
        button->click();
        QEventLoop loop;
        QTimer::singleShot(3000, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
        button->click();
        return {static_cast<double>(times.size()) / 3,
                static_cast<double>(std::set(times.begin(), times.end()).size()) / 3};
    }
    void showEnd() { m_window.findChild<QAbstractButton*>("toEnd")->click(); }
    TransferPath path() const { return m_map.transferPath(); }

    Document document;
    double readyMs = 0; ///< these three are since the last action
    double drawnMs = 0;
    double shownMs = 0;

private:
    double now() const { return static_cast<double>(m_sinceAction.nsecsElapsed()) / 1e6; }

    QElapsedTimer m_sinceAction;
    MainWindow m_window;
    MapView& m_map;
    std::shared_ptr<const Frame> m_drawn;
    std::shared_ptr<const Frame> m_onScreen;
};

/// The longest time for which the GUI thread did not get back to its event loop.
class StallWatch {
public:
    StallWatch() {
        m_timer.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_timer, &QTimer::timeout, [this] {
            longestMs = std::max(longestMs, static_cast<double>(m_since.nsecsElapsed()) / 1e6);
            m_since.start();
        });
        m_since.start();
        m_timer.start(1);
    }

    double longestMs = 0;

private:
    QTimer m_timer;
    QElapsedTimer m_since;
};

bool isComplete(const Frame& frame) {
    return frame.isSharp() && frame.elapsed == frame.plan.duration;
}

/// The median time for a seed, moved by a fifth of a degree or less, to reach such a frame.
double timeToFollow(Session& session, LonLat seed,
                    const std::function<bool(const Frame&)>& wanted) {
    int moves = 0;
    return medianOf(11, [&] {
        Scenario scenario = session.document.scenario();
        ++moves;
        scenario.seeds = {{seed.lon + 0.018 * moves, seed.lat + 0.011 * moves}};
        const double taken =
            session.until([&] { session.document.setScenario(scenario); },
                          [&](const Frame& frame) {
                              return frame.plan.seeds == scenario.seeds && wanted(frame);
                          });
        QTest::qWait(30);
        return taken;
    });
}

void benchScrubbing(Session& session, Report& report) {
    int jumps = 0;
    for (const auto& [what, moment] :
         {std::pair("scrubbing to a computed time", &Session::shownMs),
          {"  until its frame is ready", &Session::readyMs},
          {"  until that is drawn, before the swap", &Session::drawnMs}}) {
        const double taken = medianOf(21, [&, moment = moment] {
            const Seconds time =
                session.document.frame()->plan.duration * std::fmod(0.618 * ++jumps, 1);
            session.until([&] { session.document.setElapsed(time); },
                          [&](const Frame& frame) { return frame.elapsed == time; });
            const double reached = session.*moment;
            QTest::qWait(30);
            return reached;
        });
        if (moment == &Session::shownMs)
            report.atMost(what, taken, "ms", session.path() == TransferPath::Upload ? 100 : 16);
        else
            report.note(what, taken, "ms");
    }
    session.until([&] { session.showEnd(); }, isComplete);
}

void benchMotion(Session& session, Report& report) {
    const bool isGpu = session.path() != TransferPath::Upload;
    const auto [drawn, fresh] = session.play();
    fmt::print("{} particles drawn, with streaks, trails and the map:\n",
               session.document.frame()->vertexCount);
    report.atLeast("  playing", drawn, "frames/s", isGpu ? 60 : 20);
    report.note("  of which show a new time", fresh, "frames/s");
    session.until([&] { session.showEnd(); }, isComplete);
}

} // namespace

void benchActions(const Subject& subject, int particles, Report& report) {
    Session session(subject);
    Document& document = session.document;
    report.note(
        "  opening to first frame",
        session.until([&] { document.adopt(subject.source); }, [](const Frame&) { return true; }),
        "ms");
    document.edit([&](Work& work) { work.scenario.particles = particles; });
    report.atMost("  click to first map",
                  session.until([&] { session.click(subject.seed); },
                                [](const Frame& frame) { return frame.tally.particles > 0; }),
                  "ms", 100);
    session.until([&] { session.showEnd(); }, isComplete);
    report.atMost(
        "  seed moved to first map of the end",
        timeToFollow(session, subject.seed,
                     [](const Frame& frame) { return frame.elapsed == frame.plan.duration; }),
        "ms", 100);
    report.note("  seed moved to finished map", timeToFollow(session, subject.seed, isComplete),
                "ms");
    const Seconds middle = 0.47 * document.frame()->plan.duration;
    report.note("  scrubbing",
                session.until([&] { document.setElapsed(middle); },
                              [&](const Frame& frame) { return frame.elapsed == middle; }),
                "ms");
    for (const MapKind kind : {MapKind::Passage, MapKind::FtleMean})
        report.note(
            fmt::format("  choosing {} to its finished map", traitsOf(kind).name),
            session.until(
                [&] { document.edit([&](Work& work) { work.questions.map = kind; }); },
                [&](const Frame& frame) { return frame.map->kind == kind && frame.isSharp(); }),
            "ms");
}

void benchWindow(const Subject& subject, Report& report) {
    const auto any = [](const Frame&) { return true; };
    std::optional<Session> session;
    const Seconds starting = timeOf([&] {
        session.emplace(subject);
        session->until([&] { session->document.open({}); }, any);
    });
    report.atMost("new window to the small demo on screen", 1000 * starting.count(), "ms",
                  session->path() == TransferPath::Upload ? 1500 : 1000);
    report.note("opening to first frame",
                session->until([&] { session->document.adopt(subject.source); }, any), "ms");

    const StallWatch stalls;
    report.atMost("first click to first map on screen",
                  session->until([&] { session->click(subject.seed); },
                                 [](const Frame& frame) { return frame.tally.particles > 0; }),
                  "ms", 100);
    QTest::qWait(3000); // playing
    report.note("to the end of the run, reading the data",
                session->until([&] { session->showEnd(); }, isComplete), "ms");
    report.atMost(
        "seed moved to first map of the run's end",
        timeToFollow(*session, subject.seed,
                     [](const Frame& frame) { return frame.elapsed == frame.plan.duration; }),
        "ms", 100);
    report.note("seed moved to finished map, default settings",
                timeToFollow(*session, subject.seed, isComplete), "ms");
    report.atMost("longest stall of the GUI thread", stalls.longestMs, "ms", 50);
    benchScrubbing(*session, report);
    if (session->path() == TransferPath::Upload)
        return benchMotion(*session, report);

    fmt::print("1 M particles, 1 h steps, by {}:\n", nameOf(session->path()));
    for (const bool diffusing : {false, true}) {
        Scenario scenario = session->document.scenario();
        scenario.particles = 1'000'000 / subject.source->catalog().members;
        scenario.longestStep = Seconds(3600);
        scenario.diffusivity = diffusing ? std::nullopt : std::optional(0.0);
        session->until([&] { session->document.setScenario(scenario); }, isComplete);
        const std::string what = diffusing ? "  with diffusion, " : "  ";
        std::vector<double> ready;
        QElapsedTimer sinceRequest;
        const QObject scope;
        QObject::connect(&session->document, &Document::requested, &scope,
                         [&] { sinceRequest.start(); });
        QObject::connect(&session->document, &Document::frameChanged, &scope, [&] {
            if (session->document.isFinished())
                ready.push_back(static_cast<double>(sinceRequest.nsecsElapsed()) / 1e6);
        });
        const double shown = timeToFollow(*session, subject.seed, isComplete);
        std::ranges::sort(ready);
        report.atMost(what + "seed moved to finished map", ready[ready.size() / 2], "ms",
                      diffusing ? 33 : 16);
        report.note(what + "and drawn on screen", shown, "ms");
    }
    session->until(
        [&] { session->document.edit([](Work& work) { work.style.drawsEveryParticle = true; }); },
        isComplete);
    benchMotion(*session, report);
}

} // namespace driftmap
