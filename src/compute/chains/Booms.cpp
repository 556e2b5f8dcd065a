#include "compute/chains/Booms.h"

#include "compute/kernels/Boom.h"
#include "model/Errors.h"
#include "model/Limits.h"
#include "model/Paths.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {

Booms::Booms(Plan plan, std::shared_ptr<FieldCache> cache, const ChainQuestions& asked)
    : m_forecast(std::move(plan), std::move(cache)), m_grid(m_forecast.cache().catalog().grid),
      m_draft(asked.draftMetres) {
    if (m_forecast.cache().catalog().medium == Medium::Air)
        throw InputError(fmt::format("{} is of the air, and a boom lies in water. Open currents.",
                                     m_forecast.cache().catalog().title));
    if (asked.boomMetres.size() > asked.booms.size())
        throw InputError(fmt::format("There are {} for {}. Give no more than one for each.",
                                     formatCount(std::ssize(asked.boomMetres), "length"),
                                     formatCount(std::ssize(asked.booms), "boom")));
    for (std::size_t index = 0; index < asked.booms.size(); ++index)
        add(asked.booms[index], index < asked.boomMetres.size()
                                    ? std::optional(asked.boomMetres[index])
                                    : std::nullopt);
    m_resident = Buffer(m_forecast.backend(), m_bights);
}

void Booms::add(const Shape& boom, std::optional<double> metres) {
    const Path path = pathOf(boom, m_grid.surface(), "boom");
    if (path.size() > limits::corners)
        throw InputError(fmt::format(
            "A boom is pinned at each corner, and may have up to {}. Draw it with fewer.",
            limits::corners));
    const std::vector<GridPoint> pins =
        locateAll(path, m_grid, "boom", m_forecast.cache().catalog().title);
    double gaps = 0;
    for (std::size_t pin = 1; pin < pins.size(); ++pin) {
        const GridPoint way = m_grid.stepBetween(pins[pin - 1], pins[pin]);
        const auto [i, j] =
            m_grid.slopesAt(m_grid.inside({pins[pin].i - way.i / 2, pins[pin].j - way.j / 2}));
        Bight& bight =
            m_bights.emplace_back(Bight{pins[pin - 1], {}, 0, {i.lon, i.lat}, {j.lon, j.lat}});
        bight.gap = way.i * bight.alongI + way.j * bight.alongJ;
        gaps += sizeOf(bight.gap);
    }
    constexpr double usualSlack = 1.2;
    const double length = metres.value_or(usualSlack * gaps);
    if (length > limits::boomMetres)
        throw InputError(fmt::format("The boom from {} would be {} long, and the limit is {}. Zoom "
                                     "in, and draw a shorter one.",
                                     formatPair(boom.first()), formatMetres(length),
                                     formatMetres(limits::boomMetres)));
    // One that is quite taut would bear an endless load.
    if (length < 1.001 * gaps)
        throw InputError(fmt::format("The boom from {} is {:g} m long, and must be longer than the "
                                     "gap of {:.5g} m between its pins. Make it {:.5g} m or more.",
                                     formatPair(boom.first()), length, gaps, 1.002 * gaps));
    for (Bight& bight : std::span(m_bights).subspan(m_starts.back()))
        bight.length = length * sizeOf(bight.gap) / gaps;
    m_starts.push_back(m_bights.size());
    m_boxes.push_back(
        m_forecast.cache().convenient(m_grid.boxAround(boom.first(), length).grown(2)));
}

BoomShape Booms::shapeOf(std::size_t boom, std::span<const BightAtRest> ofMember) const {
    BoomShape shape;
    shape.boom = static_cast<int>(boom);
    Vector2 drag{};
    for (std::size_t index = 0; index < ofMember.size(); ++index) {
        const Bight& bight = m_bights[m_starts[boom] + index];
        const BightAtRest& rest = ofMember[index];
        for (const Vector2 joint : std::span(rest.joints).subspan(index == 0 ? 0 : 1))
            shape.points.push_back(m_grid.position(m_grid.inside(bight.pointAt(joint))));
        shape.across.insert(shape.across.end(), std::begin(rest.across), std::end(rest.across));
        shape.lengthMetres += bight.length;
        shape.loadNewtons = std::max(shape.loadNewtons, rest.load);
        shape.pullNewtons = {shape.pullNewtons.lon + rest.pull.x,
                             shape.pullNewtons.lat + rest.pull.y};
        shape.isSettled = shape.isSettled && rest.isSettled;
        drag = drag + rest.drag;
    }
    shape.dragNewtons = sizeOf(drag);
    shape.fastestAcross = std::ranges::max(shape.across);
    return shape;
}

std::vector<BoomShape> Booms::at(Seconds elapsed) {
    FieldCache& cache = m_forecast.cache();
    const Span& span = m_forecast.spans()[m_forecast.spanAt(elapsed)];
    const std::vector<int>& members = cache.members();
    std::vector<BoomShape> shapes;
    for (std::size_t boom = 0; boom < m_boxes.size(); ++boom) {
        const auto loaded = cache.load(
            {span.before, span.after, m_boxes[boom], 0, static_cast<int>(members.size())});
        const std::size_t bights = m_starts[boom + 1] - m_starts[boom];
        const Buffer<BightAtRest> results(cache.backend(), bights * members.size());
        cache.backend().run(BoomJob{
            cache.grid(), cache.viewOf(*loaded), static_cast<float>(span.weight(elapsed)),
            m_forecast.plan().backward ? -1.0F : 1.0F, m_draft, m_resident.data() + m_starts[boom],
            static_cast<std::uint32_t>(bights), results.data()});
        const std::vector<BightAtRest> rests = results.download();
        for (std::size_t slot = 0; slot < members.size(); ++slot)
            shapes.emplace_back(shapeOf(boom, std::span(rests).subspan(slot * bights, bights)))
                .member = members[slot];
    }
    return shapes;
}

} // namespace driftmap
