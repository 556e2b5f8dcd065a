// What is read from files, and what is refused.
#include "io/Dataset.h"
#include "io/output/DemoFile.h"
#include "support/Checks.h"
#include "support/Drift.h"
#include "support/Fixture.h"

#include <fstream>

using namespace driftmap;
using Indices = Fixture::Indices;

class DatasetTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_folder;

    std::shared_ptr<const FieldSource> open(const Fixture& file, const OpenOptions& options = {}) {
        static int count = 0;
        return openDataset({file.write(*m_folder / ("file" + std::to_string(++count) + ".nc"))},
                           options);
    }

    static std::vector<Velocity> fieldOf(const FieldSource& source, FieldIndex index = {}) {
        std::vector<Velocity> field(source.catalog().grid.nodeCount());
        source.read(index, source.catalog().grid.whole(), field);
        return field;
    }

    static std::string assumptionsOf(const FieldSource& source) {
        std::string all;
        for (const std::string& sentence : source.catalog().assumptions)
            all += sentence;
        return all;
    }

    /// u is `special` at the first node, and `usual` at the others.
    static Fixture withFirstNode(nc_type type, double special, double usual) {
        Fixture file = Fixture::plain();
        file["u"].type = type;
        file["u"].value = [=](const Indices& at) {
            return at.at("lon") + at.at("lat") == 0 ? special : usual;
        };
        return file;
    }

private slots:
    void init() { m_folder.emplace(); }

    void fillIsTestedBeforeScaling() {
        Fixture file = withFirstNode(NC_SHORT, -30000, 500);
        file["u"].numbers = {{"_FillValue", {NC_SHORT, {-30000}}},
                             {"scale_factor", {NC_FLOAT, {-0.001}}},
                             {"add_offset", {NC_FLOAT, {2}}}};
        const auto field = fieldOf(*open(file));
        QVERIFY(std::isnan(field[0].u) && std::isnan(field[0].v));
        QCOMPARE(field[1].u, 1.5F);
    }

    void everyKindOfMissingValueIsLand() {
        std::vector files{
            withFirstNode(NC_FLOAT, NAN, 1),  withFirstNode(NC_FLOAT, NC_FILL_FLOAT, 1),
            withFirstNode(NC_FLOAT, 5e31, 1), withFirstNode(NC_FLOAT, -9.9, 1),
            withFirstNode(NC_SHORT, 11, 1),   withFirstNode(NC_DOUBLE, -HUGE_VAL, 1)};
        files[3]["u"].numbers["missing_value"] = {NC_DOUBLE, {-8, -9.9}};
        files[4]["u"].numbers["valid_range"] = {NC_SHORT, {-10, 10}};
        for (const Fixture& file : files) {
            const auto field = fieldOf(*open(file));
            QVERIFY(std::isnan(field[0].u));
            QCOMPARE(field[1].u, 1.0F);
        }
        VERIFY_MENTIONS(assumptionsOf(*open(files[2])), "taken as missing");
    }

    void onlyTheTextTrueMeansUnsigned() {
        for (const auto& [text, expected] : {std::pair("true", 1.56F), std::pair("false", -1.0F)}) {
            Fixture file = withFirstNode(NC_BYTE, -100, 0);
            file["u"].texts["_Unsigned"] = text;
            file["u"].numbers["scale_factor"] = {NC_DOUBLE, {0.01}};
            QCOMPARE(fieldOf(*open(file))[0].u, expected);
        }
    }

    void patchesOfZerosAreLandButStillWaterIsNot() {
        Fixture file = Fixture::plain();
        file.eachComponent([](Fixture::Field& field) {
            field.value = [](const Indices& at) {
                const bool patch = at.at("lon") < 2 && at.at("lat") < 2;
                return patch || (at.at("lon") == 4 && at.at("lat") == 3) ? 0 : 0.5;
            };
        });
        const auto field = fieldOf(*open(file), {0, 1, 0});
        QCOMPARE(std::ranges::count_if(field, [](Velocity node) { return std::isnan(node.u); }), 4);
        QCOMPARE(field[3 * 6 + 4].u, 0.0F);

        file.eachComponent(
            [](Fixture::Field& still) { still.value = [](const Indices&) { return 0; }; });
        QCOMPARE(fieldOf(*open(file))[0].u, 0.0F);
        VERIFY_MENTIONS(assumptionsOf(*open(file)), "nothing moves");
        file.coordinate("lon", steps(0, 0.1, 400));
        VERIFY_MENTIONS(assumptionsOf(*open(file)), "nothing moves");
    }

    void unitsAreConverted() {
        const std::map<std::string, double> sizes{{"m/s", 1},
                                                  {"m s**-1", 1},
                                                  {"meter second-1", 1},
                                                  {"m/sec", 1},
                                                  {"ms-1", 1},
                                                  {"M/S", 1},
                                                  {"m.s-1", 1},
                                                  {"m s^-1", 1},
                                                  {"meters per second", 1},
                                                  {"cm/s", 0.01},
                                                  {"centimeter/s", 0.01},
                                                  {"cms-1", 0.01},
                                                  {"knots", 1852.0 / 3600},
                                                  {"kt", 1852.0 / 3600},
                                                  {"km/h", 1 / 3.6}};
        Fixture file = Fixture::plain();
        for (const auto& [units, size] : sizes) {
            file["u"].texts["units"] = units;
            COMPARE_WITHIN(fieldOf(*open(file))[0].u, 0.5 * size, 1e-6);
        }
        for (const char* units : {"furlongs a fortnight", "s/m", "m3/s"}) {
            file["u"].texts["units"] = units;
            VERIFY_REFUSED(open(file), "--units");
        }
        OpenOptions options;
        options.units = "cm/s";
        QCOMPARE(fieldOf(*open(file, options))[0].u, 0.005F);
    }

    void absentUnitsAreGuessedOnlyWhenPlain() {
        Fixture file = Fixture::plain();
        file.eachComponent([](Fixture::Field& field) { field.texts.clear(); });
        VERIFY_MENTIONS(assumptionsOf(*open(file)), "fit m/s");
        file["u"].value = [](const Indices&) { return 50; };
        VERIFY_REFUSED(open(file), "--units");
    }

    void anyOrderOfDimensionsAndCoordinatesGivesOneField() {
        std::vector<std::string> order{"depth", "lat", "lon", "number", "time"};
        int permutation = 0;
        do {
            const bool flipLat = ++permutation % 2 == 0;
            const bool flipLon = permutation % 3 == 0;
            Fixture file = Fixture::plain();
            file.coordinate("lon", flipLon ? steps(14, -1, 5) : steps(10, 1, 5));
            file.coordinate("lat", flipLat ? steps(44, -1, 5) : steps(40, 1, 5));
            file.coordinate("depth", {-30, -10, -20}, "m");
            file.dimensions["number"] = 3;
            file.eachComponent([&](Fixture::Field& field) { field.dimensions = order; });
            file["u"].value = [=](const Indices& at) {
                return (flipLon ? 4 - at.at("lon") : at.at("lon")) +
                       10 * (flipLat ? 4 - at.at("lat") : at.at("lat")) + 100 * at.at("number") +
                       0.5 * at.at("time") + 0.125 * at.at("depth");
            };
            const auto source = open(file);
            QCOMPARE(source->catalog().levels.surface, 1);
            std::vector<Velocity> part(6);
            source->read({2, 1, 1}, {1, 2, 3, 2}, part);
            QCOMPARE(part[0].u, 221.625F);
            QCOMPARE(part[5].u, 233.625F);
        } while (std::ranges::next_permutation(order).found);
    }

    void longitudesInEitherConvention() {
        Fixture file = Fixture::plain();
        file.coordinate("lon", {170, 175, -180, -175, -170, -165});
        Grid grid = open(file)->catalog().grid;
        QCOMPARE(grid.locate({-172.5, 42})->i, 3.5);
        QCOMPARE(grid.locate({187.5, 42})->i, 3.5);
        QVERIFY(!grid.x.wraps() && !grid.locate({0, 42}));

        file.coordinate("lon", {0, 1, 2, 357, 358, 359}); // sorted, from across Greenwich
        file["u"].value = [](const Indices& at) { return at.at("lon"); };
        QCOMPARE(open(file)->catalog().grid.locate({-1.5, 42})->i, 1.5);
        QCOMPARE(fieldOf(*open(file))[0].u, 3.0F);
        QCOMPARE(fieldOf(*open(file))[5].u, 2.0F);

        file.coordinate("lon", steps(0, 10, 37)); // 360 repeats 0
        grid = open(file)->catalog().grid;
        QVERIFY(grid.x.wraps());
        QCOMPARE(grid.x.size(), 36);
        QCOMPARE(grid.locate({-5, 42})->i, 35.5);
    }

    void filesAreOrderedByTheirOwnTimes() {
        // Names against time order, an epoch each, a shared end time, and u apart from v.
        for (const auto& [name, first] :
             {std::pair("a", 4), std::pair("b", 0), std::pair("c", 2)}) {
            for (const char* component : {"u", "v"}) {
                Fixture file = Fixture::plain();
                file.coordinate("time", {0, 24, 48},
                                "hours since 2000-01-0" + std::to_string(1 + first));
                file["u"].value = [start = first](const Indices& at) {
                    return start + at.at("time") + 0.1 * start;
                };
                file.remove(component);
                file.write(*m_folder / (std::string("deep/") + name + component + ".nc"));
            }
        }
        std::ofstream(*m_folder / "notes.txt") << "not data";
        for (const std::string& data : {m_folder->path(), *m_folder / "deep/*.nc"}) {
            const auto source = openDataset({data});
            QCOMPARE(source->catalog().time.size(), 7);
            QCOMPARE(source->catalog().time.describeRange(),
                     "2000-01-01T00:00:00 to 2000-01-07T00:00:00");
            QCOMPARE(fieldOf(*source, {0, 1, 0})[0].u, 1.0F);
            QCOMPARE(fieldOf(*source, {0, 4, 0})[0].u, 4.4F);
            VERIFY_MENTIONS(assumptionsOf(*source), "share a time");
        }
        std::filesystem::remove(*m_folder / "deep/au.nc");
        VERIFY_REFUSED(openDataset({m_folder->path()}), "only one of them has 2000-01-06");
    }

    void theFullCurrentIsPreferredToItsParts() {
        Fixture file = Fixture::plain();
        for (const char* component : {"u", "v"}) {
            Fixture::Field tide = file[component];
            tide.name += "tide";
            tide.texts["standard_name"] += "_due_to_tides";
            file.fields.insert(file.fields.begin(), tide);
        }
        QCOMPARE(open(file)->catalog().uName, "u");
        file.remove("u");
        file.remove("v");
        VERIFY_REFUSED(open(file), "It holds vtide, utide");
        OpenOptions options;
        options.uName = "utide";
        options.vName = "vtide";
        QCOMPARE(fieldOf(*open(file, options))[0].v, 0.25F);
    }

    void aFileCutShortIsRefused() {
        for (const int mode : {NC_CLOBBER, NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4}) {
            for (const char* unlimited : {"", "time"}) {
                Fixture file = Fixture::plain();
                file.mode = mode;
                file.unlimited = unlimited;
                const std::string path = file.write(*m_folder / "cut.nc");
                QCOMPARE(openDataset({path})->catalog().time.size(), 3);
                const auto size = std::filesystem::file_size(path);
                for (const auto left : {size - 4, size / 2, std::uintmax_t{40}}) {
                    std::filesystem::resize_file(path, left);
                    VERIFY_REFUSED(openDataset({path}), "cut short");
                }
            }
        }
    }

    void faultyFilesAreRefusedWithTheCause() {
        const auto refusal = [&](const std::function<void(Fixture&)>& spoil) {
            Fixture file = Fixture::plain();
            spoil(file);
            return refusalOf([&] { open(file); });
        };
        VERIFY_MENTIONS(refusal([](Fixture& file) {
                            file.coordinate("lat", {40, 42, 41, 43, 44});
                        }),
                        "not monotonic");
        VERIFY_MENTIONS(refusal([](Fixture& file) {
                            file.coordinate("lon", {0, 1, 2, 100, 101, 102});
                        }),
                        "gap");
        VERIFY_MENTIONS(refusal([](Fixture& file) {
                            file.coordinate("time", {0, 1, 1});
                        }),
                        "twice");
        VERIFY_MENTIONS(refusal([](Fixture& file) { file["time"].texts["calendar"] = "lunar"; }),
                        "lunar");
        VERIFY_MENTIONS(
            refusal([](Fixture& file) { file["time"].texts["units"] = "months since 2000-01-01"; }),
            "not a fixed length");
        VERIFY_MENTIONS(refusal([](Fixture& file) { file.remove("v"); }), "other component");
        VERIFY_MENTIONS(refusal([](Fixture& file) {
                            file.dimensions["expver"] = 2;
                            file["u"].dimensions.emplace_back("expver");
                        }),
                        "expver");
        std::ofstream(*m_folder / "text.nc") << "lon,lat\n";
        std::ofstream(*m_folder / "wind.grb") << "GRIB....";
        VERIFY_REFUSED(openDataset({*m_folder / "text.nc"}), "not a netCDF file");
        VERIFY_REFUSED(openDataset({*m_folder / "wind.grb"}), "is GRIB");
        VERIFY_REFUSED(openDataset({*m_folder / "absent.nc"}), "absent.nc does not exist");
    }

    void everySampleOpensWithNoOption() {
        REQUIRE_SAMPLES();
        int opened = 0;
        for (const auto& folder : std::filesystem::directory_iterator(sample("data"))) {
            const std::string name = folder.path().filename();
            if (!folder.is_directory() || name == "natural-earth" || name == "fvcom-unstructured")
                continue;
            const auto source = openDataset({folder.path()});
            const auto field = fieldOf(*source, {0, 0, source->catalog().levels.surface});
            QVERIFY2(
                std::ranges::any_of(field, [](Velocity node) { return std::abs(node.u) > 1e-3; }),
                name.c_str());
            ++opened;
        }
        QCOMPARE(opened, 16);
        VERIFY_REFUSED(openDataset({sample("data/fvcom-unstructured")}), "unstructured mesh");
    }

    void theDemoFileHoldsTheDemoSeaExactly() {
        const DemoSea sea({90, 70, 3, 4});
        writeDemo(sea, *m_folder / "demo.nc", [](double) {});
        const auto file = openDataset({*m_folder / "demo.nc"});
        QVERIFY(file->catalog().synthetic);
        QVERIFY(std::ranges::equal(
            fieldOf(sea, {2, 3, 0}), fieldOf(*file, {2, 3, 0}), [](Velocity a, Velocity b) {
                return std::isnan(a.u) ? std::isnan(b.u) : a.u == b.u && a.v == b.v;
            }));
    }

    void theDemoHasNoFlowThroughTheShoreAndMembersThatDiverge() {
        const DemoSea sea(smallDemo);
        const std::size_t row = sea.catalog().grid.x.size();
        const auto field = fieldOf(sea, {1, 30, 0});
        int shoreNodes = 0;
        for (std::size_t node = row; node + row < field.size(); ++node) {
            if (std::isnan(field[node].u))
                continue;
            if (std::isnan(field[node - 1].u + field[node + 1].u))
                QCOMPARE(field[node].u, 0.0F);
            if (std::isnan(field[node - row].u + field[node + row].u)) {
                QCOMPARE(field[node].v, 0.0F);
                ++shoreNodes;
            }
        }
        QVERIFY(shoreNodes > 500);
        const auto spread = [&](int time) {
            const auto first = fieldOf(sea, {0, time, 0});
            const auto second = fieldOf(sea, {1, time, 0});
            double sum = 0;
            for (std::size_t node = 0; node < first.size(); ++node)
                sum += std::isnan(first[node].u) ? 0 : std::abs(first[node].u - second[node].u);
            return sum;
        };
        QVERIFY(spread(0) > 0);
        QVERIFY(spread(60) > 10 * spread(0));
    }
};

QTEST_APPLESS_MAIN(DatasetTest)
#include "DatasetTest.moc"
