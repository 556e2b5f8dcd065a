// Driftmap's own readers give the bytes that netCDF-C gives, however a variable is stored.
#include "io/Dataset.h"
#include "io/netcdf/ChunkReader.h"
#include "support/Checks.h"
#include "support/Fixture.h"

#include <random>

using namespace driftmap;

class StorageTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

private slots:
    void anySlabOfAnyFormatIsTheLibrarys() {
        std::mt19937 random(3);
        const auto upTo = [&](std::size_t most) { return 1 + random() % most; };
        for (int trial = 0; trial < 160; ++trial) {
            Fixture file;
            file.mode =
                std::array{NC_CLOBBER, NC_64BIT_OFFSET, NC_64BIT_DATA, NC_NETCDF4}.at(trial % 4);
            file.dimensions = {
                {"time", upTo(3)}, {"y", upTo(70)}, {"x", upTo(trial % 9 == 0 ? 1500 : 30)}};
            file.unlimited = random() % 2 == 0 ? "time" : "";
            for (std::size_t count = upTo(3); count > 0; --count) {
                file.fields.push_back(
                    {std::string(count, 'v'),
                     {"time", "y", "x"},
                     {},
                     [&](const Fixture::Indices&) { return upTo(120); },
                     std::array{NC_BYTE, NC_SHORT, NC_FLOAT, NC_DOUBLE}.at(random() % 4)});
                if (random() % 4 == 0)
                    file.fields.back().dimensions = {"time", "x"};
            }
            const auto input =
                std::make_shared<const InputFile>(file.write(m_folder / std::to_string(trial)));
            ChunkCache cache;
            for (const Variable& variable : input->header().variables) {
                const ChunkReader reader(input, variable, cache);
                for (int read = 0; read < 10; ++read) {
                    Hyperslab slab;
                    for (const Dimension& dimension : variable.dimensions) {
                        slab.count.push_back(
                            read % 2 == 0 && slab.count.empty() ? 1 : upTo(dimension.length));
                        slab.start.push_back(upTo(dimension.length - slab.count.back() + 1) - 1);
                    }
                    std::vector<std::byte> own(slab.size() * variable.valueBytes);
                    std::vector<std::byte> expected = own;
                    reader.read(slab, own.data());
                    input->readRaw(variable, slab, expected.data());
                    QVERIFY2(own == expected, qPrintable(QString::number(trial)));
                }
            }
        }
    }

    void aFileThatShrinksIsRefused() {
        const auto input =
            std::make_shared<const InputFile>(Fixture::plain().write(m_folder / "sea.nc"));
        ChunkCache cache;
        const ChunkReader reader(input, *input->header().find("u"), cache);
        std::filesystem::resize_file(m_folder / "sea.nc", 100);
        std::array<std::byte, 8> value{};
        VERIFY_REFUSED(reader.read({{0, 0, 0}, {1, 1, 1}}, value.data()),
                       "could not be read to its end");
    }

    void scalarsOfRomsAreOnItsCells() {
        REQUIRE_SAMPLES();
        const auto source = openDataset({sample("data/roms-nordic")});
        const Catalog& catalog = source->catalog();
        QCOMPARE(std::ranges::count(catalog.scalars, "h", &Scalar::name), 1);
        const std::vector<float> floor =
            source->readScalar("h", 0, catalog.time.instants.front(), 0);
        const std::size_t node = catalog.grid.offset({10, 10});
        COMPARE_WITHIN(floor[node], catalog.levels.terrain->floorMetres[node], 1e-3);
    }
};

QTEST_GUILESS_MAIN(StorageTest)
#include "StorageTest.moc"
