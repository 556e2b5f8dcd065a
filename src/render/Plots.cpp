#include "render/Plots.h"

#include "model/Captions.h"
#include "render/Axes.h"
#include "render/Canvas.h"
#include "render/Lines.h"
#include "render/Scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

constexpr QColor rangeColour(222, 233, 247);
constexpr QColor spreadColour(182, 205, 236);
constexpr QColor errorColour(240, 170, 90);

/// Side by side in a wide picture, and otherwise one over the other.
std::array<QRectF, 2> halvesOf(QRectF box) {
    const bool isWide = box.width() > 2 * box.height();
    const QRectF first(box.topLeft(),
                       QSizeF(box.width() / (isWide ? 2 : 1), box.height() / (isWide ? 1 : 2)));
    return {first, first.translated(isWide ? first.width() : 0, isWide ? 0 : first.height())};
}

void plotShares(Canvas& canvas, QRectF box, const std::string& title,
                const std::vector<Seconds>& times, const std::vector<Share>& shares,
                std::optional<Seconds> now) {
    Axes axes(canvas, box, title, std::ranges::max(shares, {}, &Share::most).most, 100, "%");
    axes.labelTimes(times.back());
    const auto curve = [&](auto valueOf) {
        QPolygonF line;
        for (std::size_t index = 0; index < times.size(); ++index)
            line << axes.at(times[index] / times.back(),
                            std::clamp(valueOf(shares[index]), 0.0, 1.0));
        return line;
    };
    const auto band = [&](QColor fill, auto lower, auto upper) {
        QPolygonF outline = curve(lower);
        std::reverse(outline.begin(), outline.end());
        canvas.painter().setPen(Qt::NoPen);
        canvas.painter().setBrush(fill);
        canvas.painter().drawPolygon(outline + curve(upper));
    };
    band(
        rangeColour, [](const Share& share) { return share.least; },
        [](const Share& share) { return share.most; });
    band(
        spreadColour,
        [](const Share& share) { return std::max(share.least, share.all - share.spread); },
        [](const Share& share) { return std::min(share.most, share.all + share.spread); });
    band(
        errorColour, [](const Share& share) { return share.all - 2 * share.error; },
        [](const Share& share) { return share.all + 2 * share.error; });
    axes.stroke(curve([](const Share& share) { return share.all; }), curveColour, 2);
    if (now)
        axes.stroke({axes.at(*now / times.back(), 0), axes.at(*now / times.back(), HUGE_VAL)},
                    quietStyle.ink, 1);
}

/// The mean over the drifters that are still followed at each of some even times.
std::vector<double> separationsOf(const Skill& skill, std::size_t slot, const Surface& surface,
                                  Seconds longest) {
    constexpr int parts = 60;
    std::vector<double> sums(parts + 1);
    std::vector<int> counts(parts + 1);
    for (const ScoredDrifter& each : skill.drifters) {
        const std::vector<Fix>& fixes = each.drifter.fixes;
        const auto apart = [&](std::size_t fix) {
            return surface.metresBetween(fixes[fix].point, each.tracks[slot][fix]) / 1000;
        };
        for (int part = 0; part <= parts && fixes.front().time + longest * part / parts <=
                                                fixes.back().time + sameTime;
             ++part) {
            const Instant time = fixes.front().time + longest * part / parts;
            const std::size_t after =
                std::lower_bound(fixes.begin() + 1, fixes.end() - 1, time,
                                 [](const Fix& fix, Instant at) { return fix.time < at; }) -
                fixes.begin();
            sums[part] += std::lerp(apart(after - 1), apart(after),
                                    (time - fixes[after - 1].time) /
                                        (fixes[after].time - fixes[after - 1].time));
            ++counts[part];
        }
    }
    std::ranges::transform(sums, counts, sums.begin(), std::divides());
    return sums;
}

} // namespace

QImage plotProbe(const ProbeCurves& curves, const Plan& plan, QSize size, double ratio,
                 std::optional<Seconds> now) {
    Canvas canvas({{}, size}, ratio);
    const QRectF whole({}, QSizeF(size) / ratio);
    const QRectF body = whole.adjusted(0, 4, 0, -26 - captionHeight(whole));
    const bool hasMembers = !curves.arrived.empty();
    const std::string since = plan.backward ? "before" : "after";
    const bool isReach = plan.isTransfer() && plan.backward;
    plotShares(canvas, hasMembers ? halvesOf(body)[0] : body,
               (isReach ? "Chance of reaching the seed, by time " : "At the probe, by time ") +
                   since + " release",
               curves.times, curves.present, now);
    if (hasMembers)
        plotShares(canvas, halvesOf(body)[1],
                   plan.backward ? "Has been there within" : "Has arrived within", curves.times,
                   curves.arrived, now);
    const QRectF line(12, body.bottom() + 3, whole.width() - 20, 17);
    const std::string members = plan.lag ? "release dates" : "members";
    double x = line.left();
    for (const auto& [fill, words] : {std::pair<QColor, std::string>(spreadColour, "±1 sd"),
                                      {rangeColour, "range of " + members},
                                      {errorColour, "±2 sampling errors"}}) {
        if (!hasMembers)
            break;
        canvas.painter().fillRect(QRectF(x, line.top() + 4, 10, 10), fill);
        x += 24 + canvas.write({x + 14, line.top(), line.right() - x - 14, 17}, Qt::AlignVCenter,
                               words, tickStyle);
    }
    writeCaption(canvas, whole, describeProbe(curves, plan));
    return canvas.finish();
}

QImage plotConnectivity(const Connectivity& connectivity, const Plan& plan, QSize size,
                        double ratio) {
    Canvas canvas({{}, size}, ratio);
    const QRectF whole({}, QSizeF(size) / ratio);
    const std::vector<std::string>& names = connectivity.regions;
    const auto count = static_cast<double>(names.size());
    double margin = 30;
    for (const std::string& name : names)
        margin =
            std::min(std::max(margin, Canvas::widthOf(name, tickStyle) + 14), whole.width() / 4);
    const double width = (whole.width() - margin - 16) / count;
    const bool isUpright = width + 10 >= margin;
    QRectF area = whole.adjusted(margin, 28, -16,
                                 -58 - (isUpright ? 18 : std::min(margin, whole.height() / 4)));
    const double foot = whole.bottom() - area.bottom();
    area.setHeight(std::min(area.height(), area.width()));
    const double height = area.height() / count;
    canvas.write({8, 4, whole.width() - 16, 20}, Qt::AlignVCenter,
                 fmt::format("Released in each row's region; in each column's {} {}",
                             formatElapsed(plan.duration), plan.backward ? "earlier" : "later"),
                 headingStyle);
    for (std::size_t from = 0; from < names.size(); ++from) {
        const auto row = static_cast<double>(from);
        for (std::size_t to = 0; to < names.size(); ++to) {
            const Share& share = connectivity.between(from, to);
            const QRectF cell(area.left() + static_cast<double>(to) * width,
                              area.top() + row * height, width, height);
            const QColor fill = share.all > 0
                                    ? colourOn(probabilityRamp(), 1 + std::log10(share.all) / 3)
                                    : outsideColour;
            canvas.painter().fillRect(height > 8 ? cell.adjusted(0, 0, -1, -1) : cell, fill);
            if (width >= 44 && height >= 15)
                canvas.write(cell, Qt::AlignCenter,
                             formatPercent(share.all) + (height >= 32 && share.spread > 0
                                                             ? "\n±" + formatPercent(share.spread)
                                                             : ""),
                             {11, false, qGray(fill.rgb()) > 140 ? plainStyle.ink : paperColour});
        }
        if (from % static_cast<std::size_t>(std::ceil(13 / std::min(width, height))) != 0)
            continue;
        canvas.writeElided({4, area.top() + (row + 0.5) * height - 8, margin - 10, 16}, names[from],
                           tickStyle, Qt::AlignRight);
        canvas.painter().save();
        canvas.painter().translate(area.left() + (row + 0.5) * width, area.bottom() + 2);
        canvas.painter().rotate(isUpright ? 0 : -90);
        const double room = foot - 58;
        canvas.writeElided(isUpright ? QRectF(-width / 2, 0, width, 16)
                                     : QRectF(-room, -8, room - 2, 16),
                           names[from], tickStyle, isUpright ? Qt::AlignHCenter : Qt::AlignRight);
        canvas.painter().restore();
    }
    canvas.paintBar({area.left(), area.bottom() + foot - 54, area.width(), 50},
                    fmt::format("Share, ±1 sd of {}", describeMembers(plan)), probabilityRamp(),
                    {"≤0.1%", "1%", "10%", "100%"});
    return canvas.finish();
}

QImage plotSkill(const Skill& skill, const Plan& plan, const Surface& surface, QSize size,
                 double ratio) {
    Canvas canvas({{}, size}, ratio);
    const QRectF whole({}, QSizeF(size) / ratio);
    const auto halves = halvesOf(whole.adjusted(0, 4, 0, -6 - captionHeight(whole)));
    const std::vector<std::size_t> ranking = skill.ranking();
    const auto count = static_cast<double>(ranking.size());

    Axes bars(canvas, halves[0], "Liu–Weisberg skill of each member, by rank", 1, 1, "");
    for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
        const double middle = (static_cast<double>(rank) + 0.5) / count;
        const double half = std::min(0.4 / count, 0.06);
        canvas.painter().fillRect(QRectF(bars.at(middle - half, skill.scores[ranking[rank]].skill),
                                         bars.at(middle + half, 0)),
                                  rank == 0 ? curveColour : spreadColour);
        if (rank % static_cast<std::size_t>(
                       std::ceil(20 * count / std::max(bars.area().width(), 1.0))) ==
            0)
            bars.label(middle, formatMembers({skill.members[ranking[rank]]}));
    }

    Seconds longest{};
    for (const ScoredDrifter& each : skill.drifters)
        longest =
            std::max(longest, each.drifter.fixes.back().time - each.drifter.fixes.front().time);
    std::vector<std::vector<double>> curves;
    double most = 0;
    for (const std::size_t slot : ranking)
        most = std::max(most, std::ranges::max(curves.emplace_back(
                                  separationsOf(skill, slot, surface, longest))));
    Axes axes(canvas, halves[1], "Mean separation, by time since the first fix", most, 1, " km");
    axes.labelTimes(longest);
    for (std::size_t rank = curves.size(); rank-- > 0;) {
        QPolygonF line;
        for (const double kilometres : curves[rank])
            line << axes.at(static_cast<double>(line.size()) /
                                static_cast<double>(curves[rank].size() - 1),
                            kilometres);
        axes.stroke(line, rank == 0 ? curveColour : spreadColour, rank == 0 ? 2 : 1);
    }
    writeCaption(canvas, whole, describeSkill(skill, plan));
    return canvas.finish();
}

} // namespace driftmap
