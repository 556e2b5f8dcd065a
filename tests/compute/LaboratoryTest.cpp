// The flow laboratory against a float64 prototype, and its tracers, on every back end.
#include "compute/kernels/Schrodinger.h"
#include "compute/lab/TracedFlow.h"
#include "support/Backends.h"
#include "support/Checks.h"

#include <numeric>
#include <random>

using namespace driftmap;

class LaboratoryTest : public QObject {
    Q_OBJECT

    using Kind = Experiment::Kind;

    std::shared_ptr<Backend> m_backend;

    struct Field {
        explicit Field(Laboratory& laboratory)
            : grid(laboratory.grid()), values(laboratory.velocities()) {}

        double at(int axis, int i, int j, int k) const {
            return values[axis * grid.nodes() +
                          grid.siteAt(i % grid.size[0], j % grid.size[1], k % grid.size[2]).at];
        }
        double energy() const {
            return std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / 2 /
                   static_cast<double>(grid.nodes());
        }

        template <class Visit>
        void eachNode(Visit visit) const {
            for (int k = 0; k < grid.size[2]; ++k)
                Box{0, 0, grid.size[0], grid.size[1]}.forEach(
                    [&](Node node) { visit(node.i, node.j, k); });
        }

        /// Over the edges along x whose two nodes are both wanted.
        double meanU(const std::function<bool(double, double, double)>& isWanted) const {
            double sum = 0;
            int count = 0;
            eachNode([&](int i, int j, int k) {
                const double d = grid.spacing[0];
                if (isWanted(i * d, j * d, k * d) && isWanted((i + 1) * d, j * d, k * d)) {
                    sum += at(0, i, j, k);
                    ++count;
                }
            });
            return sum / count;
        }

        /// In m/s: the most that flows out of any cell.
        double worstOutflow() const {
            double worst = 0;
            eachNode([&](int i, int j, int k) {
                const double divergence =
                    (at(0, i + 1, j + 1, k + 1) - at(0, i, j + 1, k + 1)) / grid.spacing[0] +
                    (at(1, i + 1, j + 1, k + 1) - at(1, i + 1, j, k + 1)) / grid.spacing[1] +
                    (at(2, i + 1, j + 1, k + 1) - at(2, i + 1, j + 1, k)) / grid.spacing[2];
                worst = std::max(worst, std::abs(divergence) * grid.spacing[0]);
            });
            return worst;
        }

        LabGrid grid;
        std::vector<float> values;
    };

    static Field after(int steps, Laboratory& laboratory) {
        while (laboratory.steps() < steps)
            laboratory.step();
        return Field(laboratory);
    }

private slots:
    void initTestCase_data() { addBackendRows(); }
    void init() { m_backend = backendOfRow(); }

    void anglesAreRightToRounding() {
        std::mt19937 random(3);
        std::normal_distribution<float> normal;
        for (int draw = 0; draw < 100'000; ++draw) {
            const float x = normal(random);
            const float y = normal(random);
            COMPARE_WITHIN(angleOf(x, y), std::atan2(1.0 * y, 1.0 * x), 4e-7);
            COMPARE_WITHIN(turnBy(50 * x).real, std::cos(1.0 * (50 * x)), 1e-6);
            COMPARE_WITHIN(turnBy(50 * x).imaginary, std::sin(1.0 * (50 * x)), 1e-6);
            COMPARE_WITHIN(angleOf(1.0 * x, 1.0 * y), std::atan2(1.0 * y, 1.0 * x), 1e-15);
            COMPARE_WITHIN(turnBy(1.0 * x).real, std::cos(1.0 * x), 2e-15);
            COMPARE_WITHIN(turnBy(1.0 * x).imaginary, std::sin(1.0 * x), 2e-15);
        }
    }

    void rings_data() {
        QTest::addColumn<bool>("isDouble");
        QTest::newRow("single") << false;
        QTest::newRow("double") << true;
    }

    void rings() {
        QFETCH(const bool, isDouble);
        Experiment experiment(Kind::Rings);
        experiment.precision =
            isDouble ? Experiment::Precision::Double : Experiment::Precision::Single;
        Laboratory laboratory(experiment, *m_backend);
        const Field start(laboratory);
        // Around the half plane z = 2.5, y > 2.5: along the axis, and back along the box's side.
        double circulation = 0;
        for (int i = 0; i < 64; ++i)
            circulation += (start.at(0, i, 16, 16) - start.at(0, i, 0, 16)) * 10 / 64;
        COMPARE_WITHIN(std::abs(circulation) / (2 * std::numbers::pi * 0.1), 2, 5e-4);
        COMPARE_WITHIN(start.meanU([](double, double, double) { return true; }), -0.1643, 5e-5);
        COMPARE_WITHIN(start.energy(), 0.02188, 5e-6);
        COMPARE_WITHIN(after(24, laboratory).energy(), 0.02187, 5e-6);
        COMPARE_WITHIN(after(100, laboratory).energy(), 0.02067, 1e-5);
        QVERIFY(Field(laboratory).worstOutflow() < 1e-5);
    }

    void jet() {
        Laboratory laboratory(Experiment(Kind::Jet), *m_backend);
        const Field field = after(240, laboratory);
        COMPARE_WITHIN(field.meanU([](double x, double y, double z) {
            return std::abs(x - 0.5) < 0.25 && std::hypot(y - 1, z - 1) < 0.3;
        }),
                       0.94, 0.01);
        QVERIFY(field.worstOutflow() < 2e-5);
    }

    void obstacle() {
        Laboratory laboratory(Experiment(Kind::Obstacle), *m_backend);
        const Field field = after(240, laboratory);
        COMPARE_WITHIN(field.meanU([](double x, double y, double z) {
            return std::hypot(x - 1, y - 1, z - 1) < 0.4;
        }),
                       0, 0.01);
        QVERIFY(field.meanU([](double, double, double) { return true; }) > 0.5);
        QVERIFY(field.worstOutflow() < 2e-5);
    }

    void anySizeIsFreeOfDivergence() {
        Experiment experiment(Kind::Jet);
        for (const auto& size : {std::array{35, 18, 21}, {50, 11, 16}}) {
            experiment.size = size;

            experiment.precision = Experiment::Precision::Double;
            Laboratory exact(experiment, *m_backend);
            experiment.precision = Experiment::Precision::Single;
            Laboratory rough(experiment, *m_backend);
            QVERIFY(after(5, exact).worstOutflow() < 1e-6 && after(5, rough).worstOutflow() < 2e-5);
            COMPARE_WITHIN(after(5, rough).energy() / after(5, exact).energy(), 1, 1e-4);
        }
    }

    void onlyLaterMembersArePerturbed() {
        Laboratory laboratory(Experiment(Kind::Jet), *m_backend);
        std::vector<std::vector<float>> ends;
        for (const int member : {0, 1, 2, 1, 0}) {
            laboratory.restart(member);
            ends.push_back(after(3, laboratory).values);
        }
        QVERIFY(ends[0] == ends[4] && ends[1] == ends[3]);
        QVERIFY(ends[0] != ends[1] && ends[1] != ends[2]);
    }

    void tracersInUniformFlowKeepItsSpeedThroughEverySide() {
        Experiment experiment(Kind::Rings);
        experiment.size = {24, 12, 16};
        experiment.radii.clear();
        experiment.dt = 0.5;
        experiment.tracers = 500;
        const Triple windings{3, -2, 1};
        for (int axis = 0; axis < 3; ++axis)
            experiment.background.at(axis) = 2 * std::numbers::pi * experiment.hbar *
                                             windings.at(axis) / experiment.box.at(axis);
        TracedFlow flow(experiment, *m_backend);
        flow.release({0.1, 4.9, 0.1});
        const std::vector<Vertex> before = flow.frame()->vertices.download();
        for (int step = 0; step < 120; ++step)
            flow.step();
        const auto frame = flow.frame();
        const std::vector<Vertex> later = frame->vertices.download();
        QCOMPARE(frame->vertexCount, 1500);
        for (int index = 0; index < frame->vertexCount; ++index) {
            const Triple moved{(later[index].i - before[index].i) * experiment.spacing(0),
                               (later[index].j - before[index].j) * experiment.spacing(1),
                               later[index].depth - before[index].depth};
            for (int axis = 0; axis < 3; ++axis)
                COMPARE_WITHIN(std::remainder(moved.at(axis) - 60 * experiment.background.at(axis),
                                              experiment.box.at(axis)),
                               0, 2e-4);
        }
        QVERIFY(std::ranges::max(frame->vorticity.download()) < 1e-4);
    }

    void whatCannotBeIsRefused() {
        Experiment experiment(Kind::Jet);
        experiment.jetSpeed = 2.6;
        VERIFY_REFUSED(Laboratory(experiment, *m_backend), "can carry");
        experiment = Experiment(Kind::Obstacle);
        experiment.radii = {1.2};
        VERIFY_REFUSED(Laboratory(experiment, *m_backend), "the box is");
        experiment.radii = {0.01};
        VERIFY_REFUSED(Laboratory(experiment, *m_backend), "would miss");
        experiment = Experiment(Kind::Rings);
        experiment.size = {1024, 1024, 1024};
        VERIFY_REFUSED(requireFeasible(experiment, *m_backend, true, std::size_t{64} << 30),
                       "GB of memory");
    }
};

QTEST_APPLESS_MAIN(LaboratoryTest)
#include "LaboratoryTest.moc"
