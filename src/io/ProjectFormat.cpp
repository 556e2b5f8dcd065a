// Reads and writes a Project. Each setting is listed once, for both directions.
#include "io/Project.h"
#include "io/text/GeoJson.h"
#include "io/text/TextFile.h"
#include "model/Errors.h"
#include "model/Limits.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace driftmap {
namespace {

namespace fs = std::filesystem;

/// Writes settings into a JSON object, or reads them from it. One that is absent keeps its value.
class Form {
public:
    Form(Json& json, bool isReading) : m_json(json), m_isReading(isReading) {
        if (isReading && !json.is_object())
            throw InputError("an object is something else.");
    }

    bool isReading() const { return m_isReading; }
    bool has(const char* key) const { return m_json.contains(key) && !m_json[key].is_null(); }
    Json& operator[](const char* key) { return m_json[key]; }
    Form part(const char* key) {
        return {has(key) ? m_json[key] : m_json[key] = Json::object(), m_isReading};
    }

    template <class Value, class Write, class Read>
    void field(const char* key, Value& value, Write write, Read read) {
        if (!m_isReading) {
            if constexpr (requires { value.has_value(); })
                m_json[key] = value ? Json(write(*value)) : Json();
            else
                m_json[key] = write(value);
            return;
        }
        try {
            if (has(key))
                value = read(m_json[key]);
        } catch (const std::exception& error) {
            throw InputError(fmt::format("\"{}\": {:.200}", key, error.what()));
        }
    }

    template <class Stored, class Value>
    void plain(const char* key, Value& value) {
        field(
            key, value, [](const auto& given) { return Stored(given); },
            [](const Json& json) { return json.get<Stored>(); });
    }

    /// As the text that its option takes.
    template <class Value, class Write, class Parse>
    void text(const char* key, Value& value, Write write, Parse parse) {
        field(key, value, write, [&](const Json& json) { return parse(json.get<std::string>()); });
    }

    template <class Stored = double, class Value>
    void number(const char* key, Value& value, double least = -1e30, double most = 1e30) {
        field(key, value, std::identity(), [=](const Json& json) {
            if (json.get<double>() < least || json.get<double>() > most ||
                static_cast<double>(json.get<Stored>()) != json.get<double>())
                throw InputError(fmt::format("{} will not do.", json.dump()));
            return json.get<Stored>();
        });
    }

    template <class Value>
    void seconds(const char* key, Value& value) {
        field(
            key, value, [](Seconds given) { return given.count(); },
            [](const Json& json) { return Seconds(json.get<double>()); });
    }

    void shapes(const char* key, std::vector<Shape>& value) {
        field(key, value, collectionOf, shapesOf);
    }

private:
    Json& m_json;
    bool m_isReading;
};

void describe(Form sheet, DataOrigin& origin) {
    sheet.plain<std::vector<std::string>>("paths", origin.paths);
    sheet.plain<std::string>("u", origin.uName);
    sheet.plain<std::string>("v", origin.vName);
    sheet.plain<std::string>("units", origin.units);
    sheet.plain<std::string>("grid", origin.grid);
}

void describe(Form sheet, Scenario& scenario, Unopened& unopened) {
    sheet.shapes("seeds", scenario.seeds);
    sheet.number("radius_m", scenario.radiusMetres, 0);
    sheet.number<std::int64_t>("particles", scenario.particles, 1, limits::particles);
    sheet.text("release_over", scenario.releaseOver, formatDuration, parseDuration);
    sheet.plain<std::string>("start", unopened.start);
    sheet.text("duration", scenario.duration, formatDuration, parseDuration);
    sheet.plain<bool>("backward", scenario.backward);
    sheet.plain<bool>("allow_gaps", scenario.allowGaps);
    sheet.text("dt", scenario.longestStep, formatDuration, parseDuration);
    sheet.number("diffusivity", scenario.diffusivity);
    sheet.text(
        "coast", scenario.coast, [](Coast coast) { return nameOf(coast); }, parseCoast);
    sheet.number("level", scenario.level);
    sheet.plain<bool>("3d", scenario.isDeep);
    sheet.number("vertical_diffusivity", scenario.verticalDiffusivity);
    sheet.number("rise_speed", scenario.riseSpeed);
    sheet.text("depths", scenario.depths, formatRange, parseDepths);
    sheet.text("members", scenario.members, formatMembers, parseMembers);
    sheet.text("mix", scenario.mix, formatDuration, parseDuration);
    sheet.text("lagged", scenario.lag, formatLag, parseLag);
    describe(sheet.part("wind"), unopened.wind);
    sheet.number("windage", scenario.windage, 0, 1);
    describe(sheet.part("stokes"), unopened.stokes);
    sheet.text(
        "method", scenario.method, [](Method method) { return nameOf(method); }, parseMethod);
    sheet.number("smooth_m", scenario.smoothMetres, 0);
    sheet.number<std::uint32_t>("random_seed", scenario.randomSeed, 0, UINT32_MAX);
}

void describe(Form sheet, Questions& questions) {
    sheet.text(
        "map", questions.map, [](MapKind kind) { return traitsOf(kind).name; }, parseMapKind);
    sheet.number("least_passage", questions.leastPassage, 0, 1);
    sheet.plain<bool>("by_member", questions.byMember);
    sheet.plain<bool>("contours", questions.contours);
    sheet.plain<bool>("centres", questions.centres);
    sheet.plain<bool>("stranding", questions.stranding);
    sheet.number("stretch_m", questions.stretchMetres, 1e-9);
    sheet.field("probe", questions.probe, featureOf,
                [](const Json& json) { return shapesOf(json).at(0); });
    sheet.field("section", questions.section, featureOf,
                [](const Json& json) { return partsOf(shapesOf(json)).at(0); });
    sheet.number("section_reach_m", questions.sectionReachMetres, 1e-9);

    ChainQuestions& chains = questions.chains;
    const auto linesOf = [](const Json& json) { return partsOf(shapesOf(json)); };
    sheet.field("material_lines", chains.lines, collectionOf, linesOf);
    sheet.number<int>("line_points", chains.mostPoints, limits::leastLinePoints,
                      limits::linePoints);
    sheet.field("booms", chains.booms, collectionOf, linesOf);
    sheet.text("boom_length", chains.boomMetres, formatLengths, parseLengths);
    sheet.number("boom_draft_m", chains.draftMetres, 1e-9);
    sheet.number("leak_speed", chains.leakSpeed, 0);
}

void describe(Form sheet, LayerStyle& layer) {
    sheet.text(
        "name", layer.kind, [](LayerKind kind) { return traitsOf(kind).name; }, parseLayerKind);
    sheet.plain<bool>("visible", layer.isVisible);
    sheet.number("opacity", layer.opacity, 0, 1);
    sheet.text(
        "colours", layer.colours,
        [](Colours colours) { return colourNames()[static_cast<int>(colours)]; }, parseColours);
    sheet.text("range", layer.range, formatRange, parseRange);
}

void describe(Form sheet, Style& style) {
    sheet.field(
        "layers", style.layers,
        [](std::vector<LayerStyle> layers) {
            Json list = Json::array();
            for (LayerStyle& layer : layers)
                describe({list.emplace_back(), false}, layer);
            return list;
        },
        [](Json& list) {
            std::vector<LayerStyle> layers =
                Style().layers; // so that a kind that is left out has its place
            auto next = layers.begin();
            for (Json& each : list) {
                LayerStyle layer;
                describe({each, true}, layer);
                const auto found =
                    std::ranges::find(next, layers.end(), layer.kind, &LayerStyle::kind);
                if (found == layers.end())
                    throw InputError("a layer is there twice.");
                *found = layer;
                std::rotate(next++, found, found + 1);
            }
            return layers;
        });
    sheet.plain<std::string>("background", style.background);
    sheet.number<int>("background_member", style.backgroundMember, meanMember, limits::members);
    sheet.plain<bool>("every_particle", style.drawsEveryParticle);
    sheet.text(
        "projection", style.projection,
        [](ProjectionChoice choice) { return projectionNames()[static_cast<int>(choice)]; },
        parseProjection);
    sheet.plain<bool>("3d_view", style.isInSpace);
    sheet.text("orbit", style.orbit, formatOrbit, parseOrbit);
    sheet.number("exaggeration", style.exaggeration, 1e-3, 1e7);
    sheet.plain<std::string>("title", style.title);
    sheet.plain<std::string>("overlay", style.overlay);
}

void describe(Form sheet, Project& project) {
    Work& work = project.work;
    describe(sheet.part("data"), project.data);
    describe(sheet.part("scenario"), work.scenario, project.first);
    describe(sheet.part("questions"), work.questions);
    sheet.shapes("regions", work.regions);
    sheet.plain<std::string>("drifters", work.drifters);
    if (sheet.isReading() && sheet.has("comparison"))
        work.comparison = Comparison();
    if (work.comparison) {
        Form other = sheet.part("comparison");
        describe(other.part("scenario"), work.comparison->scenario, project.second);
        other.seconds("later_s", work.comparison->later);
        other.plain<bool>("shares_seeds", work.comparison->sharesSeeds);
        other.plain<bool>("difference", work.comparison->showsDifference);
    }
    describe(sheet.part("style"), work.style);
    if (sheet.isReading() && sheet.has("view"))
        project.camera = Camera{{}, 1, {1, 1}};
    if (project.camera) {
        Form view = sheet.part("view");
        view.number("x", project.camera->centre.lon, -1e9, 1e9);
        view.number("y", project.camera->centre.lat, -1e9, 1e9);
        view.number("pixels_per_degree", project.camera->pixelsPerDegree, 1e-3, 1e15);
        view.number("width", project.camera->size.x, 1e-3, 1e6);
        view.number("height", project.camera->size.y, 1e-3, 1e6);
    }
    sheet.seconds("elapsed_s", project.elapsed);
}

} // namespace

std::string toJson(Project project, const std::optional<fs::path>& folder) {
    project.eachPath([&](std::string& path) {
        // Between real folders, since ".." leaves a link by its other end.
        const fs::path whole = fs::absolute(path);
        const fs::path real = fs::weakly_canonical(whole.parent_path()) / whole.filename();
        path = folder ? real.lexically_relative(fs::weakly_canonical(fs::absolute(*folder)))
                      : whole.filename();
    });
    Json json{{"driftmap", Project::format}, {"version", DRIFTMAP_VERSION}};
    describe({json, false}, project);
    try {
        return json.dump(folder ? 1 : -1, ' ', !folder) + '\n';
    } catch (const Json::type_error&) {
        if (!folder)
            return toText(json);
        throw InputError(
            "A file's name is not UTF-8, so a project could not find it again. Rename it.");
    }
}

Project parseProject(const std::string& text, const fs::path& file) {
    Json json = parseJson(text, file.string());
    if (!json.contains("driftmap") || !json["driftmap"].is_number_unsigned() ||
        json["driftmap"] == 0)
        throw InputError(file.string() +
                         " is not a Driftmap project. Open a file that Driftmap saved.");
    if (json["driftmap"] > Project::format)
        throw InputError(fmt::format("{} is of format {}, from a newer Driftmap, and this one "
                                     "reads up to {}. Update Driftmap to open it.",
                                     file.string(), json["driftmap"].dump(), Project::format));
    Project project;
    try {
        if (!json.contains("data") || !json["data"].contains("paths") || !json.contains("scenario"))
            throw InputError("it has no data or no scenario.");
        describe({json, true}, project);
        if (!std::ranges::all_of(project.work.regions, [](const Shape& region) {
                return region.kind == Shape::Kind::Polygon;
            }))
            throw InputError("a region is not a polygon.");
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} is damaged: {} Mend that, or go back to an earlier copy.",
                                     file.string(), error.what()));
    }
    const fs::path folder = fs::weakly_canonical(fs::absolute(file)).parent_path();
    project.eachPath([&](std::string& path) { path = (folder / path).lexically_normal(); });
    return project;
}

Project readProject(const fs::path& file) {
    return parseProject(readText(file), file);
}

} // namespace driftmap
