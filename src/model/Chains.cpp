#include "model/Chains.h"

#include "model/Errors.h"
#include "model/Range.h"
#include "model/Scenario.h"

#include <fmt/format.h>

#include <algorithm>

namespace driftmap {
namespace {

/// "12 (10–15)", of the members that have a value.
template <class Item, class ValueOf>
std::string meanAndRange(std::span<const Item> members, ValueOf valueOf) {
    Range range;
    double sum = 0;
    int count = 0;
    for (const Item& member : members) {
        if (const double value = valueOf(member); !std::isnan(value)) {
            range.include(value);
            sum += value;
            ++count;
        }
    }
    const auto brief = [](double value) {
        return fmt::format(fmt::runtime(value < 999.5 ? "{:.3g}" : "{:.0f}"), value);
    };
    return brief(range.least) == brief(range.most)
               ? brief(sum / count)
               : fmt::format("{} ({}–{})", brief(sum / count), brief(range.least),
                             brief(range.most));
}

std::string titleOf(std::string_view kind, const std::vector<Shape>& shapes, std::size_t index) {
    return shapes[index].name.empty() ? fmt::format("{} {}", kind, index)
                                      : fmt::format("{} '{}'", kind, shapes[index].name);
}

std::string describeLine(std::span<const Chain> members, const Chain& start,
                         const ChainQuestions& asked) {
    const bool isRing = asked.lines[start.line].kind == Shape::Kind::Polygon;
    std::string text = titleOf(isRing ? "Ring" : "Line", asked.lines, start.line) + ":";
    const auto whole = std::ranges::count_if(members, &Chain::isWhole);
    const auto grown = [&](double Chain::*measure) {
        return meanAndRange(members, [&](const Chain& chain) {
            return chain.isWhole ? chain.*measure / start.*measure : NAN;
        });
    };
    if (whole > 0)
        text += fmt::format(" {} times its {}", grown(&Chain::lengthMetres),
                            formatMetres(start.lengthMetres));
    if (whole > 0 && start.areaMetres2 > 0)
        text += fmt::format(", with {} times its area", grown(&Chain::areaMetres2));
    if (whole < std::ssize(members))
        text += fmt::format("{} part has left the domain in {}", whole > 0 ? ";" : "",
                            formatCount(std::ssize(members) - whole, "member"));
    if (const auto coarse = std::ranges::count(members, false, &Chain::isResolved); coarse > 0)
        text += fmt::format("; at its limit of {}, and so too short, in {}",
                            formatCount(asked.mostPoints, "point"), formatCount(coarse, "member"));
    return text;
}

} // namespace

std::vector<Shape> partsOf(const std::vector<Shape>& shapes) {
    std::vector<Shape> parts;
    for (const Shape& shape : shapes) {
        if (shape.isPoint())
            throw InputError(
                fmt::format("{} is a point. Give a line or a polygon.", shape.describe()));
        for (const Path& part : shape.parts)
            parts.emplace_back(shape.kind, std::vector<Path>{part}, shape.name);
    }
    return parts;
}

std::vector<double> parseLengths(std::string_view text) {
    const auto parts = text.empty() ? std::vector<std::string_view>() : split(text, ',');
    std::vector<double> metres(parts.size());
    std::ranges::transform(parts, metres.begin(), parseLength);
    return metres;
}

double parseLeakSpeed(std::string_view text) {
    if (const double speed = parseSpeed(text); speed > 0 && speed < 100)
        return speed;
    throw InputError(
        fmt::format("'{}' will not do. Give a speed above zero, such as 0.35 or 0.7kn.", text));
}

std::string formatLengths(const std::vector<double>& metres) {
    return metres.empty() ? "" : fmt::format("{}m", fmt::join(metres, "m,"));
}

double ChainMoment::leakingShare(std::size_t index, double leakSpeed) const {
    const auto leaking = std::ranges::count_if(
        boom(index), [&](const BoomShape& shape) { return shape.fastestAcross > leakSpeed; });
    return static_cast<double>(leaking) / static_cast<double>(members);
}

BoomLeaks leaksOf(std::span<const BoomShape> members, double leakSpeed, const Surface& surface) {
    const auto count = static_cast<double>(members.size());
    BoomLeaks leaks{{}, std::vector<double>(members.front().across.size())};
    std::vector<Ray> mean(members.front().points.size());
    for (const BoomShape& shape : members) {
        for (std::size_t index = 0; index < mean.size(); ++index)
            mean[index] = mean[index] + 1 / count * surface.toRay(shape.points[index]);
        for (std::size_t link = 0; link < leaks.shares.size(); ++link)
            leaks.shares[link] += shape.across[link] > leakSpeed ? 1 : 0;
    }
    for (double& share : leaks.shares)
        share /= count;
    leaks.points = std::ranges::min_element(members, {}, [&](const BoomShape& shape) {
                       double squares = 0;
                       for (std::size_t index = 0; index < mean.size(); ++index) {
                           const Ray apart = surface.toRay(shape.points[index]) - mean[index];
                           squares += dot(apart, apart);
                       }
                       return squares;
                   })->points;
    return leaks;
}

double everLeakingShare(const ChainHistory& history, std::size_t boom, double leakSpeed) {
    const std::size_t members = history.front().members;
    double leaking = 0;
    for (std::size_t slot = 0; slot < members; ++slot)
        leaking += std::ranges::any_of(history,
                                       [&](const ChainMoment& moment) {
                                           return moment.boom(boom)[slot].fastestAcross > leakSpeed;
                                       })
                       ? 1
                       : 0;
    return leaking / static_cast<double>(members);
}

std::vector<std::string> describeChains(const ChainMoment& now, const ChainHistory& history,
                                        const ChainQuestions& asked) {
    std::vector<std::string> sentences;
    for (std::size_t line = 0; line < now.lineCount(); ++line)
        sentences.push_back(
            describeLine(now.line(line), history.front().line(line).front(), asked));
    for (std::size_t boom = 0; boom < now.boomCount(); ++boom) {
        const std::span members = now.boom(boom);
        sentences.push_back(fmt::format(
            "{}, {}: load {} kN; over {:g} m/s across it in {} of the members now, and in {} at "
            "some time{}",
            titleOf("Boom", asked.booms, boom), formatMetres(members.front().lengthMetres),
            meanAndRange(members, [](const BoomShape& shape) { return shape.loadNewtons / 1000; }),
            asked.leakSpeed, formatPercent(now.leakingShare(boom, asked.leakSpeed)),
            formatPercent(everLeakingShare(history, boom, asked.leakSpeed)),
            std::ranges::all_of(members, &BoomShape::isSettled) ? ""
                                                                : "; it finds no rest in some"));
    }
    return sentences;
}

} // namespace driftmap
