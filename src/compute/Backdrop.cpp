#include "compute/Backdrop.h"

#include "model/AtDepth.h"
#include "model/Captions.h"
#include "model/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

/// Round values that all but a hundredth of the nodes stay between at each end.
Range usualRangeOf(const std::vector<float>& values, bool startsAtZero, bool isCentred) {
    std::vector<float> some;
    for (std::size_t node = 0; node < values.size(); node += values.size() / 100'000 * 2 + 1) {
        if (!std::isnan(values[node]) && (values[node] != 0 || !startsAtZero))
            some.push_back(isCentred ? std::abs(values[node]) : values[node]);
    }
    const auto percentile = [&](int percent) -> double {
        const auto place = some.begin() + std::ssize(some) * percent / 100;
        std::nth_element(some.begin(), place, some.end());
        return *place;
    };
    const double least = startsAtZero || isCentred || some.empty() ? 0 : percentile(1);
    const double most = some.empty() ? least : percentile(99);
    if (most <= least)
        return {isCentred ? -1 : least, least + 1};
    const double step = std::pow(10, std::floor(std::log10(most - least)));
    const double top = step * std::ceil(most / step - 1e-6);
    return {isCentred ? -top : step * std::floor(least / step), top};
}

/// The speed is shown before anything is asked, so on a large grid it makes do with fewer members.
std::vector<int> membersShown(const FieldCache& cache, const BackdropChoice& choice) {
    std::vector<int> members = cache.members();
    if (choice.member != meanMember && choice.name != "spread" &&
        std::ranges::count(members, choice.member) > 0)
        return {choice.member};
    constexpr std::size_t mostNodes = 1 << 21;
    if (choice.name == "speed")
        members.resize(std::clamp<std::size_t>(mostNodes / cache.catalog().grid.nodeCount(), 1,
                                               members.size()));
    return members;
}

Scalar meaningOf(const FieldCache& cache, const BackdropChoice& choice) {
    const Catalog& catalog = cache.catalog();
    const auto scalar = std::ranges::find(catalog.scalars, choice.name, &Scalar::name);
    Scalar meaning{choice.name, catalog.medium == Medium::Air ? "Wind speed" : "Current speed",
                   "m/s"};
    if (choice.name == "vorticity")
        meaning = {choice.name, "Vorticity", "1/day"};
    else if (choice.name == "spread")
        meaning.label = "Spread of the velocity";
    else if (choice.name != "speed" && scalar != catalog.scalars.end())
        meaning = *scalar;
    if (cache.drive().isDeep)
        meaning.label += catalog.medium == Medium::Ocean ? " at the top" : " at the bottom";
    const std::vector<int> members = membersShown(cache, choice);
    if (members.size() > 1)
        meaning.label += fmt::format(", {} {} members",
                                     choice.name == "spread" ? "over" : "mean of", members.size());
    else if (cache.members().size() > 1)
        meaning.label += ", " + describeMember(cache.drive(), members.front());
    return meaning;
}

/// Replaces the flow through each cell's first faces by the mean over its opposite faces.
void moveToCentres(std::vector<Velocity>& field, const Grid& grid) {
    const auto open = [](float face) { return std::isnan(face) ? 0 : face; };
    for (int j = 0; j < grid.y.cells(); ++j) {
        const float first = field[grid.offset({0, j})].u;
        for (int i = 0; i < grid.x.cells(); ++i) {
            Velocity& own = field[grid.offset({i, j})];
            own.u =
                (own.u + open(i + 1 == grid.x.size() ? first : field[grid.offset({i + 1, j})].u)) /
                2;
            own.v = (own.v + open(field[grid.offset({i, j + 1})].v)) / 2;
        }
    }
}

/// Scrubbing waits for a new backdrop, so every pass over the grid is shared out among the threads.
template <class Visit>
void eachNode(FieldCache& cache, const Visit& visit) {
    constexpr int rowsAtOnce = 32;
    const Box whole = cache.catalog().grid.whole();
    cache.inParallel((whole.rows - 1) / rowsAtOnce + 1, [&](int band) {
        Box{0, band * rowsAtOnce, whole.columns, rowsAtOnce}.within(whole).forEach(
            [own = visit, &whole](Node node) mutable { own(node, whole.offset(node)); });
    });
}

/// From stored components to indices a second. On an even grid the scale is one for each row.
void turnToIndices(std::vector<Velocity>& field, FieldCache& cache) {
    const Grid& grid = cache.catalog().grid;
    eachNode(cache, [&, slopes = std::pair<LonLat, LonLat>()](Node node, std::size_t at) mutable {
        Velocity& own = field[at];
        if (grid.mesh) {
            own = grid.mesh->turns()[at].applied(own);
            return;
        }
        if (node.i == 0 || !grid.x.isEven())
            slopes = grid.slopesAt(grid.centreOf(node));
        own = {own.u / static_cast<float>(slopes.first.lon),
               own.v / static_cast<float>(slopes.second.lat)};
    });
}

/// The circulation around each node over the area, which holds on any grid. `rates` are in indices
/// a second. Beside land the differences are one-sided.
std::vector<float> vorticityOf(const std::vector<Velocity>& rates, const Grid& grid) {
    const Box owners = grid.ownersInDomain();
    std::vector<LonLat> along(rates.size()); // the velocity times a step along i, and along j
    std::vector<float> vorticity(rates.size(), NAN);
    owners.forEach([&](Node node) {
        const auto [first, second] = grid.slopesAt(grid.centreOf(node));
        const Velocity rate = rates[grid.offset(node)];
        const LonLat metres{rate.u * first.lon + rate.v * second.lon,
                            rate.u * first.lat + rate.v * second.lat};
        along[grid.offset(node)] = {metres.lon * first.lon + metres.lat * first.lat,
                                    metres.lon * second.lon + metres.lat * second.lat};
        vorticity[grid.offset(node)] =
            static_cast<float>(86400 / (first.lon * second.lat - second.lon * first.lat));
    });
    owners.forEach([&](Node node) {
        const auto slope = [&](Node step, double LonLat::*part) {
            const auto at = [&](int sign) {
                Node other{node.i + sign * step.i, node.j + sign * step.j};
                other.i = grid.x.wraps() ? (other.i + grid.x.size()) % grid.x.size() : other.i;
                return owners.contains(other) ? along[grid.offset(other)].*part : NAN;
            };
            const double ahead = at(1) - at(0);
            const double behind = at(0) - at(-1);
            return std::isnan(ahead) ? behind : (std::isnan(behind) ? ahead : (ahead + behind) / 2);
        };
        vorticity[grid.offset(node)] *=
            static_cast<float>(slope({1, 0}, &LonLat::lat) - slope({0, 1}, &LonLat::lon));
    });
    return vorticity;
}

std::vector<float> meanScalarOf(FieldCache& cache, const std::string& name,
                                const std::vector<int>& members, int time) {
    const Drive& drive = cache.drive();
    std::vector<float> mean(cache.catalog().grid.nodeCount());
    for (const int member : members) {
        const Instant instant = cache.records().front()->instants[time] +
                                (drive.lag ? member * drive.lag->step : Seconds(0));
        const int stored = drive.lag ? drive.laggedMember : member;
        std::ranges::transform(
            mean,
            drive.depth ? readScalarAtDepth(*cache.source(), name, stored, instant, *drive.depth)
                        : cache.source()->readScalar(name, stored, instant, drive.level),
            mean.begin(), [&](float sum, float value) {
                return sum + value / static_cast<float>(members.size());
            });
    }
    return mean;
}

SeaState readState(FieldCache& cache, const BackdropChoice& choice, int time) {
    const Grid& grid = cache.catalog().grid;
    const std::vector<int> members = membersShown(cache, choice);
    const std::vector<Box> boxes = cache.tiles().tilesOf(grid.whole());
    const float weight = 1 / static_cast<float>(members.size());
    SeaState state{std::vector<float>(grid.nodeCount()), {}, {}};
    std::vector<Velocity> mean(grid.nodeCount());
    std::vector<float> squares(choice.name == "spread" ? grid.nodeCount() : 0);
    std::vector<Velocity> field(grid.nodeCount());
    for (const int member : members) {
        cache.inParallel(static_cast<int>(boxes.size()), [&](int index) {
            const Box box = boxes[index];
            const auto tile = cache.tiles().tile(member, time, box);
            for (int j = box.j; j < box.j + box.rows; ++j)
                std::ranges::copy(tile->row(j, box), &field[grid.offset({box.i, j})]);
        });
        if (grid.staggered)
            moveToCentres(field, grid);
        eachNode(cache, [&](Node, std::size_t node) {
            const auto [u, v] = field[node];
            state.speed[node] += weight * std::sqrt(u * u + v * v);
            mean[node] = {mean[node].u + weight * u, mean[node].v + weight * v};
            if (!squares.empty())
                squares[node] += weight * (u * u + v * v);
        });
    }
    const auto squareOf = [](Velocity value) { return value.u * value.u + value.v * value.v; };
    if (choice.hasFlow || choice.name == "vorticity")
        turnToIndices(field = mean, cache);
    if (choice.name == "spread")
        std::ranges::transform(squares, mean, std::back_inserter(state.values),
                               [&](float square, Velocity of) {
                                   return std::sqrt(std::max(square - squareOf(of), 0.0F));
                               });
    else if (choice.name == "vorticity")
        state.values = vorticityOf(field, grid);
    else if (choice.name != "speed")
        state.values = meanScalarOf(cache, choice.name, members, time);
    if (choice.hasFlow) {
        eachNode(cache, [&](Node, std::size_t node) {
            const float scale = std::sqrt(squareOf(mean[node]) / squareOf(field[node]));
            field[node] = scale < 1e15F ? Velocity{scale * field[node].u, scale * field[node].v}
                                        : Velocity{0, 0};
        });
        state.flow = std::move(field);
    }
    return state;
}

void fillTexels(Backdrop& backdrop, FieldCache& cache) {
    const Grid& grid = cache.catalog().grid;
    const std::vector<float>& before = backdrop.before->background();
    const std::vector<float>& after = backdrop.after->background();
    const auto shade = [least = static_cast<float>(backdrop.range.least),
                        scale = static_cast<float>(255 / backdrop.range.size())](float value) {
        return static_cast<std::uint8_t>(std::clamp((value - least) * scale + 0.5F, 0.0F, 255.0F));
    };
    backdrop.texels.resize(grid.nodeCount());
    const Box owners = grid.owners();
    eachNode(cache, [&](Node node, std::size_t at) {
        // A staggered grid's last row and column own nothing, and repeat the ones before.
        const std::size_t from =
            grid.offset({std::min(node.i, owners.columns - 1), std::min(node.j, owners.rows - 1)});
        if (std::isnan(backdrop.before->speed[from] + backdrop.after->speed[from]))
            return;
        backdrop.texels[at] =
            std::isfinite(before[from] + after[from])
                ? Backdrop::Texel{shade(before[from]), shade(after[from]), 255, 255}
                : Backdrop::Texel{0, 0, 255, 0};
    });
}

} // namespace

std::shared_ptr<const SeaState> BackdropMaker::stateAt(FieldCache& cache, int time) {
    if (m_states.contains(time))
        return m_states[time];
    constexpr std::size_t mostNodesKept = 1 << 25;
    if (m_states.size() >
        std::max<std::size_t>(2, mostNodesKept / cache.catalog().grid.nodeCount()))
        m_states.erase(time - m_states.begin()->first > m_states.rbegin()->first - time
                           ? m_states.begin()
                           : std::prev(m_states.end()));
    auto state = std::make_shared<const SeaState>(readState(cache, m_choice, time));
    return m_states[time] = state;
}

std::shared_ptr<const Backdrop> BackdropMaker::make(FieldCache& cache, const Span& span,
                                                    const BackdropChoice& choice) {
    if (choice != m_choice) {
        if (choice.name != m_choice.name || choice.member != m_choice.member ||
            choice.hasFlow != m_choice.hasFlow)
            m_states.clear();
        m_backdrop.reset();
        m_choice = choice;
    }
    Backdrop next{stateAt(cache, span.before),
                  stateAt(cache, span.after),
                  meaningOf(cache, choice),
                  {},
                  1,
                  {}};
    if (m_backdrop && m_backdrop->before == next.before && m_backdrop->after == next.after)
        return m_backdrop;
    next.fullSpeed = m_backdrop
                         ? m_backdrop->fullSpeed
                         : static_cast<float>(usualRangeOf(next.before->speed, true, false).most);
    if (choice.range)
        next.range = choice.isCentred ? choice.range->centred() : *choice.range;
    else
        next.range = m_backdrop ? m_backdrop->range
                                : usualRangeOf(next.before->background(),
                                               choice.name == "speed" || choice.name == "spread",
                                               choice.isCentred);
    fillTexels(next, cache);
    return m_backdrop = std::make_shared<const Backdrop>(std::move(next));
}

} // namespace driftmap
