// Which back end a job gets, and the work that one without libraries hands to the CPU.
#include "compute/Borrowed.h"
#include "compute/Census.h"
#include "io/DemoSea.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

using namespace driftmap;

class BackendTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() { m_backend = backendOfRow(); }

    void onlyLargeJobsWakeTheGpu() {
        QCOMPARE(choiceFor(BackendChoice::Auto, 1e6), BackendChoice::Cpu);
        QCOMPARE(choiceFor(BackendChoice::Auto, 1e10), BackendChoice::Auto);
        QCOMPARE(choiceFor(BackendChoice::Cuda, 1), BackendChoice::Cuda);
    }

    void stepsAreForeseenWithinAFactorOfThree() {
        const auto sea = std::make_shared<DemoSea>(DemoSize{300, 214, 2, 21});
        for (const std::optional<Seconds> step : {std::optional(hour), {}}) {
            Scenario scenario;
            scenario.seeds = {LonLat{-52.5, 29.5}};
            scenario.particles = 100;
            scenario.longestStep = step;
            const Drift drift(m_backend, sea, scenario);
            const double taken = static_cast<double>(drift.census.tally().steps) / 200;
            COMPARE_WITHIN(std::log(likelySteps(drift.plan, sea->catalog()) / taken), 0,
                           std::log(3));
        }
    }

    void borrowedTransformFindsAWave() {
        std::vector<Complex> wave(16);
        for (int node = 0; node < 16; ++node)
            wave[node] = {std::cos(node * std::numbers::pi / 4),
                          std::sin(node * std::numbers::pi / 4)};
        const Buffer lines(*m_backend, wave);
        transformOnHost(*m_backend, lines.data(), 8, 2, false);
        wave = lines.download();
        for (int mode = 0; mode < 16; ++mode) {
            const auto [real, imaginary] = wave[mode];
            COMPARE_WITHIN(std::hypot(real - (mode % 8 == 1 ? 8 : 0), imaginary), 0, 1e-12);
        }
    }

    void borrowedProductGoesBothWays() {
        const SparseMatrix matrix{2, 3, Buffer(*m_backend, std::vector{0, 2, 3}),
                                  Buffer(*m_backend, std::vector{0, 2, 1}),
                                  Buffer(*m_backend, std::vector{1.0F, 2.0F, 3.0F})};
        const Buffer from(*m_backend, std::vector{1.0F, 10.0F, 100.0F});
        const auto to = Buffer<float>::zeroed(*m_backend, 3);
        prepareOnHost(matrix, false)->apply(from.data(), to.data());
        QCOMPARE(to.download(), (std::vector{201.0F, 30.0F, 0.0F}));
        prepareOnHost(matrix, true)->apply(from.data(), to.data());
        QCOMPARE(to.download(), (std::vector{1.0F, 30.0F, 2.0F}));
    }
};

QTEST_GUILESS_MAIN(BackendTest)
#include "BackendTest.moc"
