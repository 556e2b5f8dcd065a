#include "model/Captions.h"
#include "model/View.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <random>

using namespace driftmap;

class ModelTest : public QObject {
    Q_OBJECT

    static Catalog catalogWith(const std::vector<double>& days, int members = 1) {
        return flowOn(smallGrid(), days, {}, members)->catalog();
    }

private slots:
    void calendarsCountDays_data() {
        QTest::addColumn<QString>("calendar");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<double>("days");
        QTest::newRow("Unix time") << "standard"
                                   << "1970-01-01"
                                   << "2000-01-01" << 10957.0;
        QTest::newRow("the reform") << "gregorian"
                                    << "1582-10-04"
                                    << "1582-10-15" << 1.0;
        QTest::newRow("NCEP's epoch") << "standard"
                                      << "1-1-1 00:00:0.0"
                                      << "1948-01-01" << 17067072.0 / 24;
        QTest::newRow("no reform") << "proleptic_gregorian"
                                   << "1582-10-04"
                                   << "1582-10-15" << 11.0;
        QTest::newRow("Julian 1900") << "julian"
                                     << "1900-02-28"
                                     << "1900-03-01" << 2.0;
        QTest::newRow("year 0") << "noleap"
                                << "0000-01-01"
                                << "2015-01-01" << 2015 * 365.0;
        QTest::newRow("all leap") << "366_day"
                                  << "2001-01-01"
                                  << "2003-03-01" << 792.0;
        QTest::newRow("30 February") << "360_day"
                                     << "0000-01-01"
                                     << "0001-02-30" << 419.0;
        QTest::newRow("zone") << "standard"
                              << "2000-01-01 00:00 -6:00"
                              << "2000-01-01T18:00:00Z" << 0.5;
        QTest::newRow("GMT") << "standard"
                             << "2000-01-01 00:00:00 GMT"
                             << "2000-01-02 +00:00" << 1.0;
    }
    void calendarsCountDays() {
        QFETCH(QString, calendar);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(double, days);
        const Calendar named = Calendar::named(calendar.toStdString()).value();
        QCOMPARE((named.parse(to.toStdString()) - named.parse(from.toStdString())) / day, days);
    }

    void anyInstantSurvivesFormatting() {
        std::mt19937_64 random(1);
        for (const char* name :
             {"standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"}) {
            const Calendar calendar = Calendar::named(name).value();
            for (int trial = 0; trial < 2000; ++trial) {
                const Instant instant(static_cast<double>(random() % 140'000'000'000) - 7e10);
                QCOMPARE(calendar.parse(calendar.format(instant)), instant);
            }
        }
    }

    void impossibleDatesAreRefused() {
        VERIFY_REFUSED(Calendar().parse("2005-02-29"), "does not exist");
        VERIFY_REFUSED(Calendar().parse("1582-10-10"), "does not exist");
        VERIFY_REFUSED(Calendar().parse("2005-04-01T25:00"), "does not exist");
        VERIFY_REFUSED(Calendar().parse("01/02/2024"), "not a date");
        VERIFY_REFUSED(Calendar().parse("2005-04-01T0630"), "not a date");
        VERIFY_REFUSED(Calendar().parse("01-02-03"), "not a date");
    }

    void quantitiesAreReadAsTyped() {
        QCOMPARE(parseDuration("1.5d"), 36 * hour);
        QCOMPARE(parseDuration(" 90 MIN "), 1.5 * hour);
        QCOMPARE(parseMetres("5 km"), 5000.0);
        QCOMPARE(parseMetres("0"), 0.0);
        QCOMPARE(parseCount("1e6", 1, 1e9), 1'000'000);
        QCOMPARE(parseLonLat("-90.5, +25"), (LonLat{-90.5, 25}));
        QCOMPARE(formatMembers(parseMembers("12, 0-3,2")), "0-3,12");
        for (const char* text : {"10", "10m", "-1d", "0h", "nand", "1e999d", "1,5d", ""})
            VERIFY_REFUSED(parseDuration(text), "such as 10d");
        for (const char* text : {"1.000", "1,000", "0", "-3", "2.5", "many"})
            VERIFY_REFUSED(parseCount(text, 1, 1e9), "whole number");
        for (const char* text : {"3", "3,1,37,1", "3;37", "nan,1"})
            VERIFY_REFUSED(parseLonLat(text), "not a position");
        for (const char* text : {"3-1", "1-", "-1", "a", "1,,2", "0-99999999999"})
            VERIFY_REFUSED(parseMembers(text), "list of members");
    }

    void percentagesNeverRoundToCertainty() {
        QCOMPARE(formatPercent(0), "0%");
        QCOMPARE(formatPercent(1e-6), "0.00010%");
        QCOMPARE(formatPercent(0.125), "12.5%");
        QCOMPARE(formatPercent(0.99999), ">99.9%");
        QCOMPARE(formatPercent(1), "100%");
    }

    void unevenAxesInvert() {
        std::mt19937 random(2);
        std::uniform_real_distribution<double> unit;
        std::vector<double> nodes{-30};
        while (nodes.size() < 50)
            nodes.push_back(nodes.back() + 0.2 + unit(random));
        const Axis axis(nodes);
        QVERIFY(!axis.isEven());
        for (int trial = 0; trial < 1000; ++trial) {
            const double index = 49 * unit(random);
            COMPARE_WITHIN(axis.index(axis.coordinate(index)).value(), index, 1e-9);
        }
        QVERIFY(!axis.index(-30.1));
    }

    void defaultsFollowTheData() {
        Scenario scenario;
        scenario.seeds = {{0, 0}};
        const Plan plan = makePlan(scenario, catalogWith({1, 2, 4}, 8), 1000);
        const double cellMetres = 0.1 * metresPerDegree;
        QCOMPARE(plan.start, day);
        QCOMPARE(plan.duration, 3 * day);
        QCOMPARE(plan.totalParticles(), 1000);
        COMPARE_WITHIN(plan.radiusMetres, cellMetres / 2, 1e-6);
        COMPARE_WITHIN(plan.diffusivity, 2.06e-4 * std::pow(cellMetres, 1.15), 1e-9);

        Catalog air = catalogWith({1, 2, 4});
        air.medium = Medium::Air;
        scenario.backward = true;
        const Plan backward = makePlan(scenario, air, 1000);
        QCOMPARE(backward.diffusivity, 0.0);
        QCOMPARE(backward.start, 4 * day);
        QCOMPARE(outputTimes(backward, air.time, {}), (std::vector{0 * day, 2 * day, 3 * day}));
        QCOMPARE(outputTimes(backward, air.time, 30 * hour),
                 (std::vector{0 * day, 30 * hour, 60 * hour, 3 * day}));
    }

    void holesAreNotBridgedSilently() {
        const Catalog catalog = catalogWith({0, 1, 2, 12, 13});
        Scenario scenario = tracks({{0, 0}}, 3 * day);
        VERIFY_REFUSED(makePlan(scenario, catalog, 1), "--allow-gaps");
        QCOMPARE(makePlan(tracks({{0, 0}}, 2 * day), catalog, 1).duration, 2 * day);
        QCOMPARE(makePlan(tracks({{0, 0}}, 5 * day), catalogWith({0, 1, 2, 5}), 1).duration,
                 5 * day);
        // A forecast whose output thins from hourly to six-hourly has no hole.
        QCOMPARE(
            makePlan(tracks({{0, 0}}, 20 * day), catalogWith({0, 1, 2, 8, 14, 20}), 1).duration,
            20 * day);
        scenario.allowGaps = true;
        QCOMPARE(makePlan(scenario, catalog, 1).duration, 3 * day);
    }

    void slideNeverReportsNoneBeached() {
        Plan plan = makePlan(tracks({{0, 0}}, day), catalogWith({0, 1}, 2), 1);
        const Tally tally{2, {1, 1, 1}, {}, {}, {0.25, 0.1, 0.4}};
        VERIFY_MENTIONS(describeFate(plan, tally), "25.0% (10.0%–40.0%) touched the coast");
        QVERIFY(describeFate(plan, tally).find("beached") == std::string::npos);
        plan.coast = Coast::Beach;
        VERIFY_MENTIONS(describeFate(plan, tally), "0% beached");
    }

    void viewsKeepTrueProportions() {
        View view{{20, 60}, 100, {}};
        const LonLat centre = view.toLonLat({});
        COMPARE_WITHIN(greatCircleMetres(centre, view.toLonLat({5, 0})) /
                           greatCircleMetres(centre, view.toLonLat({0, 5})),
                       1, 1e-6);
        QCOMPARE((View{{20, 80}, 4, {}}.pixelsPerDegreeEast()),
                 4.0); // the whole globe is never squashed
        view.anchor({23, 58}, {120, -40});
        COMPARE_WITHIN(view.toPixel({23, 58}).x, 120, 1e-9);
        COMPARE_WITHIN(view.toPixel({23, 58}).y, -40, 1e-9);
    }
};

QTEST_APPLESS_MAIN(ModelTest)
#include "ModelTest.moc"
