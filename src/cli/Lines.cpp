#include "cli/Lines.h"

#include "io/Shapes.h"
#include "io/output/FeatureFiles.h"
#include "model/Errors.h"
#include "model/Paths.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace driftmap {
namespace {

std::vector<Shape> linesFrom(const std::vector<std::string>& texts, Session& session) {
    std::vector<Shape> shapes;
    for (const std::string& text : texts) {
        if (std::error_code ignored; text.starts_with('{') || text.find(',') == std::string::npos ||
                                     std::filesystem::exists(text, ignored)) {
            session.noteInput(text);
            std::ranges::move(readLines(text), std::back_inserter(shapes));
            continue;
        }
        const auto parts = split(text, text.find(';') != std::string::npos ? ';' : '/');
        if (parts.size() < 2 || std::ranges::any_of(parts, [](std::string_view part) {
                return std::ranges::count(part, ',') != 1;
            }))
            throw InputError(fmt::format(
                "'{}' is neither a file nor a line. Write its corners like 3.1,37/3.4,37.2.",
                text));
        Path corners(parts.size());
        std::ranges::transform(parts, corners.begin(), parseLonLat);
        const bool closes = corners.size() > 3 && corners.front() == corners.back();
        corners.resize(corners.size() - (closes ? 1 : 0));
        shapes.emplace_back(closes ? Shape::Kind::Polygon : Shape::Kind::Line,
                            std::vector<Path>{corners});
    }
    return shapes;
}

Shape ringFrom(const std::string& text, const Surface& surface) {
    if (std::ranges::count(text, ',') != 2)
        throw InputError(fmt::format(
            "--ring: '{}' is not a centre and a radius. Write it like 3.1,37,20km.", text));
    Path circle = circleAround(parseLonLat(text.substr(0, text.rfind(','))),
                               parseLength(text.substr(text.rfind(',') + 1)), surface);
    circle.pop_back();
    return {Shape::Kind::Polygon, {circle}};
}

} // namespace

void takeLines(const Options& options, Session& session) {
    Questions& questions = session.work.questions;
    ChainQuestions& chains = questions.chains;
    if (!options.lines.empty() || !options.rings.empty())
        chains.lines = linesFrom(options.lines, session);
    for (const std::string& text : options.rings)
        chains.lines.push_back(ringFrom(text, session.catalog().grid.surface()));
    if (!options.booms.empty())
        chains.booms = linesFrom(options.booms, session);
    if (!options.section.empty()) {
        const std::vector<Shape> found = linesFrom({options.section}, session);
        if (found.size() > 1)
            throw InputError(fmt::format("{} holds {}, and a section is one. Keep one.",
                                         options.section, formatCount(std::ssize(found), "line")));
        questions.section = found.front();
    }

    if (!chains.asksAnything() &&
        !(options.chainOutputs.shapes / options.chainOutputs.table / options.chainPlot).empty())
        throw InputError("There are no lines to write. Give one with --line, --ring or --boom.");
    if (!questions.section && !(options.sectionPlot / options.sectionTable).empty())
        throw InputError("There is no section to write. Give its line with --section.");
    if (questions.section || session.work.style.isInSpace)
        session.catalog().levels.requirePlaces(session.catalog().title);
    if (questions.section)
        locateAll(pathOf(*questions.section, session.catalog().grid.surface(), "section"),
                  session.catalog().grid, "section", session.catalog().title);
}

void reportChains(const Answers& found, const ChainQuestions& asked, Json& summary,
                  std::string& lines) {
    if (!found.chains)
        return;
    for (const Chain& chain : found.chains->chains)
        summary["material_lines"].push_back(toJson(chain, asked));
    for (std::size_t boom = 0; boom < found.chains->boomCount(); ++boom) {
        Json members;
        for (const BoomShape& shape : found.chains->boom(boom))
            members.push_back(toJson(shape, asked));
        summary["booms"].push_back(
            {{"leaking", found.chains->leakingShare(boom, asked.leakSpeed)},
             {"ever_leaking", everLeakingShare(*found.chainHistory, boom, asked.leakSpeed)},
             {"members", members}});
    }
    for (const std::string& sentence : describeChains(*found.chains, *found.chainHistory, asked))
        lines += sentence + '\n';
}

} // namespace driftmap
