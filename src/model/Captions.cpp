#include "model/Captions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace driftmap {
namespace {

std::string dateAndMinute(const Catalog& catalog, Instant instant) {
    std::string text = catalog.time.calendar.format(instant);
    text[text.find('T')] = ' ';
    return text.substr(0, text.rfind(':'));
}

std::string describeVerticalMotion(const Plan& plan, const Catalog& catalog) {
    const Levels& levels = catalog.levels;
    std::string text = fmt::format(" · in 3D from a {} of {}", levels.depthName(),
                                   levels.formatDepth(plan.startDepth));
    if (catalog.wName.empty())
        text += ", with no vertical velocity in the files";
    if (plan.riseSpeed != 0)
        text += fmt::format(" · {} at {:.3g} m/s", plan.riseSpeed > 0 ? "rising" : "sinking",
                            std::abs(plan.riseSpeed));
    if (plan.verticalDiffusivity > 0)
        text += fmt::format(" · vertical diffusivity {:g} m²/s", plan.verticalDiffusivity);
    if (plan.depths)
        text += fmt::format(" · maps of {:g} to {} only", plan.depths->least,
                            levels.formatDepth(plan.depths->most));
    return text;
}

} // namespace

std::string describeData(const Catalog& catalog) {
    if (catalog.medium == Medium::Laboratory)
        return catalog.title + " (simulated in the flow laboratory)";
    if (catalog.synthetic)
        return catalog.title + " (synthetic data, not a real sea)";
    return catalog.credit.empty() ? catalog.title
                                  : fmt::format("{} (data: {})", catalog.title, catalog.credit);
}

std::string describeCatalog(const Catalog& catalog) {
    const Grid& grid = catalog.grid;
    const TimeAxis& time = catalog.time;
    std::string text = fmt::format(
        "{}\nVelocity: {} and {} ({})\nGrid: {} × {}, {}, within {}\nMembers: {}{}\nTimes: {}, {} "
        "({} calendar)\n",
        describeData(catalog), catalog.uName, catalog.vName, catalog.driver, grid.owners().columns,
        grid.owners().rows, grid.kind, grid.describeExtent(), catalog.members,
        catalog.members > 1 ? fmt::format(", counted 0-{}", catalog.members - 1) : "", time.size(),
        time.describeRange(), time.calendar.name());
    for (std::size_t member = 0; member < catalog.memberFiles.size(); ++member)
        text += fmt::format("Member {}: {}\n", member, catalog.memberFiles[member]);
    if (!catalog.levels.values.empty())
        text += fmt::format("Levels: {}\n", catalog.levels.describeAll());
    if (catalog.levels.size() > 1)
        text +=
            fmt::format("Vertical velocity: {}\n", catalog.wName.empty() ? "none" : catalog.wName);
    for (const std::string& assumption : catalog.assumptions)
        text += fmt::format("Assumed: {}\n", assumption);
    return text;
}

std::string describeMembers(const Plan& plan) {
    if (plan.lag)
        return fmt::format("{} {} apart, pooled (not forecast uncertainty)",
                           formatCount(plan.lag->members, "release date"),
                           formatElapsed(plan.lag->step));
    if (plan.members.front() == meanMember)
        return "the mean of " + formatCount(plan.ensembleSize, "member");
    std::string members = formatCount(std::ssize(plan.members), "member");
    if (std::ssize(plan.members) < plan.ensembleSize)
        members += fmt::format(" ({}) of {}", formatMembers(plan.members), plan.ensembleSize);
    return members;
}

std::string describeRelease(const Plan& plan, const Catalog& catalog) {
    const std::string date = dateAndMinute(catalog, plan.start);
    if (plan.seeds.empty())
        return fmt::format("{} {} {}, in {}", formatElapsed(plan.duration),
                           plan.backward ? "back from" : "from", date, describeMembers(plan));
    const Shape& first = plan.seeds.front();
    const std::string place = plan.seeds.size() > 1 ? formatCount(std::ssize(plan.seeds), "seed")
                              : first.isPoint()     ? catalog.grid.surface().format(first.first())
                                                    : "a " + first.describe();
    const std::string over =
        plan.releaseOver > Seconds(0) ? " over " + formatElapsed(plan.releaseOver) : "";
    return fmt::format("{} {}{} {} {}, {} {}", plan.backward ? "Traced back from" : "Released at",
                       place, over, plan.lag || !over.empty() ? "from" : "on", date,
                       plan.lag ? "on" : "in", describeMembers(plan));
}

std::string describePhysics(const Plan& plan, const Catalog& catalog) {
    std::string text =
        "Driven by " + (plan.forcings.empty() && !(plan.isDeep && catalog.medium == Medium::Air)
                            ? catalog.driver
                            : catalog.driver.substr(0, catalog.driver.find(" only")));
    for (const Forcing& forcing : plan.forcings)
        text += fmt::format(
            " + {}{}",
            forcing.isWind ? fmt::format("{:g}% of the wind", 100 * forcing.share) : "Stokes drift",
            forcing.source->catalog().time.isSteady() ? " (one time, held steady)" : "");
    if (plan.isDeep && !plan.forcings.empty())
        text += " on the top level";
    if (plan.isTransfer())
        text += " · cell-to-cell transfer, members mixed at each data time";
    if (plan.mix)
        text += " · members mixed every " + formatElapsed(*plan.mix);
    if (plan.smoothMetres > 0)
        text += " · smoothed over " + formatMetres(plan.smoothMetres);
    if (catalog.time.isSteady())
        text += " · one time, held steady";
    if (plan.isDeep)
        text += describeVerticalMotion(plan, catalog);
    else if (plan.levelValue)
        text += " · level " + catalog.levels.label(*plan.levelValue);
    const std::string radius = std::ranges::any_of(plan.seeds, &Shape::isPoint)
                                   ? " · release radius " + formatMetres(plan.radiusMetres)
                                   : "";
    return fmt::format("{} · diffusivity {:.{}f} m²/s{} · coast rule: {}", text, plan.diffusivity,
                       plan.diffusivity == 0 || plan.diffusivity >= 100
                           ? 0
                           : 2 - static_cast<int>(std::floor(std::log10(plan.diffusivity))),
                       radius, nameOf(plan.coast));
}

std::string describeFate(const Plan& plan, const Tally& tally) {
    std::string text =
        fmt::format("{}: {} afloat",
                    plan.isTransfer() ? "Of the release" : formatCount(tally.particles, "particle"),
                    tally.afloat.describe());
    if (tally.unreleased.all > 0)
        text += fmt::format(" · {} not yet released", tally.unreleased.describe());
    if (plan.coast == Coast::Slide && !plan.isTransfer())
        text += fmt::format(" · {} touched the coast", tally.touchedCoast.describe());
    // Under slide only drying ground beaches a particle, and "0% beached" would sound like a
    // result.
    if (plan.coast == Coast::Beach || tally.beached.all > 0)
        text += fmt::format(" · {} beached", tally.beached.describe());
    text += fmt::format(" · {} left the domain", tally.leftDomain.describe());
    if (plan.members.size() == 1 || plan.isTransfer())
        return text;
    const std::string member = plan.lag ? "release date" : "member";
    const bool hasRanges = text.find('(') != std::string::npos;
    return text + (hasRanges ? " · in brackets: range across " + member + "s"
                             : " · the same in every " + member);
}

std::string describeMoment(const Plan& plan, const Catalog& catalog, Seconds elapsed) {
    if (catalog.medium == Medium::Laboratory)
        return fmt::format("t = {:.2f} s",
                           (plan.instant(elapsed) - catalog.time.instants.front()).count());
    std::string date = dateAndMinute(catalog, plan.instant(elapsed));
    if (plan.lag) // each member has its own date
        return fmt::format("{} {} release", formatElapsed(elapsed),
                           plan.backward ? "before" : "after");
    if (plan.seeds.empty())
        return date;
    return fmt::format("{}  ({}{})", date, plan.backward ? "−" : "+", formatElapsed(elapsed));
}

std::string describeMap(MapKind kind, const Plan& plan, double leastPassage) {
    const std::string cell =
        fmt::format("({} × {} at the seed)", formatMetres(plan.cell.eastMetres),
                    formatMetres(plan.cell.northMetres));
    const std::string run = formatElapsed(plan.duration);
    const std::string where = ", where passage ≥ " + formatPercent(leastPassage);
    const std::string_view members = plan.lag ? "release dates" : "members";
    switch (kind) {
    case MapKind::Probability:
        return "Share of the release in a cell at this time " + cell;
    case MapKind::Beached:
        return fmt::format("Share stranded at a cell within {} {}", run, cell);
    case MapKind::Passage:
        return fmt::format("Share that passes through a cell within {} {}", run, cell);
    case MapKind::Exposure:
        return fmt::format("Mean hours that a particle spends in a cell, over {}", run);
    case MapKind::ArrivalTime:
        return "Time until the first particle arrives" + where;
    case MapKind::Agreement:
        return fmt::format("Share of {} that reach a cell within {}{}", members, run, where);
    case MapKind::Reach:
        return "Chance of getting from a cell at this time to the seed";
    default:
        return fmt::format("{} FTLE over {}, {} {} (1/day)", plan.backward ? "Backward" : "Forward",
                           run, kind == MapKind::FtleMean ? "mean of the" : "spread across",
                           members);
    }
}

std::string describeContours(const std::vector<Contour>& contours) {
    std::vector<std::string> parts(contours.size());
    std::ranges::transform(contours, parts.begin(), [](const Contour& contour) {
        const double area = contour.areaKm2;
        return fmt::format("{:g}% in {} km²", 100 * contour.share,
                           area < 100 ? fmt::format("{:.3g}", area)
                                      : fmt::format("{}", fmt::group_digits(std::llround(area))));
    });
    return fmt::format("{}", fmt::join(parts, " · "));
}

std::string describeSkill(const Skill& skill, const Plan& plan) {
    const std::size_t best = skill.ranking().front();
    return fmt::format("{} in {}. Best: {}, with skill {:.2f} and a mean separation of {}",
                       formatCount(std::ssize(skill.drifters), "drifter"), describeMembers(plan),
                       describeMember(plan, skill.members[best]), skill.scores[best].skill,
                       formatMetres(1000 * skill.scores[best].separationKm));
}

std::string describeProbe(const ProbeCurves& curves, const Plan& plan) {
    const auto peak = std::ranges::max_element(curves.present, {}, &Share::all);
    std::string text = fmt::format("Probe {}, {}: ", curves.place.describe(),
                                   formatCount(static_cast<std::int64_t>(curves.cells), "cell"));
    if (!curves.arrived.empty())
        text +=
            fmt::format("{} {} within {}, sampling error ±{}; ", curves.arrived.back().describe(),
                        plan.backward ? "were there" : "arrive", formatElapsed(plan.duration),
                        formatPercent(curves.arrived.back().error));
    return text + (peak->all == 0
                       ? "none there at any time shown"
                       : fmt::format("at most {} there at once, at {}", formatPercent(peak->all),
                                     formatElapsed(curves.times[peak - curves.present.begin()])));
}

std::string describeMember(const Drive& plan, int member) {
    if (member == meanMember)
        return "mean";
    return plan.lag ? fmt::format("+{}", formatElapsed(member * plan.lag->step))
                    : fmt::format("member {}", member);
}

} // namespace driftmap
