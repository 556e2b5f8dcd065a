#include "compute/Smoother.h"

#include "compute/Water.h"

#include <algorithm>
#include <bit>

namespace driftmap {
namespace {

constexpr double reachInWidths = 6; // beyond which a Gaussian is under 2e-8 of its peak

/// Convolves along the rows or the columns of a box. Each line has the width that its own cells
/// give, so the blur is round on the ground at every latitude.
class Blur {
public:
    /// The cells are measured where each line meets `through`.
    Blur(Backend& backend, const Grid& grid, Box box, bool alongRows, GridPoint through,
         double metres)
        : m_backend(backend) {
        std::vector<double> widths(alongRows ? box.rows : box.columns);
        const int cells = alongRows ? box.columns : box.rows;
        for (int line = 0; line < std::ssize(widths); ++line) {
            const GridPoint centre = grid.centreOf({box.i + line, box.j + line});
            const double size = alongRows ? grid.cellSize({through.i, centre.j}).eastMetres
                                          : grid.cellSize({centre.i, through.j}).northMetres;
            widths[line] = std::min(metres / size, 8.0 * cells);
        }
        const bool wraps = alongRows && grid.x.wraps() && box.columns == grid.x.size();
        const auto padded =
            static_cast<unsigned>(cells + 1 + reachInWidths * std::ranges::max(widths));
        m_widths = Buffer(backend, widths);
        m_job = {nullptr,        box.columns,
                 box.rows,       alongRows,
                 nullptr,        wraps ? cells : static_cast<int>(std::bit_ceil(padded)),
                 m_widths.data()};
        m_lines = Buffer<Complex>(backend, m_job.size());
        m_job.lines = m_lines.data();
    }

    void apply(const Buffer<double>& image) {
        m_job.image = image.data();
        m_backend.run(PadLinesJob{m_job});
        m_backend.transform(m_job.lines, m_job.length, m_job.count(), false);
        m_backend.run(FilterLinesJob{m_job});
        m_backend.transform(m_job.lines, m_job.length, m_job.count(), true);
        m_backend.run(UnpadLinesJob{m_job});
    }

private:
    Backend& m_backend;
    Buffer<double> m_widths;
    Buffer<Complex> m_lines;
    Lines m_job{};
};

Box withRoomToSpread(Box box, const Grid& grid, double metres) {
    CellSize least{HUGE_VAL, HUGE_VAL};
    for (const int i : {box.i, box.i + box.columns - 1}) {
        for (const int j : {box.j, box.j + box.rows - 1}) {
            const CellSize cell = grid.cellSize(grid.centreOf({i, j}));
            least = {std::min(least.eastMetres, cell.eastMetres),
                     std::min(least.northMetres, cell.northMetres)};
        }
    }
    const auto cells = [&](double size) {
        return static_cast<int>(std::min(reachInWidths * metres / size, 1e5)) + 1;
    };
    const int east = cells(least.eastMetres);
    const int north = cells(least.northMetres);
    box = {box.i - east, box.j - north, box.columns + 2 * east, box.rows + 2 * north};
    if (grid.x.wraps() && (box.i < 0 || box.i + box.columns > grid.x.size()))
        box = {0, box.j, grid.x.size(), box.rows};
    return box.within(grid.ownersInDomain());
}

} // namespace

GridImage smoothed(GridImage map, MapKind kind, const Forecast& forecast, Seconds elapsed) {
    const double metres = forecast.plan().smoothMetres;
    if (metres == 0 || map.box.area() == 0 ||
        (kind != MapKind::Probability && kind != MapKind::Exposure))
        return map;
    Backend& backend = forecast.backend();
    const Grid& grid = forecast.cache().catalog().grid;
    const Box box = withRoomToSpread(map.box, grid, metres);
    const GridPoint middle =
        grid.centreOf({map.box.i + map.box.columns / 2, map.box.j + map.box.rows / 2});
    const WaterMask water(forecast.cache(), forecast.spans()[forecast.spanAt(elapsed)], box, 1);
    std::vector<std::uint8_t> wet(box.area());
    box.forEach([&](Node node) { wet[box.offset(node)] = water.isWetInAll(node) ? 1 : 0; });
    const Buffer isWet(backend, wet);

    GridImage result = map.within(box, 0);
    const Buffer<double> work(backend, box.area());
    Blur rows(backend, grid, box, true, middle, metres);
    Blur columns(backend, grid, box, false, middle, metres);
    // In hours, exposure is at most the duration; probability is at most 1.
    const double floor =
        1e-12 * (kind == MapKind::Exposure ? forecast.plan().duration.count() / 3600 : 1);
    const auto weigh = [&](WeighJob::Step step) {
        backend.run(WeighJob{step, isWet.data(), result.values.data(), work.data(), floor,
                             static_cast<std::uint32_t>(box.area())});
    };
    // Each cell's amount is first divided by the part of its Gaussian that falls on water.
    weigh(WeighJob::Step::Water);
    columns.apply(work);
    rows.apply(work);
    weigh(WeighJob::Step::Divide);
    rows.apply(work);
    columns.apply(work);
    weigh(WeighJob::Step::Finish);
    return result;
}

} // namespace driftmap
