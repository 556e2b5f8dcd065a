// Ranks, played by threads, give the answers of one process to the bit, and read only their own.
#include "compute/Connectivity.h"
#include "compute/Stretching.h"
#include "io/DemoSea.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <condition_variable>
#include <deque>
#include <random>
#include <thread>

using namespace driftmap;

namespace {

struct Post {
    std::mutex mutex;
    std::condition_variable arrived;
    std::map<std::pair<int, int>, std::deque<std::vector<std::byte>>> waiting;
};

class ThreadLink final : public Link {
public:
    ThreadLink(Post& post, int rank, int size) : m_post(post), m_rank(rank), m_size(size) {}

    int rank() const override { return m_rank; }
    int size() const override { return m_size; }
    void send(int to, std::span<const std::byte> message) override {
        const std::scoped_lock lock(m_post.mutex);
        m_post.waiting[{m_rank, to}].emplace_back(message.begin(), message.end());
        m_post.arrived.notify_all();
    }
    std::vector<std::byte> receive(int from) override {
        std::unique_lock lock(m_post.mutex);
        auto& queue = m_post.waiting[{from, m_rank}];
        m_post.arrived.wait(lock, [&] { return !queue.empty(); });
        std::vector<std::byte> message = std::move(queue.front());
        queue.pop_front();
        return message;
    }

private:
    Post& m_post;
    int m_rank;
    int m_size;
};

void onRanks(int size, const std::function<void(Team)>& work) {
    Post post;
    std::vector<std::jthread> threads(size);
    for (int rank = 0; rank < size; ++rank)
        threads[rank] = std::jthread([&, rank] {
            ThreadLink link(post, rank, size);
            work(Team(link));
        });
}

class Watched final : public FieldSource {
public:
    explicit Watched(std::shared_ptr<const FieldSource> source) : m_source(std::move(source)) {}

    const Catalog& catalog() const override { return m_source->catalog(); }
    void read(FieldIndex index, Box box, std::span<Velocity> field) const override {
        membersRead |= 1U << index.member;
        m_source->read(index, box, field);
    }

    mutable std::atomic<unsigned> membersRead = 0;

private:
    std::shared_ptr<const FieldSource> m_source;
};

struct Answer {
    std::vector<ShareMap> maps;
    std::vector<Position> ends;
    std::vector<double> numbers;

    bool operator==(const Answer& other) const {
        return std::ranges::equal(maps, other.maps,
                                  [](auto& one, auto& two) { return identical(one, two); }) &&
               identical(ends, other.ends) && numbers == other.numbers;
    }
};

} // namespace

class TeamTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;
    std::shared_ptr<const FieldSource> m_sea = std::make_shared<DemoSea>(DemoSize{150, 140, 5, 9});

    Answer sweep(const Scenario& scenario, const Team& all) const {
        const Engine engine{m_sea, m_backend};
        const Plan plan = engine.planFor(scenario);
        const Team team = all.narrowedTo(plan, plan.particles);
        if (!team.hasWork())
            return {};
        Forecast forecast(plan, engine.cacheFor(plan), team);
        Answer answer;
        Census census(forecast.cache());
        Sweep sweep(
            forecast, {true, true, true, plan.coast == Coast::Beach, {}, scenario.seeds.front()},
            {plan.particles}, {plan.duration / 3, plan.duration},
            [&](const Cloud& cloud, std::size_t) {
                census.clear();
                census.add(cloud);
                census.pool(team);
                answer.maps.push_back(census.map());
                cloud.asWhole([&](const Cloud& whole) { answer.ends = positionsOf(whole); });
            });
        while (!sweep.step()) {
        }
        if (!team.leads())
            return {};
        using enum MapKind;
        for (const MapKind kind : {Beached, Passage, Exposure, ArrivalTime, Agreement})
            answer.maps.push_back(sweep.map(kind).download());
        const Findings found = sweep.findings();
        std::vector shares{census.tally().afloat, census.tally().touchedCoast,
                           found.probe->present[1], found.probe->arrived.back()};
        for (const Stretch& stretch : found.stranding)
            shares.push_back(stretch.stranded);
        for (const Share& share : shares)
            answer.numbers.insert(answer.numbers.end(), {share.all, share.least, share.spread});
        for (const CentreTrack& track : found.centres)
            answer.numbers.push_back(track.points.empty() ? 0 : track.points.back().lon);
        answer.numbers.push_back(static_cast<double>(census.tally().steps));
        return answer;
    }

    static Answer ofLeader(int size, const std::function<Answer(Team)>& work) {
        Answer leaders;
        onRanks(size, [&](Team team) {
            Answer own = work(team);
            if (team.leads())
                leaders = std::move(own);
        });
        return leaders;
    }

private slots:
    void initTestCase_data() { addBackendRows(false); }
    void init() { m_backend = backendOfRow(); }

    void portionsCoverEveryParticleOnce() {
        std::mt19937 random(7);
        Post post;
        for (int trial = 0; trial < 500; ++trial) {
            Plan plan;
            plan.members.resize(1 + random() % 12);
            plan.mix = trial % 4 == 0 ? std::optional(day) : std::nullopt;
            const auto items = static_cast<std::int64_t>(1 + random() % 9);
            ThreadLink link(post, 0, static_cast<int>(1 + random() % 40));
            const Team team = Team(link).narrowedTo(plan, items);
            std::vector<int> takers(plan.members.size() * items);
            for (int rank = 0; rank < team.size(); ++rank) {
                const auto [own, first, count] = team.portionOf(rank, plan, items);
                QVERIFY(own.count > 0 && count > 0);
                QVERIFY(!plan.mix || own.count == std::ssize(plan.members));
                for (std::int64_t item = 0; item < own.count * count; ++item)
                    ++takers.at((own.first + item / count) * items + first + item % count);
            }
            QCOMPARE(takers, std::vector(takers.size(), 1));
        }
    }

    void forecastsAreThoseOfOneProcess() {
        std::mt19937 random(11);
        for (int trial = 0; trial < 8; ++trial) {
            Scenario scenario;
            scenario.seeds = {LonLat{-52.5, 29.5}, LonLat{-48, 29}};
            scenario.radiusMetres = trial == 0 ? 3e6 : 300e3; // so wide that it is sorted
            scenario.particles = trial == 0 ? 17'000 : 1 + random() % (trial == 1 ? 2 : 900);
            scenario.members = trial % 2 == 0 ? std::vector<int>() : std::vector{1, 3};
            scenario.mix = trial % 3 == 2 ? std::optional(day) : std::nullopt;
            scenario.releaseOver = trial > 4 ? std::optional(day) : std::nullopt;
            scenario.coast = trial % 4 == 3 ? Coast::Slide : Coast::Beach;
            scenario.diffusivity = 900;
            const Answer alone = sweep(scenario, {});
            QVERIFY(sumOf(alone.maps.front()) > 0.1);
            for (const int size : {2, 3, 7})
                QVERIFY2(ofLeader(size, [&](Team team) { return sweep(scenario, team); }) == alone,
                         qPrintable(QString("trial %1 on %2").arg(trial).arg(size)));
        }
    }

    void stretchingIsThatOfOneProcess() {
        for (const std::vector<int>& members : {std::vector<int>(), {1, 4}}) {
            Scenario scenario;
            scenario.members = members;
            const Plan plan = stretchingPlan(scenario, m_sea->catalog());
            const auto stretch = [&](Team team) {
                Stretching stretching(plan, Engine{m_sea, m_backend}.cacheFor(plan), 50'000, team);
                while (!stretching.isDone())
                    stretching.step();
                return Answer{{stretching.map(MapKind::FtleMean).download(),
                               stretching.map(MapKind::FtleSpread).download()},
                              {},
                              {static_cast<double>(team.sum(stretching.particleSteps()))}};
            };
            const Answer alone = stretch({});
            QVERIFY(alone.maps.back().at({70, 70}) > 0);
            for (const int size : {2, 3, 7})
                QVERIFY(ofLeader(size, stretch) == alone);
        }
    }

    void eachRankReadsOnlyItsMembers() {
        Scenario scenario;
        scenario.seeds = {Shape(Shape::Kind::Polygon, {{{-54, 28}, {-50, 28}, {-50, 31}}})};
        scenario.particles = 300;
        std::vector<unsigned> read(3);
        std::vector<double> shares(3);
        onRanks(3, [&](Team team) {
            const auto source = std::make_shared<Watched>(m_sea);
            const Engine engine{.source = source, .backend = m_backend, .team = team};
            shares[team.rank()] =
                driftmap::connect(engine.planFor(scenario), engine).shares.at(0).all;
            read[team.rank()] = source->membersRead;
        });
        QCOMPARE(read, (std::vector{0b00001U, 0b00110U, 0b11000U}));
        const Engine alone{m_sea, m_backend};
        QVERIFY(shares[0] > 0 &&
                shares[0] == driftmap::connect(alone.planFor(scenario), alone).shares.at(0).all);
    }
};

QTEST_GUILESS_MAIN(TeamTest)
#include "TeamTest.moc"
