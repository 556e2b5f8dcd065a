// The releases, maps, analyses and exports of the command line.
#include "support/Backends.h"
#include "support/Commands.h"
#include "support/Drift.h"
#include "support/Pixels.h"

#include <numeric>

using namespace driftmap;

class QuestionsTest : public QObject, Commands {
    Q_OBJECT

    QJsonObject jsonOf(const std::string& name) const {
        return QJsonDocument::fromJson(contentsOf(name)).object();
    }
    double total(const std::string& file, const std::string& name) const {
        const auto values = variable(file, name);
        return std::accumulate(values.begin(), values.end(), 0.0);
    }
    QImage picture(const std::string& name) const {
        QImage image(asQString(*m_folder / name));
        keepPicture(image, asQString("cli-" + name.substr(0, name.find('.'))));
        return image;
    }
    void writeForcing(const std::string& name, const std::string& standardName,
                      double speed) const {
        Fixture file = Fixture::plain();
        file.coordinate("lon", {5, 12, 20});
        file.coordinate("time", {-1, 0.3, 5});
        file["u"].texts["standard_name"] =
            QString::fromStdString(standardName).arg("x").toStdString();
        file["v"].texts["standard_name"] =
            QString::fromStdString(standardName).arg("y").toStdString();
        file["u"].value = [](const Fixture::Indices&) { return 0; };
        file["v"].value = [=](const Fixture::Indices&) { return speed; };
        file.write(*m_folder / name);
    }

private slots:
    void initTestCase_data() { addBackendRows(false); }

    void init() {
        const auto backend = backendOfRow();
        m_backendName = backend ? backend->name().data() : "";
        m_folder.emplace();
        Fixture::plain().write(*m_folder / "sea.nc");
        QCOMPARE(call("demo -o demo.nc --size 120x90 --members 4 --steps 13").status, 0);
    }

    void oneRunWritesEveryOutput() {
        const Outcome run =
            call("run demo.nc --seed -48,29 --radius 250km --particles 800 --coast beach "
                 "--diffusivity 800 --release-over 1d --mix 1d --output-every 2d -o maps.nc "
                 "--tracks tracks.nc --positions ends.csv --contours c.geojson --centres t.geojson "
                 "--stranding s.csv --probe -48,30 --probe-csv p.csv --plot plot.png --figure "
                 "map.png --show passage --json");
        QCOMPARE(run.error, "");
        const double afloat = run.json()["afloat"].toDouble();
        const auto passage = variable("maps.nc", "passage");
        const auto arrival = variable("maps.nc", "arrival_time");
        const auto agreement = variable("maps.nc", "agreement");
        const auto exposure = variable("maps.nc", "exposure");
        QCOMPARE(passage.size(), 120 * 90);
        for (std::size_t cell = 0; cell < passage.size(); ++cell) {
            QCOMPARE(passage[cell] > 0, !std::isnan(arrival[cell]));
            QVERIFY(agreement[cell] >= passage[cell] && (passage[cell] > 0 || exposure[cell] == 0));
        }
        QVERIFY(total("maps.nc", "exposure") > afloat * 120 && total("maps.nc", "exposure") < 132);

        const auto lons = variable("tracks.nc", "lon");
        const auto statuses = variable("tracks.nc", "status");
        const QList<QByteArray> ends = contentsOf("ends.csv").split('\n');
        QCOMPARE(lons.size(), 3200 * 4);
        QVERIFY(std::isnan(lons[4]) && statuses[4] == 3);
        for (std::size_t particle = 0; particle < 3200; particle += 97)
            COMPARE_WITHIN(lons[4 * particle + 3], ends[1 + particle].split(',')[2].toDouble(),
                           1e-7);

        const QJsonArray contours = jsonOf("c.geojson")["features"].toArray();
        QCOMPARE(contours.size(), 12);
        QCOMPARE(contours.at(11)["properties"]["area_km2"],
                 run.json().value("containment")[2]["area_km2"]);
        QCOMPARE(jsonOf("t.geojson").value("features")[4]["properties"]["member"], "mean");
        double stranded = 0;
        for (const QByteArray& line : contentsOf("s.csv").trimmed().split('\n').mid(1))
            stranded += line.split(',')[3].toDouble();
        QVERIFY(stranded > 0);
        COMPARE_WITHIN(stranded, run.json()["beached"].toDouble(), 1e-6);
        COMPARE_WITHIN(contentsOf("p.csv").trimmed().split('\n').last().split(',')[7].toDouble(),
                       run.json().value("probe")["arrived"]["probability"].toDouble(), 1e-6);
        QVERIFY(probabilityPixels(picture("map.png"), {100, 100, 1400, 850}).size() > 50'000);

        const QJsonObject scenario = jsonOf("c.geojson")["scenario"].toObject();
        QCOMPARE(scenario["mix_s"], 86400);
        QCOMPARE(scenario["inputs"][0], "demo.nc");
        QCOMPARE(jsonOf("p.csv-metadata.json")["scenario"], scenario);
        QCOMPARE(QJsonDocument::fromJson(picture("plot.png").text("scenario").toUtf8()).object(),
                 scenario);
        QCOMPARE(
            QJsonDocument::fromJson(
                InputFile(*m_folder / "tracks.nc").header().attributes.text("scenario").c_str())
                .object(),
            scenario);
    }

    void windAndStokesDriftAreAdded() {
        writeForcing("wind.nc", "%1_wind", 10);
        writeForcing("waves.nc", "sea_surface_wave_stokes_drift_%1_velocity", 0.1);
        m_folder->write("seeds.csv", "Latitude;Longitude\n41,0;11,0\n");
        const QString run = "run sea.nc --seeds seeds.csv --radius 0 --particles 1 --diffusivity 0 "
                            "--positions ends.csv ";
        const Outcome outcome = call(run + "--wind wind.nc --windage 2% --stokes waves.nc");
        VERIFY_MENTIONS(outcome.out, "currents + 2% of the wind + Stokes drift");
        COMPARE_WITHIN(contentsOf("ends.csv").split('\n')[1].split(',')[3].toDouble(),
                       41 + 0.55 * 2 * day.count() / metresPerDegree, 1e-5);
        VERIFY_MENTIONS(call(run + "--wind sea.nc").error, "has no wind");
        QCOMPARE(call(run + "--wind sea.nc --wind-variables u,v").status, 0);
        VERIFY_MENTIONS(call(run + "--wind wind.nc -o wind.nc").error, "one of the inputs");
        VERIFY_MENTIONS(call(run + "--probe-csv seeds.csv --probe 11,41").error,
                        "one of the inputs");
    }

    void laggedRunsAreInElapsedTime() {
        const Outcome run =
            call("run sea.nc --seed 11,41 --lagged 3,12h -o maps.nc --particles 10");
        VERIFY_MENTIONS(run.out, "3 release dates 12 h apart, pooled (not forecast uncertainty)");
        VERIFY_MENTIONS(run.out, "1 d after release");
        QCOMPARE(InputFile(*m_folder / "maps.nc").header().find("time")->units(), "seconds");
    }

    void transferAndFtleWriteTheirMaps() {
        const Outcome forward = call("run demo.nc --seed -48,29 --method transfer --smooth 30km -o "
                                     "maps.nc --figure transfer.png --json");
        const auto probability = variable("maps.nc", "probability");
        COMPARE_WITHIN(std::accumulate(probability.end() - 10'800, probability.end(), 0.0),
                       forward.json()["afloat"].toDouble(), 1e-5);
        QVERIFY(variable("maps.nc", "passage").empty() &&
                forward.json()["particle_steps"].toDouble() > 1e6);
        QVERIFY(probabilityPixels(picture("transfer.png"), {100, 100, 1400, 850}).size() > 50'000);
        QCOMPARE(call("run demo.nc --seed -48,29 --method transfer --backward -o back.nc").error,
                 "");
        QVERIFY(total("back.nc", "reach_probability") > 0.5 &&
                variable("back.nc", "probability").empty());
        QCOMPARE(call("ftle sea.nc --duration 1d -o ftle.nc").error, "");
        // Uniform m/s on a sphere shear a little, as the meridians close in.
        const double closing = std::tan(41.1 * radiansPerDegree) / earthRadiusMetres * day.count();
        COMPARE_WITHIN(variable("ftle.nc", "ftle_mean")[8],
                       closing * (std::hypot(0.5, 0.25) - 0.25) / 2, 1e-5);
        QCOMPARE(variable("ftle.nc", "ftle_spread")[8], 0);
        QVERIFY(std::isnan(variable("ftle.nc", "ftle_mean")[5]));
    }

    void connectivityNamesItsRegionsSafely() {
        m_folder->write("regions.json", R"json({"type":"FeatureCollection","features":[
            {"properties":{"NAME":"=cmd()"},"geometry":{"type":"Polygon","coordinates":[[[10.1,40.1],[10.2,40.1],[10.2,40.2],[10.1,40.1]]]}},
            {"properties":{"name":"Baía, north"},"geometry":{"type":"Polygon","coordinates":[[[11,40],[15,40],[15,44],[11,44]]]}}]})json");
        QCOMPARE(call("connectivity sea.nc --regions regions.json -o links.csv --diffusivity 0 "
                      "--figure matrix.png")
                     .error,
                 "");
        QVERIFY(contentsOf("links.csv")
                    .startsWith("from,to,probability,spread\n\"'=cmd()\",\"'=cmd()\",0,0\n\"'=cmd()"
                                "\",\"Baía, north\",1,0\n"));
        QVERIFY(probabilityPixels(picture("matrix.png"), {0, 0, 1600, 1000}).size() > 400'000);
    }

    void exportedTracksScoreTheirOwnMember() {
        call("run demo.nc --seed -48,29 --seed -46,27 --members 1 --radius 0 --particles 1 "
             "--diffusivity 0 --output-every 5h --tracks truth.nc");
        const QJsonObject scores = call("skill demo.nc --drifters truth.nc -o ranks.csv --figure "
                                        "skill.png --plot ranks.png --json")
                                       .json();
        QCOMPARE(scores["drifters"], 2);
        QCOMPARE(scores["members"][1]["member"], 1);
        COMPARE_WITHIN(scores["members"][1]["skill"].toDouble(), 1, 1e-4);
        QVERIFY(scores["members"][0]["separation_km"].toDouble() > 1);
        QVERIFY(contentsOf("ranks.csv").startsWith("rank,member,skill,separation_km\n1,1,"));
        QVERIFY(!picture("skill.png").isNull() && !picture("ranks.png").isNull());
    }

    void whatCannotBeDoneIsRefusedAndLeavesNothing() {
        const QStringList before = filesPresent();
        for (const auto& [options, words] : std::vector<std::pair<QString, QString>>{
                 {"--method transfer --maps passage", "follows no particles"},
                 {"--method transfer --tracks t.nc", "follows no particles"},
                 {"--method transfer --output-every 5h", "only at data times"},
                 {"--method transfer --mix 1h", "Leave out --mix"},
                 {"--maps reach_probability", "--backward"},
                 {"--stranding s.csv", "--coast beach"},
                 {"--windage 0.03", "no wind"},
                 {"--windage 3", "0.03 or 3%"},
                 {"--release-over 9d", "outlasts"},
                 {"--lagged 3", "such as 10,2d"},
                 {"--probe 50,50", "The probe 50,50 is outside"},
                 {"--plot p.png", "--probe"},
                 {"--smooth 9000km", "Choose less"},
                 {"--seeds missing.csv", "missing.csv cannot be read"},
                 {"--seeds sea.nc", "not text"}}) {
            const Outcome outcome = call("run sea.nc --seed 11,41 -o maps.nc " + options);
            VERIFY_MENTIONS(outcome.error, words);
            QCOMPARE(outcome.status, 2);
            QCOMPARE(filesPresent(), before);
        }
    }
};

QTEST_GUILESS_MAIN(QuestionsTest)
#include "QuestionsTest.moc"
