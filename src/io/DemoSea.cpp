#include "io/DemoSea.h"

#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace driftmap {
namespace {

using std::numbers::pi;

constexpr LonLat southWest{-56, 22};
constexpr LonLat northEast{-30, 38};
constexpr double widthKm = 2504; // along the middle latitude
constexpr double heightKm = 1779;

/// Numbers from -1 to 1. The standard fixes this engine's output, but not its distributions'.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : m_engine(seed) {}
    double operator()() { return static_cast<double>(m_engine()) / 0x1p31 - 1; }

private:
    std::mt19937 m_engine;
};

/// A closed shore: an ellipse or a rounded box, with bays and capes at every scale.
struct Shore {
    double x;
    double y;
    double halfWidth;
    double halfHeight;
    double squareness;
    double raggedness;

    bool encloses(double atX, double atY) const {
        const double east = (atX - x) / halfWidth;
        const double north = (atY - y) / halfHeight;
        if (std::max(std::abs(east), std::abs(north)) > 1 + 5 * raggedness)
            return false;
        const double reach =
            std::pow(std::pow(std::abs(east), squareness) + std::pow(std::abs(north), squareness),
                     1 / squareness);
        if (std::abs(reach - 1) > 5 * raggedness)
            return reach < 1;
        double edge = 1;
        for (const double wave : {2, 3, 5, 8, 13, 21, 34, 55, 89}) {
            if (wave < halfWidth / 6)
                edge += raggedness * std::pow(wave / 2, -0.45) *
                        std::sin(wave * std::atan2(north, east) + wave * wave * 1.7 + x);
        }
        return reach < edge;
    }
};

constexpr Shore mainland{widthKm / 2, heightKm / 2, 0.425 * widthKm, 0.415 * heightKm, 3.2, 0.052};
constexpr std::array islands{Shore{880, 560, 85, 50, 2, 0.16}, Shore{1640, 1180, 60, 95, 2, 0.16},
                             Shore{1830, 640, 70, 45, 2, 0.18}, Shore{1080, 450, 34, 26, 2, 0.18},
                             Shore{1990, 760, 26, 30, 2, 0.15}};

/// The distance in km from each node to the nearest for which `isSource` holds, by a chamfer sweep.
template <class IsSource>
std::vector<float> distancesFrom(const Grid& grid, IsSource isSource) {
    const int columns = grid.x.size();
    const int rows = grid.y.size();
    std::vector<float> distances(grid.nodeCount());
    for (std::size_t node = 0; node < distances.size(); ++node)
        distances[node] = isSource(node) ? 0 : 1e4F;
    const auto sweep = [&](int way) {
        for (int j = way > 0 ? 0 : rows - 1; j >= 0 && j < rows; j += way) {
            for (const auto& [di, dj] :
                 {Node{0, 1}, {1, 1}, {-1, 1}, {2, 1}, {-2, 1}, {1, 2}, {-1, 2}, {1, 0}}) {
                const auto step = static_cast<float>(
                    std::hypot(di * widthKm / (columns - 1), dj * heightKm / (rows - 1)));
                for (int i = way > 0 ? 0 : columns - 1; i >= 0 && i < columns; i += way) {
                    const Node from{i - way * di, j - way * dj};
                    float& distance = distances[grid.offset({i, j})];
                    if (from.i >= 0 && from.i < columns && from.j >= 0 && from.j < rows)
                        distance = std::min(distance, distances[grid.offset(from)] + step);
                }
            }
        }
    };
    sweep(1);
    sweep(-1);
    return distances;
}

void blur(std::vector<float>& values, const Grid& grid) {
    const std::size_t columns = grid.x.size();
    for (const std::size_t stride : {std::size_t{1}, columns}) {
        const std::vector<float> from = values;
        for (std::size_t node = columns; node + columns < values.size(); ++node)
            values[node] = (from[node - stride] + 2 * from[node] + from[node + stride]) / 4;
    }
}

Axis evenAxis(double first, double last, int size) {
    std::vector<double> nodes(size);
    for (int node = 0; node < size; ++node)
        nodes[node] = first + (last - first) * node / (size - 1);
    return Axis(nodes);
}

} // namespace

DemoSea::DemoSea(DemoSize size) {
    if (std::min(size.columns, size.rows) < DemoSize::smallestSide ||
        std::max(size.columns, size.rows) > DemoSize::largestSide)
        throw InputError(fmt::format("A demo of {}x{} will not do. Keep each side from {} to {}.",
                                     size.columns, size.rows, DemoSize::smallestSide,
                                     DemoSize::largestSide));
    m_catalog.title = "Demo sea";
    m_catalog.grid = {evenAxis(southWest.lon, northEast.lon, size.columns),
                      evenAxis(southWest.lat, northEast.lat, size.rows)};
    for (int time = 0; time < size.times; ++time)
        m_catalog.time.instants.push_back(Calendar().parse("2020-01-01") +
                                          time * Seconds(12 * 3600));
    m_catalog.members = size.members;
    m_catalog.uName = 'u';
    m_catalog.vName = 'v';
    m_catalog.driver = "currents only; no wind";
    m_catalog.synthetic = true;
    shapeBasin();

    Dice dice(1);
    constexpr int across = 10;
    constexpr int up = 7;
    for (int row = 0; row < up; ++row) {
        for (int column = 0; column < across; ++column) {
            const double radius = 58 + 20 * dice();
            const double speed = ((row + column) % 2 == 0 ? 1 : -1) * (0.52 + 0.2 * dice());
            m_eddies.push_back({(column + 0.5 + 0.4 * dice()) * widthKm / across,
                                (row + 0.5 + 0.4 * dice()) * heightKm / up, radius,
                                speed * radius * std::exp(0.5), pi * dice()});
        }
    }
}

void DemoSea::shapeBasin() {
    const Grid& grid = m_catalog.grid;
    const auto xOf = [&](std::size_t node) {
        return widthKm * static_cast<int>(node % grid.x.size()) / grid.x.cells();
    };
    const auto yOf = [&](std::size_t node) {
        return heightKm * static_cast<int>(node / grid.x.size()) / grid.y.cells();
    };
    m_wet.assign(grid.nodeCount(), 1);
    m_gyre.resize(grid.nodeCount());
    m_openness.assign(grid.nodeCount(), 1);

    // The stream function is level on land and on the nodes around it, so none flows through.
    const double shoreKm = 1.01 * std::hypot(widthKm / grid.x.cells(), heightKm / grid.y.cells());
    const auto addLand = [&](auto isLand) {
        std::vector<float> offshore = distancesFrom(grid, isLand);
        const std::vector<float> exact = offshore;
        for (int pass = 0; pass < 3; ++pass)
            blur(offshore, grid);
        for (std::size_t node = 0; node < offshore.size(); ++node) {
            m_wet[node] = exact[node] == 0 ? NAN : m_wet[node];
            offshore[node] = exact[node] < shoreKm
                                 ? 0
                                 : std::max(0.0F, offshore[node] - static_cast<float>(shoreKm));
            m_openness[node] *= std::tanh(offshore[node] / 85);
        }
        return offshore;
    };

    const std::vector<float> offshore = addLand([&](std::size_t node) {
        const double edge =
            std::min({xOf(node), widthKm - xOf(node), yOf(node), heightKm - yOf(node)});
        return edge < 1 || !mainland.encloses(xOf(node), yOf(node));
    });
    // A gyre that is steepest in the west, as Stommel's is.
    const auto interior = [](double x, double y) {
        return 85 * std::pow(1 - x / widthKm, 1.3) * std::sin(pi * y / heightKm);
    };
    for (std::size_t node = 0; node < m_gyre.size(); ++node)
        m_gyre[node] =
            static_cast<float>(interior(xOf(node), yOf(node))) * std::tanh(offshore[node] / 70);
    for (const Shore& island : islands) {
        const std::vector<float> away =
            addLand([&](std::size_t node) { return island.encloses(xOf(node), yOf(node)); });
        const auto level = static_cast<float>(interior(island.x, island.y));
        for (std::size_t node = 0; node < m_gyre.size(); ++node) {
            // Only where the sea is open, so that the shores already made stay level.
            if (m_openness[node] > 0 || away[node] == 0)
                m_gyre[node] =
                    std::lerp(level, m_gyre[node], std::tanh(std::pow(away[node] / 45, 1.2F)));
        }
    }
}

std::vector<float> DemoSea::streamFunction(FieldIndex index, Box box) const {
    const Grid& grid = m_catalog.grid;
    const double days = index.time / 2.0;
    const double doubtKm = 2 + 55 * (1 - std::exp(-std::pow(days / 16, 1.5)));
    Dice dice(1000 + index.member);
    std::vector<float> stream(box.area(), 0);
    std::vector<float> across;
    for (const Eddy& eddy : m_eddies) {
        // Westward and round again, out of sight under the land.
        const double lap = widthKm + 400;
        const double drifted = eddy.x + 200 - 4.5 * days;
        const double x = drifted - lap * std::floor(drifted / lap) - 200 + doubtKm * dice() +
                         30 * std::cos(days / 6 + eddy.phase);
        const double y = eddy.y + doubtKm * dice() + 35 * std::sin(days / 5 + 2 * eddy.phase);
        const double strength = eddy.strength * (1 + doubtKm / 300 * dice());
        const auto bell = [&](double km) {
            return static_cast<float>(
                std::max(0.0, std::exp(-0.5 * km * km / (eddy.radius * eddy.radius)) - 1e-3));
        };
        const auto nodes = [](double km, double perKm) {
            return static_cast<int>(std::floor(km * perKm));
        };
        const double reach = 3.72 * eddy.radius; // where the bell ends
        const double east = grid.x.cells() / widthKm;
        const double north = grid.y.cells() / heightKm;
        const Box part = Box{nodes(x - reach, east), nodes(y - reach, north),
                             nodes(2 * reach, east) + 2, nodes(2 * reach, north) + 2}
                             .within(box);
        if (part.area() == 0)
            continue;
        across.resize(part.columns);
        for (int column = 0; column < part.columns; ++column)
            across[column] = bell((part.i + column) / east - x);
        for (int j = part.j; j < part.j + part.rows; ++j) {
            const float scale = static_cast<float>(strength) * bell(j / north - y);
            float* row = &stream[box.offset({part.i, j})];
            std::transform(across.begin(), across.end(), row, row,
                           [scale](float value, float sum) { return sum + scale * value; });
        }
    }
    auto value = stream.begin();
    for (int row = 0; row < box.rows; ++row) {
        const std::size_t start = grid.offset({box.i, box.j + row});
        for (std::size_t node = start; node < start + box.columns; ++node, ++value)
            *value = m_gyre[node] + m_openness[node] * *value;
    }
    return stream;
}

void DemoSea::read(FieldIndex index, Box box, std::span<Velocity> field) const {
    const Grid& grid = m_catalog.grid;
    const Box around = box.grown(1).within(grid.whole());
    const std::vector<float> stream = streamFunction(index, around);
    const auto rounded = [](float speed) {
        constexpr float shift = 0x1.8p23F * quantum; // adding it drops the bits below a quantum
        return std::min(std::max(speed, -7.0F), 7.0F) + shift - shift;
    };
    auto node = field.begin();
    for (int j = box.j; j < box.j + box.rows; ++j) {
        const CellSize cell = grid.cellSize({0, 1.0 * j});
        const auto perEast = static_cast<float>(500 / cell.eastMetres);
        const auto perNorth = static_cast<float>(500 / cell.northMetres);
        std::fill_n(node, box.columns, Velocity{NAN, NAN});
        // The grid's rim is land, so every other node has four neighbours.
        const Box inner = Box{box.i, j, box.columns, 1}.within(grid.whole().grown(-1));
        for (int i = inner.i; inner.rows > 0 && i < inner.i + inner.columns; ++i) {
            const float* at = &stream[around.offset({i, j})];
            const float wet = m_wet[grid.offset({i, j})];
            node[i - box.i].u =
                wet * rounded((at[-around.columns] - at[around.columns]) * perNorth);
            node[i - box.i].v = wet * rounded((at[1] - at[-1]) * perEast);
        }
        node += box.columns;
    }
}

} // namespace driftmap
