// Real files against the tracks that Parcels and OpenDrift give, with the default step.
#include "io/Dataset.h"
#include "support/Backends.h"
#include "support/Checks.h"
#include "support/Drift.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <fstream>

using namespace driftmap;

class ReferenceTest : public QObject {
    Q_OBJECT

    std::shared_ptr<Backend> m_backend;

private slots:
    void initTestCase_data() { addBackendRows(); }
    void init() { m_backend = backendOfRow(); }

    void endsWithinTolerance_data() {
        QTest::addColumn<QJsonObject>("spec");
        REQUIRE_SAMPLES();
        QFile file(asQString(sample("reference/cases.json")));
        QVERIFY(file.open(QIODevice::ReadOnly));
        for (const auto& entry : QJsonDocument::fromJson(file.readAll()).array()) {
            QTest::newRow(qPrintable(entry.toObject()["case"].toString())) << entry.toObject();
        }
    }
    void endsWithinTolerance() {
        QFETCH(const QJsonObject, spec);
        const auto text = [](const QJsonValue& value) { return value.toString().toStdString(); };
        std::vector<std::string> files;
        for (const auto& file : spec["files"].toArray())
            files.push_back(sample("data/" + text(file)));
        const auto source = openDataset(files);
        QCOMPARE(source->catalog().uName, text(spec["variables"][0]));
        QCOMPARE(source->catalog().vName, text(spec["variables"][1]));

        Scenario scenario = tracks({}, spec["duration_hours"].toDouble() * hour);
        scenario.start = source->catalog().time.calendar.parse(text(spec["start"]));
        scenario.backward = spec["backward"].toBool();
        if (!spec["level"].isNull())
            scenario.level = spec["level"].toDouble();
        if (!spec["members"].isNull())
            scenario.members = parseMembers(text(spec["members"]));
        std::vector<std::vector<double>>
            rows; // lon, lat, member, end lon, end lat, path, tolerance
        std::ifstream table(sample("reference/" + text(spec["case"]) + ".csv"));
        std::string line;
        for (std::getline(table, line); std::getline(table, line);) {
            rows.emplace_back();
            for (const std::string_view cell : split(line, ','))
                rows.back().push_back(parseNumber(cell));
            scenario.seeds.emplace_back(rows.back()[0], rows.back()[1]);
        }
        QVERIFY(rows.size() >= 20);

        double worst = 0;
        std::size_t compared = 0;
        for (const Position& end : Drift(m_backend, source, scenario).positions()) {
            const std::vector<double>& row = rows[end.seed];
            if (end.member != row[2])
                continue;
            QCOMPARE(end.status, Status::Afloat);
            worst =
                std::max(worst, greatCircleMetres(end.point, {row[3], row[4]}) / (1000 * row[6]));
            ++compared;
        }
        qInfo("the worst of %zu tracks uses %.1f%% of its tolerance", compared, 100 * worst);
        QCOMPARE(compared, rows.size());
        QVERIFY(worst <= 1);
    }
};

QTEST_APPLESS_MAIN(ReferenceTest)
#include "ReferenceTest.moc"
