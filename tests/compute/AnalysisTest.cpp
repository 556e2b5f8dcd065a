// Transfer, smoothing, stretching, connectivity and skill, against known answers.
#include "compute/Connectivity.h"
#include "compute/Skill.h"
#include "compute/Smoother.h"
#include "compute/Stretching.h"
#include "io/DemoSea.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <numeric>
#include <random>

using namespace driftmap;
using enum MapKind;

class AnalysisTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

    struct Pushed {
        Pushed(const Engine& engine, Scenario scenario)
            : plan((scenario.method = Method::Transfer, engine.planFor(scenario))),
              cache(engine.cacheFor(advectionOf(plan))), transfer(plan, cache, true),
              spread(plan, transfer, cache) {
            spread.run({});
        }
        ShareMap map(MapKind kind) const { return spread.map(kind).download(); }

        Plan plan;
        std::shared_ptr<FieldCache> cache;
        Transfer transfer;
        Spread spread;
    };

    static std::shared_ptr<const FieldSource> sea() {
        return std::make_shared<const DemoSea>(DemoSize{80, 60, 4, 9});
    }

    std::array<ShareMap, 2> ftleOf(const std::shared_ptr<const FieldSource>& source,
                                   const Scenario& scenario, std::int64_t mostParticles = 0) const {
        const Plan plan = stretchingPlan(scenario, source->catalog());
        Stretching stretching(plan, Engine{source, m_backend}.cacheFor(plan), mostParticles);
        while (!stretching.isDone())
            stretching.step();
        return {stretching.map(FtleMean).download(), stretching.map(FtleSpread).download()};
    }

    static Shape rectangle(double west, double east, const char* name) {
        return {
            Shape::Kind::Polygon, {{{west, -0.5}, {east, -0.5}, {east, 0.5}, {west, 0.5}}}, name};
    }

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() { m_backend = backendOfRow(); }

    void transferThroughTwoOppositeMembersIsBinomial() {
        Scenario scenario = tracks({{0, 0}}, 3 * day);
        scenario.particles.reset();
        const Pushed pushed({oppositeMembers(steps(0, 0.5, 7), 12 * hour), m_backend}, scenario);
        for (int eastward = 0; eastward <= 6; ++eastward)
            COMPARE_WITHIN(pushed.map(Probability).at({20 + 2 * eastward - 6, 20}),
                           binomial(6, eastward), 1e-6);
        COMPARE_WITHIN(sumOf(pushed.map(Exposure)), 72, 1e-3);
        scenario.duration = 4 * day; // a steady flow mixes once a day
        COMPARE_WITHIN(
            Pushed({oppositeMembers({0}, day), m_backend}, scenario).map(Probability).at({20, 20}),
            binomial(4, 2), 1e-6);
    }

    void transferSpreadsAsTheDocsSay() {
        // A quarter of a cell in each interval adds a variance of 1/4 x 3/4 cells squared.
        const auto source = flowOn(smallGrid(), steps(0, 1, 17), [](FlowPoint) {
            return velocity(0.025 * metresPerDegree / day.count(), 0);
        });
        Scenario scenario = tracks({{-1, 0}}, 16 * day);
        scenario.particles.reset();
        const ShareMap map = Pushed({source, m_backend}, scenario).map(Probability);
        double mean = 0;
        double square = 0;
        map.box.forEach([&](Node node) {
            mean += 1.0 * map.at(node) * (node.i - 10);
            square += 1.0 * map.at(node) * (node.i - 10) * (node.i - 10);
        });
        COMPARE_WITHIN(mean, 4, 1e-4);
        COMPARE_WITHIN(square - mean * mean, 16 * 0.25 * 0.75, 1e-3);
    }

    void transferKeepsEveryShare() {
        Scenario scenario;
        scenario.seeds = {{-48, 29}};
        scenario.radiusMetres = 400e3;
        scenario.coast = Coast::Beach;
        scenario.diffusivity = 3000;
        scenario.duration = 3.7 * day;
        const Pushed pushed({sea(), m_backend}, scenario);
        const Tally tally = pushed.spread.tally();
        COMPARE_WITHIN(sumOf(pushed.map(Probability)), tally.afloat.all, 1e-5);
        COMPARE_WITHIN(sumOf(pushed.map(Beached)), tally.beached.all, 1e-6);
        scenario.particles = 20'000;
        COMPARE_WITHIN(tally.beached.all /
                           Drift(m_backend, sea(), scenario).census.tally().beached.all,
                       1, 0.25);
        scenario.particles.reset();
        QVERIFY(identical(
            pushed.map(Probability),
            Pushed({sea(), m_backend, {.memoryBytes = 1 << 20}}, scenario).map(Probability)));
    }

    void theBackwardMatricesAreTheTransposes() {
        Scenario scenario;
        scenario.seeds = {{-48, 29}};
        scenario.radiusMetres = 0;
        scenario.coast = Coast::Beach;
        Pushed forward({sea(), m_backend}, scenario);
        const ShareMap end = forward.map(Probability);
        const Node densest =
            end.box.nodeAt(std::ranges::max_element(end.shares) - end.shares.begin());
        const Grid grid = sea()->catalog().grid;
        scenario.seeds = {grid.position(grid.centreOf(densest))};
        scenario.backward = true;
        Pushed backward({sea(), m_backend}, scenario);
        COMPARE_WITHIN(backward.map(Reach).at(grid.owner(*grid.locate({-48, 29}))), end.at(densest),
                       1e-6);

        std::mt19937 random(5);
        const auto anyVector = [&](std::size_t size) {
            std::vector<float> values(size);
            std::ranges::generate(
                values, [&] { return std::uniform_real_distribution<float>(0.001F, 1)(random); });
            return values;
        };
        for (std::size_t step = 0; step < forward.transfer.steps(); ++step) {
            const std::vector<float> x = anyVector(grid.nodeCount());
            const std::vector<float> y = anyVector(forward.transfer.states());
            const Buffer<float> ax(*m_backend, y.size());
            const Buffer<float> ay(*m_backend, x.size());
            forward.transfer.matrix(step)->apply(Buffer(*m_backend, x).data(), ax.data());
            backward.transfer.matrix(forward.transfer.steps() - 1 - step)
                ->apply(Buffer(*m_backend, y).data(), ay.data());
            const auto dot = [](const std::vector<float>& a, const std::vector<float>& b) {
                return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
            };
            COMPARE_WITHIN(dot(ax.download(), y) / dot(x, ay.download()), 1, 1e-6);
        }
    }

    void smoothingMatchesDirectConvolution() {
        std::mt19937 random(3);
        const Grid regional{Axis(steps(0, 0.1, 37)), Axis(steps(55, 0.07, 29))};
        const Grid global{Axis(steps(0, 10, 36), true), Axis(steps(-40, 5, 17))};
        for (const auto& [grid, metres] :
             {std::pair(regional, 3e3), {regional, 20e3}, {global, 1200e3}}) {
            const Grid& on = grid;
            const auto isWet = [](Node node) {
                return (node.i * 7 + node.j * 3) % 11 != 0 && node.i != 20;
            };
            const auto source = flowOn(grid, {0}, [&](FlowPoint at) {
                return isWet(on.owner(*on.locate({at.lon, at.lat}))) ? velocity(0, 0) : land;
            });
            Scenario scenario;
            scenario.smoothMetres = metres;
            const Engine engine{source, m_backend};
            const Forecast forecast(engine.planFor(scenario),
                                    engine.cacheFor(engine.planFor(scenario)));
            const Box whole = grid.whole();
            std::vector<float> given(whole.area());
            Box{0, 3, 5, 6}.forEach([&](Node node) {
                given[whole.offset(node)] =
                    isWet(node) ? std::uniform_real_distribution<float>(0, 0.06F)(random) : 0;
            });
            GridImage image(*m_backend, whole);
            image.values = Buffer(*m_backend, given);
            const ShareMap found =
                smoothed(image.within({0, 3, 5, 6}, 0), Probability, forecast, {}).download();

            std::vector<double> expected(whole.area());
            Box{0, 3, 5, 6}.forEach([&, width = metres](Node from) {
                const CellSize cell = on.cellSize(on.centreOf(from));
                const auto weight = [&](Node to) {
                    const double east =
                        (on.x.wraps() ? std::remainder(to.i - from.i, 36) : to.i - from.i) *
                        cell.eastMetres;
                    const double north = (to.j - from.j) * cell.northMetres;
                    return isWet(to)
                               ? std::exp(-(east * east + north * north) / (2 * width * width))
                               : 0;
                };
                double all = 0;
                whole.forEach([&](Node to) { all += weight(to); });
                whole.forEach([&](Node to) {
                    expected[whole.offset(to)] += given[whole.offset(from)] > 0
                                                      ? given[whole.offset(from)] * weight(to) / all
                                                      : 0;
                });
            });
            const double peak = std::ranges::max(expected);
            whole.forEach([&](Node node) {
                COMPARE_WITHIN(found.at(node), expected[whole.offset(node)], 1e-6 * peak);
                QVERIFY(isWet(node) || found.at(node) == 0);
            });
            COMPARE_WITHIN(sumOf(found), sumOf({whole, given}), 1e-6);
            QCOMPARE(found.at({35, 5}) > 0, grid.x.wraps());
        }
    }

    void stretchingInPureStrainIsTheRate() {
        for (const double lat : {0.0, 60.0}) {
            // Turned by 45 degrees, so that a wrong metric would show at 60 north.
            const Grid grid{Axis(steps(-0.2, 0.01, 41)), Axis(steps(lat - 0.2, 0.01, 41))};
            const auto source = flowOn(
                grid, {0},
                [=](FlowPoint at) {
                    const double rate = (0.2 + 0.2 * at.member) / day.count() * metresPerDegree;
                    return velocity(rate * (at.lat - lat),
                                    rate * at.lon * std::cos(lat * radiansPerDegree));
                },
                2);
            for (const bool backward : {false, true}) {
                Scenario scenario = tracks({}, 2 * day);
                scenario.backward = backward;
                scenario.diffusivity = 1000;
                const auto [mean, spread] = ftleOf(source, scenario);
                Box{17, 18, 7, 5}.forEach([&, &mean = mean, &spread = spread](Node node) {
                    COMPARE_WITHIN(mean.at(node), 0.3, 5e-4);
                    COMPARE_WITHIN(spread.at(node), 0.1, 5e-4);
                });
                QVERIFY(std::isnan(mean.at({backward ? 0 : 40, 40})));
                QVERIFY(identical(mean, ftleOf(source, scenario, 1)[0]));
            }
        }
    }

    void solidRotationOfTheSphereStretchesNothing() {
        const Grid grid{Axis(steps(0, 1, 360), true), Axis(steps(-80, 1, 161))};
        const auto source = flowOn(grid, {0}, [](FlowPoint at) {
            const double lon = at.lon * radiansPerDegree;
            const double lat = at.lat * radiansPerDegree;
            return velocity(20 * (std::cos(lat) + 0.4 * std::sin(lat) * std::cos(lon)),
                            -8 * std::sin(lon));
        });
        const ShareMap mean = ftleOf(source, tracks({}, 4 * day))[0];
        Box{0, 40, 360, 81}.forEach([&](Node node) { COMPARE_WITHIN(mean.at(node), 0, 1e-3); });
    }

    void stretchingBesideACoastIsOneSided() {
        for (const Grid& grid : {smallGrid(), staggeredGrid()}) {
            // A shear along a wall.
            const auto source = flowOn(grid, {0}, [](FlowPoint at) {
                return at.lat > 0.55 ? land : velocity(at.lat * metresPerDegree / day.count(), 0);
            });
            const ShareMap mean = ftleOf(source, tracks({}, day))[0];
            for (const int j : {23, 24, 25})
                COMPARE_WITHIN(mean.at({15, j}), std::log(std::numbers::phi), 1e-3);
            QVERIFY(std::isnan(mean.at({15, 26})));
        }
    }

    void connectivityIsTheOverlapAfterTheShift() {
        const auto source = flowOn(
            smallGrid(), {0},
            [](FlowPoint at) {
                return velocity((at.member == 0 ? 0.25 : 0.75) * metresPerDegree / day.count(), 0);
            },
            2);
        Scenario scenario = tracks({rectangle(-1.5, -0.5, "west"), rectangle(-0.5, 0.5, "east"),
                                    rectangle(-1.9, 1.9, "all")},
                                   day);
        scenario.particles = 20'000;
        const Engine engine{source, m_backend};
        const Connectivity found = driftmap::connect(engine.planFor(scenario), engine);
        COMPARE_WITHIN(found.between(0, 0).all, 0.5, 0.01);
        COMPARE_WITHIN(found.between(0, 1).all, 0.5, 0.01);
        COMPARE_WITHIN(found.between(0, 1).spread, 0.25, 0.01);
        QCOMPARE(found.between(1, 0).all, 0.0);
        QCOMPARE(found.between(1, 2).all, 1.0);
        COMPARE_WITHIN(found.between(2, 2).all, 1 - 0.5 / 3.8, 0.01);
    }

    void theMemberThatMadeADrifterScoresOne() {
        const auto source = sea();
        const Instant first = source->catalog().time.instants.front();
        std::vector<Drifter> drifters;
        for (const double late : {0.0, 0.3, 1.9}) {
            Scenario scenario = tracks({{-48 + late, 29}}, 2 * day);
            scenario.members = {2};
            scenario.start = first + late * day;
            Drift drift(m_backend, source, scenario);
            Drifter& drifter =
                drifters.emplace_back(Drifter{std::to_string(late), {{first - day, {0, 0}}}});
            for (const double days : {0.0, 0.21, 0.5, 1.13, 2.0}) {
                drift.moveTo(days * day);
                drifter.fixes.push_back({*scenario.start + days * day, drift.end()});
            }
        }
        drifters.push_back({"moored", {{first, {-48, 29}}, {first + day, {-48, 29}}}});
        Scenario scenario;
        scenario.diffusivity = 500;
        const Skill skill = scoreDrifters(drifters, scenario, {source, m_backend});
        QCOMPARE(skill.drifters.size(), 3);
        QCOMPARE(skill.ranking().front(), 2);
        COMPARE_WITHIN(skill.scores[2].skill, 1, 1e-3);
        COMPARE_WITHIN(skill.scores[2].separationKm, 0, 0.02);
        QVERIFY(skill.scores[skill.ranking()[1]].skill < 0.99);
        VERIFY_MENTIONS(skill.notes.at(0), "'moored'");
        VERIFY_MENTIONS(skill.notes.at(1), "3 positions");
        VERIFY_REFUSED(scoreDrifters({drifters.back()}, scenario, {source, m_backend}),
                       "No drifter moves");
    }

    void skillDividesByTheRunningLengths() {
        const Surface plane{true};
        const std::vector<Fix> observed{
            {{}, {0, 0}}, {hour, {10e3, 0}}, {2 * hour, {20e3, 0}}, {3 * hour, {30e3, 0}}};
        const Score score =
            *scoreOf(observed, {{0, 0}, {10e3, 1e3}, {20e3, 2e3}, {30e3, 3e3}}, plane);
        COMPARE_WITHIN(score.skill, 0.9, 1e-12);
        COMPARE_WITHIN(score.separationKm, 2, 1e-12);
        QCOMPARE(scoreOf(observed, Path(4), plane)->skill, 0.0);
    }
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "AnalysisTest.moc"
