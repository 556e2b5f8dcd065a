#include "model/Captions.h"

#include <fmt/format.h>

#include <cmath>

namespace driftmap {
namespace {

std::string dateAndMinute(const Catalog& catalog, Instant instant) {
    std::string text = catalog.time.calendar.format(instant);
    text[text.find('T')] = ' ';
    return text.substr(0, text.rfind(':'));
}

} // namespace

std::string describeData(const Catalog& catalog) {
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
    for (const std::string& assumption : catalog.assumptions)
        text += fmt::format("Assumed: {}\n", assumption);
    return text;
}

std::string describeRelease(const Plan& plan, const Catalog& catalog) {
    const std::string place = plan.seeds.size() == 1
                                  ? catalog.grid.surface().format(plan.seeds.front())
                                  : formatCount(std::ssize(plan.seeds), "seed");
    std::string members = formatCount(std::ssize(plan.members), "member");
    if (plan.members.front() == meanMember)
        members = "the mean of " + formatCount(catalog.members, "member");
    else if (std::ssize(plan.members) < catalog.members)
        members += fmt::format(" ({}) of {}", formatMembers(plan.members), catalog.members);
    return fmt::format("{} {} on {}, in {}", plan.backward ? "Traced back from" : "Released at",
                       place, dateAndMinute(catalog, plan.start), members);
}

std::string describePhysics(const Plan& plan, const Catalog& catalog) {
    std::string text = "Driven by " + catalog.driver;
    if (catalog.time.isSteady())
        text += " · one time, held steady";
    if (!catalog.levels.values.empty())
        text += " · level " + catalog.levels.label(plan.level);
    return fmt::format("{} · diffusivity {:.{}f} m²/s · release radius {} · coast rule: {}", text,
                       plan.diffusivity,
                       plan.diffusivity == 0 || plan.diffusivity >= 100
                           ? 0
                           : 2 - static_cast<int>(std::floor(std::log10(plan.diffusivity))),
                       formatMetres(plan.radiusMetres), nameOf(plan.coast));
}

std::string describeFate(const Plan& plan, const Tally& tally) {
    std::string text = fmt::format("{}: {} afloat", formatCount(tally.particles, "particle"),
                                   tally.afloat.describe());
    if (plan.coast == Coast::Slide)
        text += fmt::format(" · {} touched the coast", tally.touchedCoast.describe());
    // Under slide only drying ground beaches a particle, and "0% beached" would sound like a
    // result.
    if (plan.coast == Coast::Beach || tally.beached.all > 0)
        text += fmt::format(" · {} beached", tally.beached.describe());
    text += fmt::format(" · {} left the domain", tally.leftDomain.describe());
    if (plan.members.size() == 1)
        return text;
    const bool hasRanges = text.find('(') != std::string::npos;
    return text +
           (hasRanges ? " · in brackets: range across members" : " · the same in every member");
}

std::string describeMoment(const Plan& plan, const Catalog& catalog, Seconds elapsed) {
    std::string date = dateAndMinute(catalog, plan.instant(elapsed));
    if (plan.seeds.empty())
        return date;
    return fmt::format("{}  ({}{})", date, plan.backward ? "−" : "+", formatElapsed(elapsed));
}

std::string describeProbability(const Plan& plan) {
    return fmt::format("Share of the release in a cell at this time ({} × {} at the seed)",
                       formatMetres(plan.cell.eastMetres), formatMetres(plan.cell.northMetres));
}

} // namespace driftmap
