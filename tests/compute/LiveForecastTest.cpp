// The forecast's thread and the caches under a stream of requests. Run it under TSan too.
#include "compute/LiveForecast.h"
#include "io/DemoSea.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <random>

using namespace driftmap;

class LiveForecastTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() { m_backend = backendOfRow(); }

    void theLatestRequestWinsAndIsExact() {
        const auto sea = std::make_shared<DemoSea>(DemoSize{300, 200, 3, 9});
        constexpr std::uint64_t requests = 60;
        std::promise<std::shared_ptr<const Frame>> last;
        std::atomic<int> failures = 0;
        LiveForecast::Request request{0, sea, {}, {}};
        {
            LiveForecast live(
                parseBackendChoice(m_backend->name()), {8 << 20},
                {[&](const LiveForecast::Request& answered,
                     const std::shared_ptr<const Frame>& frame) {
                     if (answered.number == requests && frame->isSharp() &&
                         frame->elapsed == answered.elapsed)
                         last.set_value(frame);
                 },
                 [&](const LiveForecast::Request&, const std::string&) { ++failures; },
                 [](Node, Share) {}});
            std::mt19937 random(5);
            request.scenario.particles = 4000;
            while (++request.number <= requests) {
                request.scenario.seeds = {{-50.0 + static_cast<double>(random() % 3), 31}};
                request.scenario.backward = random() % 8 == 0;
                request.scenario.members = random() % 8 == 0 ? std::vector{1} : std::vector<int>();
                request.elapsed = static_cast<double>(random() % 96) * hour;
                live.request(request);
                live.watch(Node{80, 110});
                std::this_thread::sleep_for(std::chrono::milliseconds(random() % 12));
            }
            const auto frame = last.get_future().get();
            Drift drift(m_backend, sea, request.scenario);
            drift.moveTo(request.elapsed);
            QCOMPARE(frame->map->pyramid.texels.download(),
                     SharePyramid(drift.census.image()).texels.download());
            live.request(request); // it is closed while busy
        }
        QCOMPARE(failures, 0);
    }

    void runningOutOfMemoryIsAnErrorThatCanBeSurvived() {
        QVERIFY_THROWS_EXCEPTION(OutOfMemory, Buffer<float>(*m_backend, std::size_t{1} << 45));
        const auto flow = flowOn(smallGrid(), {0}, [](FlowPoint) { return velocity(0.1, 0); });
        QCOMPARE(Drift(m_backend, flow, tracks({{0, 0}}, day)).census.tally().afloat.all, 1.0);
    }
};

QTEST_APPLESS_MAIN(LiveForecastTest)
#include "LiveForecastTest.moc"
