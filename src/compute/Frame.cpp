#include "compute/Frame.h"

#include "compute/Smoother.h"
#include "model/Outline.h"

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

void fillVertices(Frame& frame, const Forecast& forecast, std::span<const Cloud> clouds) {
    // Unless all are wanted, more than a few rows of dots would hide the map.
    constexpr std::int64_t mostRows = 4096;
    const auto rows = static_cast<std::uint32_t>(
        frame.questions.looks.hasEveryParticle
            ? std::min(frame.plan.totalParticles() / Frame::verticesPerRow + 1, mostRows)
            : 16);
    frame.vertices = Buffer<Vertex>(forecast.backend(), std::size_t{rows} * Frame::verticesPerRow);
    for (const Cloud& cloud : clouds) {
        const auto count = std::min<std::uint32_t>(cloud.batch().size(),
                                                   frame.vertices.size() - frame.vertexCount);
        forecast.backend().run(forecast.vertexJob(cloud.batch(), cloud.particles().data(),
                                                  frame.vertices.data() + frame.vertexCount,
                                                  count));
        frame.vertexCount += count;
    }
}

void fillMemberMaps(Frame& frame, const Forecast& forecast, std::span<const Cloud> clouds) {
    constexpr int mostShown = 100;
    Census census(forecast.cache());
    for (int slot = 0; slot < std::min<int>(mostShown, static_cast<int>(frame.plan.members.size()));
         ++slot) {
        census.clear();
        for (const Cloud& cloud : clouds)
            census.add(cloud, slot);
        frame.memberMaps.emplace_back(
            smoothed(census.image(), MapKind::Probability, forecast, frame.elapsed));
    }
}

void addSnapshot(Frame& frame, MapKind kind, const GridImage& snapshot) {
    frame.cloudBox = snapshot.box;
    if (frame.questions.contours && kind == MapKind::Probability)
        frame.contours = contoursOf(snapshot.download(), frame.catalog().grid);
    if (!frame.map)
        frame.map = std::make_shared<const ShownMap>(kind, snapshot);
    snapshot.values.backend().finish();
}

} // namespace

ShownMap::ShownMap(MapKind itsKind, const GridImage& image, bool itIsDifference)
    : kind(itsKind), isDifference(itIsDifference),
      pyramid(image, traitsOf(kind).hasGaps || isDifference ? gap : 0) {
    if (kind == MapKind::Probability && !isDifference)
        return;
    values = image.download();
    std::vector<float> known = values.shares;
    std::erase_if(known, [](float value) { return std::isnan(value); });
    // A few cells by a coast stretch far more than the rest, and would take up the scale.
    const std::ptrdiff_t spared = isStretching(kind) || isDifference ? std::ssize(known) / 200 : 0;
    for (const std::ptrdiff_t place : {spared, std::ssize(known) - 1 - spared}) {
        if (known.empty())
            break;
        std::nth_element(known.begin(), known.begin() + place, known.end());
        range.include(known[place]);
    }
}

float Frame::speedAt(Node node) const {
    const std::size_t offset = catalog().grid.offset(node);
    return (1 - afterWeight) * backdrop->before->speed[offset] +
           afterWeight * backdrop->after->speed[offset];
}

float Frame::backgroundAt(Node node) const {
    const std::size_t offset = catalog().grid.offset(node);
    return (1 - afterWeight) * backdrop->before->background()[offset] +
           afterWeight * backdrop->after->background()[offset];
}

std::shared_ptr<const ShownMap> differenceOf(const ShownMap& first, const ShownMap& second) {
    const ShareMap before = first.pyramid.download();
    const ShareMap after = second.pyramid.download();
    const bool hasGaps = traitsOf(first.kind).hasGaps;
    const auto valueOf = [&](const ShareMap& map, Node node) {
        return hasGaps && (!map.box.contains(node) || map.at(node) == ShownMap::gap) ? NAN
                                                                                     : map.at(node);
    };
    Backend& backend = first.pyramid.texels.backend();
    GridImage image(backend, before.box.joined(after.box));
    std::vector<float> values(image.box.area());
    image.box.forEach([&](Node node) {
        const bool isEmpty = !hasGaps && before.at(node) == 0 && after.at(node) == 0;
        values[image.box.offset(node)] =
            isEmpty ? NAN : valueOf(after, node) - valueOf(before, node);
    });
    backend.upload(image.values.data(), values.data(), image.values.bytes());
    return std::make_shared<const ShownMap>(first.kind, image, true);
}

void FrameMaker::addDepths(Frame& frame, const Forecast& forecast, std::span<const Cloud> clouds,
                           Seconds elapsed) {
    const Questions& questions = frame.questions;
    if (!questions.section && !questions.looks.hasSeaFloor)
        return;
    frame.particleDepths.include(frame.plan.startDepth);
    for (const Vertex vertex :
         frame.vertices.download(0, frame.plan.isDeep ? std::min(frame.vertexCount, 1U << 14) : 0))
        frame.particleDepths.include(vertex.depth);
    if (questions.section)
        frame.section = std::make_shared<const Section>(
            sectionOf(forecast, clouds, elapsed, questions, frame.particleDepths));
    if (!questions.looks.hasSeaFloor)
        return;
    if (const Box box = seaFloorBox(forecast); !m_seaFloor || m_seaFloor->box != box)
        m_seaFloor = std::make_shared<const SeaFloor>(soundSeaFloor(forecast.cache(), box));
    frame.seaFloor = m_seaFloor;
}

std::shared_ptr<Frame> FrameMaker::begin(const Forecast& forecast, Seconds elapsed,
                                         const Questions& questions, const Answers& answers) {
    const Span& span = forecast.spans()[forecast.spanAt(elapsed)];
    auto frame = std::make_shared<Frame>();
    frame->source = forecast.cache().source();
    frame->questions = questions;
    frame->done = answers.done;
    frame->map = answers.map;
    frame->chains = answers.chains;
    frame->chainHistory = answers.chainHistory;
    frame->findings = answers.findings ? answers.findings : std::make_shared<const Findings>();
    frame->backdrop = m_backdrops.make(forecast.cache(), span, questions.looks.backdrop);
    frame->afterWeight = static_cast<float>(span.weight(elapsed));
    return frame;
}

std::shared_ptr<const Frame> FrameMaker::make(const Forecast& forecast,
                                              std::span<const Cloud> clouds, const Census& census,
                                              Seconds elapsed, const Questions& questions,
                                              const Answers& answers, Trails* trails) {
    const auto frame = begin(forecast, elapsed, questions, answers);
    frame->plan = forecast.plan();
    frame->mapElapsed = frame->elapsed = elapsed;
    frame->tally = census.tally();
    if (answers.done == 1 && !clouds.empty())
        frame->done = static_cast<double>(frame->tally.particles) /
                      static_cast<double>(frame->plan.totalParticles());
    fillVertices(*frame, forecast, clouds);
    addDepths(*frame, forecast, clouds, elapsed);
    if (trails != nullptr && questions.looks.hasTrails && !clouds.empty())
        frame->trails = trails->before(elapsed);
    if (questions.byMember && !answers.map && !clouds.empty())
        fillMemberMaps(*frame, forecast, clouds);
    addSnapshot(*frame, MapKind::Probability,
                smoothed(census.image(), MapKind::Probability, forecast, elapsed));
    return frame;
}

std::shared_ptr<const Frame> FrameMaker::make(const Plan& plan, const Transfer& transfer,
                                              const Spread* spread, Seconds elapsed,
                                              const Questions& questions, const Answers& answers) {
    const Forecast& advection = transfer.advection();
    const auto frame =
        begin(advection, plan.backward ? plan.duration - elapsed : elapsed, questions, answers);
    frame->plan = plan;
    frame->mapElapsed = frame->elapsed = elapsed;
    if (spread != nullptr) {
        frame->mapElapsed = transfer.times()[spread->step()];
        frame->tally = spread->tally();
    }
    addDepths(*frame, advection, {}, plan.backward ? plan.duration - elapsed : elapsed);
    const MapKind kind = plan.backward ? MapKind::Reach : MapKind::Probability;
    addSnapshot(*frame, kind,
                spread != nullptr ? spread->map(kind) : GridImage(advection.backend(), {}));
    return frame;
}

} // namespace driftmap
