#include "compute/Frame.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// A round speed that all but the fastest hundredth of the nodes stay under.
float fullSpeedOf(const std::vector<float>& speeds) {
    std::vector<float> moving;
    for (std::size_t node = 0; node < speeds.size(); node += speeds.size() / 100'000 * 2 + 1) {
        if (speeds[node] > 0)
            moving.push_back(speeds[node]);
    }
    if (moving.empty())
        return 1;
    const auto fast = moving.begin() + std::ssize(moving) * 99 / 100;
    std::nth_element(moving.begin(), fast, moving.end());
    const float decade = std::pow(10.0F, std::floor(std::log10(*fast)));
    for (const float round : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 8.0F}) {
        if (round * decade >= *fast)
            return round * decade;
    }
    return 10 * decade;
}

void fillTexels(Backdrop& backdrop, const Grid& grid) {
    const std::vector<float>& before = *backdrop.speedBefore;
    const std::vector<float>& after = *backdrop.speedAfter;
    const auto shade = [scale = 255 / backdrop.fullSpeed](float speed) {
        return static_cast<std::uint8_t>(std::min(speed * scale + 0.5F, 255.0F));
    };
    const auto isWater = [&](int i, int j) {
        if (grid.lon.wraps())
            i = i < 0 ? grid.lon.size() - 1 : (i == grid.lon.size() ? 0 : i);
        return i >= 0 && i < grid.lon.size() && j >= 0 && j < grid.lat.size() &&
               !std::isnan(before[grid.offset({i, j})] + after[grid.offset({i, j})]);
    };
    backdrop.texels.resize(grid.nodeCount());
    for (int j = 0; j < grid.lat.size(); ++j) {
        for (int i = 0; i < grid.lon.size(); ++i) {
            const std::size_t node = grid.offset({i, j});
            if (!std::isnan(before[node] + after[node]))
                backdrop.texels[node] = {shade(before[node]), shade(after[node]), 255, 0};
            else
                backdrop.texels[node].shores =
                    (isWater(i - 1, j) ? 1 : 0) + (isWater(i + 1, j) ? 2 : 0) +
                    (isWater(i, j - 1) ? 4 : 0) + (isWater(i, j + 1) ? 8 : 0);
        }
    }
}

void fillVertices(Frame& frame, const Forecast& forecast, std::span<const Cloud> clouds) {
    constexpr std::uint32_t rows = 16; // more dots than this would hide the map
    frame.vertices = Buffer<Vertex>(forecast.backend(), std::size_t{rows} * Frame::verticesPerRow);
    for (const Cloud& cloud : clouds) {
        const auto count = std::min<std::uint32_t>(cloud.batch().size(),
                                                   frame.vertices.size() - frame.vertexCount);
        forecast.backend().run(VertexJob{forecast.cache().grid(), cloud.batch(),
                                         cloud.particles().data(),
                                         frame.vertices.data() + frame.vertexCount, count});
        frame.vertexCount += count;
    }
}

} // namespace

float Frame::speedAt(Node node) const {
    const std::size_t offset = catalog().grid.offset(node);
    return (1 - afterWeight) * (*backdrop->speedBefore)[offset] +
           afterWeight * (*backdrop->speedAfter)[offset];
}

std::shared_ptr<const Frame> FrameMaker::make(const Forecast& forecast,
                                              std::span<const Cloud> clouds, const Census& census,
                                              Seconds elapsed) {
    FieldCache& cache = forecast.cache();
    const Span& span = forecast.spans()[forecast.spanAt(elapsed)];
    const auto before = cache.slice(span.before)->meanSpeed;
    const auto after = cache.slice(span.after)->meanSpeed;
    if (!m_backdrop || m_backdrop->speedBefore != before || m_backdrop->speedAfter != after) {
        Backdrop backdrop{
            before, after, m_backdrop ? m_backdrop->fullSpeed : fullSpeedOf(*before), {}};
        fillTexels(backdrop, cache.catalog().grid);
        m_backdrop = std::make_shared<const Backdrop>(std::move(backdrop));
    }

    auto frame = std::make_shared<Frame>();
    frame->source = cache.source();
    frame->plan = forecast.plan();
    frame->elapsed = elapsed;
    frame->tally = census.tally();
    frame->shares = census.pyramid();
    fillVertices(*frame, forecast, clouds);
    frame->backdrop = m_backdrop;
    frame->afterWeight = static_cast<float>(span.weight(elapsed));
    forecast.backend().finish();
    return frame;
}

} // namespace driftmap
